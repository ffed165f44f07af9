#include "runtime/cart/pasted.hpp"
#include "tools/check/rules.hpp"

namespace mote {

void check_pasted_text(const Cart& cart, Findings& findings) {
    if (cart.dialect != Dialect::pico8) return;
    for (const OddCharacter& odd : cart.source.odd_characters) {
        findings.add(Severity::error, Rule::pasted, [&] {
            return Remark{cart.source.place_of(odd.line), odd.column,
                          describe(odd) + ", or PICO-8 takes it for part of a name"};
        });
    }
}

}  // namespace mote
