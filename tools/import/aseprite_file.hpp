// What Mote needs of an .aseprite or .ase file, read as Aseprite's published file specification describes it.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "runtime/machine/geometry.hpp"
#include "tools/import/animation.hpp"
#include "tools/import/blend_modes.hpp"

namespace mote::aseprite {

constexpr int no_group = -1;

struct Layer {
    bool is_group = false;
    bool is_shown = true;  // False too for a reference layer, and for one in a hidden group.
    bool is_background = false;
    int group = no_group;  // The index of the group that it is in.
    BlendMode mode = BlendMode::normal;
    float opacity = 1;
    uint32_t tileset = 0;
};

// Pixels or tiles, row by row, as they are in the file.
struct Image {
    int width = 0;
    int height = 0;
    bool is_compressed = true;
    std::string_view data{};

    // For tiles: the size of one, and which of its bits say what.
    int bytes_per_tile = 0;
    uint32_t id_bits = 0;
    uint32_t flip_x_bit = 0;
    uint32_t flip_y_bit = 0;
    uint32_t flip_diagonal_bit = 0;
};

// What one layer has in one frame.
struct Cel {
    Point corner;
    float opacity = 1;
    int z_index = 0;
    Image image{};
};

struct Tileset {
    uint32_t count = 0;
    Point tile_size;
    bool is_first_empty = true;
    std::string_view data;  // The tiles one below another, compressed. Empty if they are in another file.
};

struct Frame {
    int milliseconds = 0;
    std::array<uint32_t, 256> palette{};
    std::map<int, Cel> cels{};  // By the layer's index.
};

struct File {
    int width = 0;
    int height = 0;
    int bytes_per_pixel = 4;  // 1 is indexed, and 2 is grey with opacity.
    uint8_t transparent_index = 0;
    bool draws_groups_apart = false;  // Groups then have an opacity and a blend mode.
    std::vector<Layer> layers;        // From the bottom up, with each group before what is in it.
    std::map<uint32_t, Tileset> tilesets;
    std::vector<Frame> frames;
    std::vector<Animation::Tag> tags;
};

bool is_file(std::string_view bytes);

// The result has views into `bytes`. Throws BadData.
File parse_file(std::string_view bytes);

}  // namespace mote::aseprite
