// The builtins that one kind of code can call, with their signatures and descriptions.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/language_server/game.hpp"
#include "tools/reference/reference.hpp"

namespace mote::lsp {

// By name in UTF-8, such as "spr" or "math.floor". A library, such as "math", has an entry with no forms.
using BuiltinForms = std::map<std::string, std::vector<Form>, std::less<>>;

const BuiltinForms& builtins_of(const Game& game);

// The functions that the console calls, each with its description.
const std::map<std::string, std::string>& callbacks();

}  // namespace mote::lsp
