// String literals that are given to a builtin as the name of an asset.
#include <fmt/format.h>

#include "runtime/cart/names.hpp"
#include "runtime/console/failure.hpp"
#include "tools/check/rules.hpp"

namespace mote {
namespace {

// The assets that some arguments may name.
struct Kind {
    std::string_view noun;
    std::vector<std::pair<std::string, int>> arguments;  // A callee, and a position.
    NameIndex assets;
};

NameIndex both(std::vector<std::string> names, const std::vector<std::string>& more) {
    names.insert(names.end(), more.begin(), more.end());
    return NameIndex(std::move(names));
}

std::vector<Kind> kinds_in(const Assets& assets) {
    const std::vector<std::string> sprites = names_of(assets.sprites);
    std::vector<std::string> tags;
    for (const Sprite& sprite : assets.sprites)
        tags.insert(tags.end(), sprite.tags.begin(), sprite.tags.end());
    return {
        {"sprite",
         {{"spr", 0}, {"sspr", 0}, {"sget", 0}, {"sprsize", 0}, {"anim", 0}, {"mset", 3}},
         NameIndex(sprites)},
        {"map",
         {{"map", 0},
          {"mget", 0},
          {"mset", 0},
          {"maphit", 0},
          {"mapsize", 0},
          {"mapcells", 0},
          {"mapreset", 0}},
         NameIndex(names_of(assets.maps))},
        {"map or sprite", {{"tline", 0}}, both(names_of(assets.maps), sprites)},
        {"sprite or tag", {{"maphit", 5}, {"mapcells", 1}}, both(sprites, tags)},
        {"sound", {{"sfx", 0}}, both(names_of(assets.sounds), names_of(assets.samples))},
        {"music", {{"music", 0}}, NameIndex(names_of(assets.songs))},
    };
}

}  // namespace

void check_asset_names(const Program& program, const Cart& cart, Dialect dialect, Findings& findings) {
    const std::vector<Kind> kinds = kinds_in(cart.assets);
    for (const Code& code : program.parts) {
        for (const Usage::Literal& literal : code.usage.literals) {
            const std::string& name = literal.text.name;
            const auto kind = std::ranges::find_if(kinds, [&](const Kind& each) {
                return std::ranges::count(each.arguments, std::pair(literal.callee, literal.position)) > 0;
            });
            if (kind == kinds.end() || !program.is_builtin(literal.callee) || parse_number(name)) continue;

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
