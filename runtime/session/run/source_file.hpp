// Tells the files that people write, which are carts, code and tests, from those that Mote puts out.
#pragma once

#include <string>

#include "runtime/platform/output_guard.hpp"

namespace mote {

enum class FileContent {
    missing,  // Or a device, a pipe or a folder.
    cart,
    code,
    state,
    text,
    binary,
};

// What a file holds, whatever its name. Throws FileError if it cannot be read.
FileContent content_of_file(const std::string& path);

bool has_code_name(const std::string& path);

// A .p8.png goes by its content instead, since scripts name a screenshot of game.p8 so.
bool has_cart_name(const std::string& path);

// For an OutputGuard: throws FileError if the output names or holds a cart or code, or holds a state, and is
// none itself. It may not be a zip or be in one, since that may hold carts.
void refuse_source(const Output& output);

}  // namespace mote
