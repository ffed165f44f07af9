// The names and scopes of code that does not compile, as is usual while it is being typed.
//
// The lines that differ from the last text that compiled are found. Lua's parser reads as far as it can up to
// the end of those. What follows them is taken from the last good parse, moved to its new place. Any word
// that neither has accounted for is judged by the tokens beside it.
#pragma once

#include "tools/language_server/lexed_text.hpp"

namespace mote::lsp {

struct GoodParse {
    std::string text;
    Syntax syntax;
};

Syntax half_written_syntax(const LexedText& code, const GoodParse& last_good);

}  // namespace mote::lsp
