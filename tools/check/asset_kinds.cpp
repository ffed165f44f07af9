#include "tools/check/asset_kinds.hpp"

#include <algorithm>

namespace mote {
namespace {

NameIndex both(std::vector<std::string> names, const std::vector<std::string>& more) {
    names.insert(names.end(), more.begin(), more.end());
    return NameIndex(std::move(names));
}

}  // namespace

std::vector<AssetKind> asset_kinds_in(const Assets& assets) {
    const std::vector<std::string> sprites = names_of(assets.sprites);
    std::vector<std::string> tags;
    for (const Sprite& sprite : assets.sprites)
        tags.insert(tags.end(), sprite.tags.begin(), sprite.tags.end());
    return {
        {"sprite",
         {{"spr", 0},
          {"sspr", 0},
          {"sget", 0},
          {"sset", 0},
          {"sprreset", 0},
          {"sprsize", 0},
          {"sprframes", 0},
          {"sprtags", 0},
          {"fget", 0},
          {"anim", 0},
          {"mset", 3}},
         NameIndex(sprites)},
        {"map",
         {{"map", 0},
          {"mget", 0},
          {"mset", 0},
          {"maphit", 0},
          {"mapsize", 0},
          {"mapcells", 0},
          {"maplayers", 0},
          {"mapobjects", 0},
          {"mapreset", 0}},
         NameIndex(names_of(assets.maps))},
        {"map or sprite", {{"tline", 0}}, both(names_of(assets.maps), sprites)},
        {"sprite or tag", {{"maphit", 5}, {"mapcells", 1}, {"fget", 1}}, both(sprites, tags)},
        {"sound", {{"sfx", 0}}, both(names_of(assets.sounds), names_of(assets.samples))},
        {"music", {{"music", 0}}, NameIndex(names_of(assets.songs))},
    };
}

const AssetKind* kind_of_argument(std::span<const AssetKind> kinds, const std::string& callee, int position) {
    const auto kind = std::ranges::find_if(kinds, [&](const AssetKind& each) {
        return std::ranges::count(each.arguments, std::pair(callee, position)) > 0;
    });
    return kind == kinds.end() ? nullptr : &*kind;
}

}  // namespace mote
