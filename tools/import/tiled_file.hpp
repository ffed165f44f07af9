// What Mote needs of a map from the Tiled editor, whether it was saved as XML or as JSON.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "runtime/base/limits.hpp"
#include "runtime/machine/geometry.hpp"
#include "tools/import/import.hpp"

namespace mote::tiled {

// The high bits of a cell; the rest is the tile's number, or 0.
constexpr uint32_t flip_x = 0x80000000;
constexpr uint32_t flip_y = 0x40000000;
constexpr uint32_t flip_diagonal = 0x20000000;
constexpr uint32_t number_mask = 0x0fffffff;

// Colours are 0xAARRGGBB.
constexpr uint32_t no_tint = 0xffffffff;
uint32_t tinted(uint32_t colour, uint32_t tint);

// A property that names another object, by its id.
struct ObjectLink {
    int id = 0;
};

// Custom properties, by name. The members of a class or a list are named as in `stats_hp` and `drops_1`.
using Properties = std::map<std::string, std::variant<std::string, double, bool, ObjectLink>>;

struct Tile {
    struct Frame {
        int id = 0;
        int milliseconds = 0;
    };

    std::string name;  // From the tile's custom property called "name".
    std::vector<std::string> tags;
    std::string image;  // If it has a picture of its own.
    Rect part;          // The tile's part of `image`. It is empty if the tile is all of it.
    std::vector<Frame> animation;

    // What an object that shows the tile takes from it. The size is 0 unless it has a picture of its own.
    Point size{};
    std::string class_name{};
    Properties properties{};
};

struct Tileset {
    uint32_t first_number = 1;
    bool is_embedded = false;
    std::string name;
    std::string image;  // A path that can be opened.
    std::optional<uint32_t> transparent_colour;
    Point tile_size;
    int margin = 0;
    int spacing = 0;
    Point offset;              // In pixels.
    bool fills_cell = false;   // Its tiles are drawn at the size of the map's cells.
    bool keeps_shape = false;  // With `fills_cell`, its tiles are not stretched out of proportion.
    std::string object_alignment;
    std::map<int, Tile> tiles;

    const Tile& tile(int id) const;
};

// A layer of tiles. Its offset, tint and visibility include those of the groups that it is in.
struct Layer {
    // A layer is one chunk, unless the map is infinite.
    struct Chunk {
        Rect area;
        std::vector<uint32_t> cells;
    };

    std::string name;
    std::vector<Chunk> chunks;
    Point offset;  // In pixels.
    uint32_t tint = no_tint;
    bool is_visible = true;
    bool has_effects = false;  // Opacity, blending or parallax, which a cart's map cannot hold.
};

// An object, with what it takes from its template and its tile.
struct Object {
    int id = 0;
    std::string name;
    std::string class_name;
    // The smallest upright box around it, in pixels from Tiled's corner.
    double left = 0;
    double top = 0;
    double width = 0;
    double height = 0;
    Properties properties{};
};

struct ObjectLayer {
    std::string name;
    bool is_visible = true;
    std::vector<Object> objects{};
};

struct Map {
    std::string path;
    SourceReader read{};  // For the files that it names.
    Point cell_size;      // In pixels, each side a multiple of 8.
    bool is_infinite = false;
    Point drawing_order{1, 1};      // Negative if tiles are drawn from the right, or from the bottom.
    std::vector<Tileset> tilesets;  // In the order of their numbers.
    std::vector<Layer> layers;
    std::vector<ObjectLayer> object_layers;
    std::vector<std::string> other_layers;  // The names of those that hold no tiles or objects.

    const Tileset& tileset_of(uint32_t number) const;  // Throws FileError.

    // Throw a FileError that names the map: `refuse` always, and `check` if `amount` is past the limit.
    [[noreturn]] void refuse(const std::string& cause) const;
    void check(const Limit& limit, size_t amount) const;
};

bool is_map(std::string_view text);

// Throws FileError.
Map read_map(const std::string& path, std::string_view text, const SourceReader& read);

}  // namespace mote::tiled
