// Builds the source that a cart runs, by pasting in the files that its #include lines name.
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

// Reads an included file. It returns nothing if the file is missing, and throws std::runtime_error with the
// reason if it refuses the file.
using CodeReader = std::function<std::optional<FileCode>(const std::string& path)>;

// Replaces each #include line with that file's code, which is not searched for further includes. `dialect` is
// that of the including cart. It decides for all the files whether pasted text is tidied (see pasted.hpp).
Source paste_includes(const FileCode& written, Dialect dialect, const CodeReader& read_code);

bool is_include(std::string_view line);

}  // namespace mote
