// Reads the objects of a Tiled map, and their templates. The functions throw as those of tiled_json.hpp do.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "tools/import/tiled_file.hpp"
#include "tools/import/tiled_json.hpp"

namespace mote::tiled {

// Of an object or a tile.
std::string class_in(const Json& owner);
Properties read_properties(const Json& owner);

class ObjectReader {
public:
    // Reads the tileset that an entry in the file `from` names.
    using TilesetReader = std::function<Tileset(const Json& entry, const std::string& from)>;

    // The map must have its tilesets.
    ObjectReader(const Map& map, TilesetReader read_tileset)
        : map_(map), read_tileset_(std::move(read_tileset)) {}

    // The offset is that of the object's layer and groups.
    Object read(const Json& entry, double offset_x, double offset_y);

private:
    struct Template {
        Json object;
        size_t size = 0;  // Of its file.
        const Tileset* tileset = nullptr;
        uint32_t first_number = 0;
    };

    const Template& template_at(const std::string& path);
    void count_bytes(size_t more);

    const Map& map_;
    TilesetReader read_tileset_;
    std::map<std::string, Template> templates_;  // By path, as are the tilesets that they name.
    std::map<std::string, Tileset> tilesets_;
    size_t bytes_ = 0;
};

}  // namespace mote::tiled
