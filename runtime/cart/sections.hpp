// Reads, writes and revises each kind of section in a .cart.
//
// A read_ function throws CartError with the line and column of a mistake. A write_ function returns a whole
// section, ready for Document::put. A revise_ function takes a section that has no mistakes, changes as
// little of it as it can, and returns the text for Document::replace.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/cart/cart.hpp"
#include "runtime/cart/document.hpp"
#include "runtime/cart/names.hpp"
#include "runtime/cart/options.hpp"

namespace mote {

// The code is UTF-8, and still has its #include lines.
std::string read_code(const Section& section);
std::string write_code(std::string_view code);

Meta read_meta(const Section& section);
std::string write_meta(const Meta& meta);

Sprite read_sprite(const Section& section);
std::string write_sprite(const Sprite& sprite);
std::string revise_sprite(const Section& section, const Sprite& sprite);

// `sprites` and `sounds` are the names of all the cart's sprites and sounds, in order.
TileMap read_map(const Section& section, const NameIndex& sprites);
std::string write_map(const TileMap& map, const std::vector<std::string>& sprites);
using Renamings = std::map<std::string, std::string>;  // Maps each old name to the new one.
std::string revise_map(const Section& section, const TileMap& map, const NameIndex& sprites,
                       const Renamings& renamed = {});

// The map that a map section's `over` option names, if it has one.
std::optional<Word> over_option(const Section& section);

ObjectList read_objects(const Section& section);
std::string write_objects(const ObjectList& list);
std::string revise_objects(const Section& section, const ObjectList& list);
// One line of that section. Any object within the limits reads back the same, if no two of its properties
// have one key, and none has the key of a field that every object has.
MapObject read_object(const Line& line);
std::string write_object(const MapObject& object);
bool is_object_field(std::string_view key);

Sound read_sound(const Section& section);
std::string write_sound(const Sound& sound);
std::string revise_sound(const Section& section, const Sound& sound);

Song read_song(const Section& section, const NameIndex& sounds);
std::string write_song(const Song& song, const std::vector<std::string>& sounds);
std::string revise_song(const Section& section, const Song& song, const std::vector<std::string>& sounds);

Sample read_sample(const Section& section);
std::string write_sample(const Sample& sample);

}  // namespace mote
