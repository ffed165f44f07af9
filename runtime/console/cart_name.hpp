// Which file a cart means when it names another.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "runtime/base/file_names.hpp"

namespace mote {

// A name that is given to load, reload or cstore.
class CartName {
public:
    explicit CartName(std::string_view name);

    // Where to look, in order. Letter case does not count in these.
    std::array<std::string, 3> folders(std::string_view from_path, const std::string& root) const;

    // How well a file's name answers to it, if at all: 0 is best.
    std::optional<int> rank(const std::string& file) const;

private:
    bool is_download_;
    std::string folder_;
    std::string file_;
};

// The name with ".p8" added, unless it ends as a cart's does.
std::string cart_file(const std::string& name);

// The path, from the cart's folder, of the file that require looks for.
std::string module_file(const std::string& name);

}  // namespace mote
