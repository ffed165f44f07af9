// The part of Content that finds a map's layers and objects.
#include "runtime/cart/names.hpp"
#include "tools/editor/editing/content.hpp"

namespace mote::editor {
namespace {

// The name that a map's objects are listed under.
const std::string& list_name(const Assets& assets, int map) {
    const TileMap& tiles = assets.maps[map];
    return tiles.over.empty() || find_named(assets.objects, tiles.name) ? tiles.name : tiles.over;
}

}  // namespace

int Content::base_of(int map) const {
    return is_numbered ? map : index_of(assets.maps, assets.maps[map].over).value_or(map);
}

std::vector<int> Content::layers(int map) const {
    std::vector<int> found{base_of(map)};
    for (int i = 0; !is_numbered && i < std::ssize(assets.maps); ++i)
        if (assets.maps[i].over == assets.maps[found[0]].name) found.push_back(i);
    return found;
}

std::vector<int> Content::bases() const {
    if (is_numbered) return {0};
    std::vector<int> found;
    for (int i = 0; i < std::ssize(assets.maps); ++i)
        if (assets.maps[i].over.empty()) found.push_back(i);
    return found;
}

std::span<const MapObject> Content::objects(int map) const {
    const ObjectList* const list = find_named(assets.objects, list_name(assets, map));
    return list ? std::span(list->objects) : std::span<const MapObject>();
}

void Content::set_objects(int map, std::vector<MapObject> placed) {
    check_limit(limit::map_objects, placed.size());
    const std::string& name = list_name(assets, map);
    if (placed.empty()) {
        std::erase_if(assets.objects, [&](const ObjectList& list) { return list.name == name; });
    } else if (ObjectList* const list = find_named(assets.objects, name)) {
        list->objects = std::move(placed);
    } else {
        assets.objects.push_back({name, std::move(placed)});
    }
}

}  // namespace mote::editor
