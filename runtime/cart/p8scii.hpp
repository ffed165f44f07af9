// Inside the machine a character is one byte of P8SCII. Files, the terminal and the clipboard use Unicode.
#pragma once

#include <string>
#include <string_view>

namespace mote {

// A character that P8SCII lacks stays as its UTF-8 bytes, as on the console.
std::string to_p8scii(std::string_view utf8);
std::string to_utf8(std::string_view p8scii);

// Whether this is the first half of a glyph that is spelt with U+FE0F after it.
bool needs_emoji_style(char32_t code);

// As to_utf8, but a character that P8SCII lacks, and so holds as its UTF-8 bytes, is shown as it was typed.
std::string readable(std::string_view p8scii);

}  // namespace mote
