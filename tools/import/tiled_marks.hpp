// An import leaves an `x-tiled` option on each section that it writes, which tells the next import what is
// its own to replace. Readers of a cart ignore `x-` options, so a mark changes neither the game nor its hash.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/cart/document.hpp"
#include "runtime/machine/geometry.hpp"

namespace mote::tiled {

constexpr std::string_view mark_key = "x-tiled";

// The mark on a sprite: the picture, id and tags of its tile, as in x-tiled=art/cave.png;3;solid,wet
struct SpriteMark {
    std::string picture;  // As mark_for_path gives it. Empty for overlapping tiles.
    int id = 0;
    std::vector<std::string> tags;  // Only the tags that came from Tiled.

    static std::optional<SpriteMark> of(const Section& section);
    std::string text() const;
};

// The mark on a map: the name of its import, its layer and its origin, as in x-tiled=cave;ground;-16,0
struct MapMark {
    std::string import_name;
    std::string layer;
    Point origin;  // Where the map's first cell is in Tiled.

    static std::optional<MapMark> of(const Section& section);
    std::string text() const;
};

// A file's path from the cart's folder, as one word.
std::string mark_for_path(const std::string& path, const std::string& cart_path);
bool is_marked_file_gone(const std::string& word, const std::string& cart_path);

// The text of a section, with a mark at the end of its opener.
std::string with_mark(std::string section, const std::string& mark);

}  // namespace mote::tiled
