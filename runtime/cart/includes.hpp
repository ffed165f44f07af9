#pragma once

#include <functional>
#include <optional>
#include <string>

#include "runtime/cart/cart.hpp"

namespace mote {

// One file's own code, in UTF-8 with \n between lines, and where it starts.
struct FileCode {
    std::string text;
    Place origin;
};

// Gives nothing for a missing file, and throws std::runtime_error with the reason for one that it refuses.
using CodeReader = std::function<std::optional<FileCode>(const std::string& path)>;

// Replaces each #include line. Included code is not searched for more of them. `profile` is the including
// cart's, and decides for all the code whether pasted text is tidied.
Source paste_includes(const FileCode& written, Dialect dialect, const CodeReader& read_code);

bool is_include(std::string_view line);

}  // namespace mote
