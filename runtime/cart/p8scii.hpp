// Converts between Unicode and P8SCII, which is PICO-8's character set of one byte for each character. Carts
// use P8SCII; files, the terminal and the clipboard use Unicode.
#pragma once

#include <string>
#include <string_view>

namespace mote {

// A character that P8SCII lacks stays as its UTF-8 bytes, as on the console.
std::string to_p8scii(std::string_view utf8);
std::string to_utf8(std::string_view p8scii);

// Whether a character is a P8SCII glyph only when U+FE0F follows it, as the arrows are.
bool needs_emoji_style(char32_t code);

// Converts P8SCII for a message. Unlike to_utf8, it shows bytes that form a UTF-8 character as that
// character, since that is what the author typed.
std::string readable(std::string_view p8scii);

}  // namespace mote
