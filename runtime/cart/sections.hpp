// Each kind of section in a .cart. A reader throws CartError at the line and column of a mistake.
// A writer gives the whole section, ready for Document::put. A reviser changes as little as it can of a
// section that has no mistakes, and gives the text for Document::replace.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/cart/cart.hpp"
#include "runtime/cart/document.hpp"
#include "runtime/cart/names.hpp"

namespace mote {

// UTF-8, with its #include lines.
std::string read_code(const Section& section);
std::string write_code(std::string_view code);

Meta read_meta(const Section& section);
std::string write_meta(const Meta& meta);

Sprite read_sprite(const Section& section);
std::string write_sprite(const Sprite& sprite);
std::string revise_sprite(const Section& section, const Sprite& sprite);

// `sprites` and `sounds` are the names of the cart's own, in order.
TileMap read_map(const Section& section, const NameIndex& sprites);
std::string write_map(const TileMap& map, const std::vector<std::string>& sprites);
using Renamings = std::map<std::string, std::string>;  // New names by the old.
std::string revise_map(const Section& section, const TileMap& map, const NameIndex& sprites,
                       const Renamings& renamed = {});

Sound read_sound(const Section& section);
std::string write_sound(const Sound& sound);
std::string revise_sound(const Section& section, const Sound& sound);

Song read_song(const Section& section, const NameIndex& sounds);
std::string write_song(const Song& song, const std::vector<std::string>& sounds);
std::string revise_song(const Section& section, const Song& song, const std::vector<std::string>& sounds);

Sample read_sample(const Section& section);
std::string write_sample(const Sample& sample);

}  // namespace mote
