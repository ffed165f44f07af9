// Text that was pasted from a web page, a chat or a word processor. It brings characters that cannot be seen,
// or that look like others, and Lua would take each of them for a letter of a name. Outside strings and
// comments, Mote's own formats read such text as it looks.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/cart/source.hpp"

namespace mote {

// These take UTF-8, keep every line break, and add what they find to `oddities`.

// With no invisible characters, and an ordinary space for every other kind.
std::string tidy_text(std::string_view text);

// The same outside strings and comments, where each glyph is also spelt as the console spells it.
// Look-alikes, such as curly quotes, are only noted.
std::string tidy_code(std::string_view code, std::vector<Oddity>& oddities);

// The same for the header and assets of a .cart. Code, comments, credits and other programs' parts stay as
// they are, and so does any text that is no .cart.
std::string tidy_document(std::string_view text, std::vector<Oddity>& oddities);
std::string tidy_document(std::string_view text);

// Without blanks, unusual spaces or invisible characters at either end.
std::string_view trim_pasted(std::string_view text);

// Where a column of a tidied line is in the line as it was typed.
int typed_column(std::span<const Oddity> oddities, int line, int column);

// What the character is and what to do about it, for a message.
std::string describe(const Oddity& oddity);

}  // namespace mote
