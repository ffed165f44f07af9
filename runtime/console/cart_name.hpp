// The rules for which file a cart means when it names another cart or a module. They are kept apart from the
// disk, so that an exported page follows the same rules.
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

    // The folders to search, in order, for the cart at `from_path`. Match them without regard to letter case.
    std::array<std::string, 3> folders(std::string_view from_path, const std::string& root) const;

    // How well a file's name matches, where 0 is best. Returns nothing if it does not match at all.
    std::optional<int> rank(const std::string& file) const;

    const std::string& file() const { return file_; }  // Without its folder.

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
