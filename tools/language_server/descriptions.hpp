// What hovers, completions and signatures say about a name.
#pragma once

#include <span>
#include <string>

#include "tools/language_server/builtin_forms.hpp"
#include "tools/language_server/symbols.hpp"

namespace mote::lsp {

struct Description {
    std::string code;
    std::string language = "lua";
    std::string markdown;  // Mote's own words.
    std::string comment;   // The user's, which must stay plain text.
};

Json markup_of(const Description& description, bool as_markdown);

Description describe_builtin(std::span<const Form> forms);

// "(x, y)", on one line and without comments.
std::string parameters_of(const Unit& unit, const Syntax::Function& function);

// A name with the tables before it, as in "hero:jump".
std::string full_name(const Unit& unit, const Unit::Mention& mention);

// A function's heading or the line that sets a variable, with the comment above it.
Description describe_definition(const Unit& unit, const Unit::Mention& mention);

}  // namespace mote::lsp
