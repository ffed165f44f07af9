#include "runtime/cart/pasted.hpp"
#include "tools/check/rules.hpp"

namespace mote {

void check_pasted_text(const Cart& cart, Findings& findings) {
    if (cart.dialect != Dialect::pico8) return;
    for (const Oddity& oddity : cart.source.oddities) {
        findings.add(Severity::error, Rule::pasted, [&] {
            return Remark{cart.source.place_of(oddity.line), oddity.column,
                          describe(oddity) + ", or PICO-8 takes it for part of a name"};
        });
    }
}

}  // namespace mote
