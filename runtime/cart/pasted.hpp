// Tidies text that was pasted from a web page, a chat or a word processor. Such text brings characters that
// cannot be seen, or that look like others, and Lua would take each of them for a letter of a name. Outside
// strings and comments, Mote's own formats read such text as it looks.
//
// The tidy_ functions take UTF-8 and keep every line break. Each odd character that they find is added to
// `odd_characters`, so that a message can point at it.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/cart/source.hpp"

namespace mote {

// Removes invisible characters, and turns every unusual space into an ordinary one.
std::string tidy_text(std::string_view text);

// Tidies Lua code outside its strings and comments, and adds the U+FE0F that a glyph such as an arrow needs
// after it. Look-alikes, such as curly quotes, are only noted.
std::string tidy_code(std::string_view code, std::vector<OddCharacter>& odd_characters);

// Tidies the header and assets of a .cart. Code, comments, the title, the author and other programs' parts
// stay as they are. Text that is not a .cart is returned unchanged.
std::string tidy_document(std::string_view text, std::vector<OddCharacter>& odd_characters);
std::string tidy_document(std::string_view text);

// Removes blanks, unusual spaces and invisible characters from both ends.
std::string_view trim_pasted(std::string_view text);

// Converts a column of a tidied line to the column in the line as it was typed.
int typed_column(std::span<const OddCharacter> odd_characters, int line, int column);

// What the character is and what to do about it, for a message.
std::string describe(const OddCharacter& odd);

}  // namespace mote
