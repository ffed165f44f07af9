// Reads and writes the .p8, which is PICO-8's text format.
#pragma once

#include <string>
#include <string_view>

#include "runtime/cart/cart.hpp"
#include "runtime/cart/rows.hpp"

namespace mote {

// The cart version of PICO-8 0.2.7: the newest that is read, and the one that is written.
constexpr int pico8_version = 43;
// Throws CartError if `version` is newer than pico8_version.
void check_pico8_version(std::string_view path, int version);

// is_p8 and read_p8 take UTF-8 with any line ends. #include lines are left as they are.
bool is_p8(std::string_view text);
Cart read_p8(const std::string& path, std::string_view text);

// `code` is UTF-8.
std::string write_p8(const Cart& cart, std::string_view code);

// Returns the text of a .p8 with its data changed to `rom`. Only the rows that differ are rewritten.
std::string with_p8_rom(const std::string& path, std::string text, const Rom& rom);
std::string with_p8_label(const std::string& path, std::string text, const Picture& label);

// `lines` are all those of `text`. A section's kind is the name in its marker, such as "gfx" or "meta:title".
std::vector<Section> p8_sections(Lines lines, std::string_view text);

// Gives a PICO-8 cart the title and author of its `title` meta section, or else of its first two comments.
void find_title(Cart& cart);

}  // namespace mote
