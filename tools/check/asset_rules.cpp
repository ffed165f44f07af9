// String literals that are given to a builtin as the name of an asset.
#include <fmt/format.h>

#include "runtime/cart/names.hpp"
#include "runtime/console/failure.hpp"
#include "tools/check/asset_kinds.hpp"
#include "tools/check/rules.hpp"

namespace mote {

void check_asset_names(const Program& program, const Cart& cart, Dialect dialect, Findings& findings) {
    const std::vector<AssetKind> kinds = asset_kinds_in(cart.assets);
    for (const Code& code : program.parts) {
        for (const Usage::Literal& literal : code.usage.literals) {
            const std::string& name = literal.text.name;
            const AssetKind* kind = kind_of_argument(kinds, literal.callee, literal.position);
            if (kind == nullptr || !program.is_builtin(literal.callee) || parse_number(name)) continue;

            const auto remark = [&](const std::string& message) {
                return code.remark(Code::Target::literal, literal.text, message);
            };
            if (dialect == Dialect::mote && !kind->assets.find(name)) {
                findings.add(Severity::error, Rule::asset, [&] {
                    return remark(fmt::format("no {} is named {}{}", kind->noun, quote_name(name),
                                              did_you_mean(readable(name), kind->assets.names())));
                });
            } else if (dialect == Dialect::pico8 && is_valid_name(name)) {
                findings.add(Severity::warning, Rule::mote_only, [&] {
                    return remark(fmt::format("a name in {} is only for Mote carts; PICO-8 takes {} for 0",
                                              literal.callee, quote_name(name)));
                });
            }
        }
    }
}

}  // namespace mote
