// The parts of a cart's text, found from their opening lines alone, so that a mistake in one hides no other.
#pragma once

#include <string>
#include <vector>

#include "runtime/cart/includes.hpp"
#include "tools/language_server/text_file.hpp"

namespace mote::lsp {

struct CartSection {
    std::string kind;   // In lower case: "code", "sprite", or for a .p8 "lua", "gfx" and so on.
    std::string name;   // In lower case. Empty if it has none.
    size_t opener = 0;  // Its first line.
    size_t end = 0;     // The line after its last.

    bool is_code() const { return kind == "code" || kind == "lua"; }
};

bool is_cart_path(std::string_view path);  // By its extension: .cart or .p8.
bool is_test_path(std::string_view path);

// There are none in plain Lua.
std::vector<CartSection> sections_in(const TextFile& file);

// A cart's code section, or all of any other file.
FileCode code_in(const TextFile& file);

}  // namespace mote::lsp
