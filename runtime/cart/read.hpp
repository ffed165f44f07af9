// The entry point for reading a cart. The format is told from the file's content.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "runtime/base/cart_error.hpp"
#include "runtime/cart/cart.hpp"

namespace mote {

// Gives a file's bytes, or nothing if it is missing. To refuse a file, it throws std::runtime_error with
// the reason.
using FileReader = std::function<std::optional<std::string>(const std::string& path)>;

// Reads a cart of any format, or throws CartError. `read_include` is asked for the name of each #include,
// joined to the folder of `path`.
Cart read_cart(const std::string& path, std::string_view bytes, const FileReader& read_include);

// The same for a tool that wants only the data. Its includes need not exist, and it cannot be run.
Cart read_cart_data(const std::string& path, std::string_view bytes);

}  // namespace mote
