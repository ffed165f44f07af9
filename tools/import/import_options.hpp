// What the user asked of one import, from the command line or from a line that the cart remembers.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/machine/geometry.hpp"

namespace mote {

// One of the command's options. They are listed once, for the command line and for the cart's lines.
struct ImportFlag {
    std::string_view flag;
    std::string_view value;  // What the help calls its value. Empty if it has none.
    std::string_view about;
};
std::span<const ImportFlag> import_flags();

// An import as it was typed.
struct ImportRequest {
    std::string file;
    std::map<std::string, std::string> flags;  // Each with its value.
};

struct ImportOptions {
    // How a sheet is cut into separate sprites.
    struct Split {
        Point size;
        int margin = 0;
        int spacing = 0;
        std::vector<std::string> names{};  // By the cell's number. One that is empty is not used.
    };

    std::optional<std::string> name{};
    std::optional<Point> frame_size{};
    std::optional<Split> split{};
    std::optional<Point> place_in_sheet{};
    bool is_label = false;
};

// Throws std::invalid_argument with the cause.
ImportOptions parse_options(const ImportRequest& request);

// The --name, or else the file's, made valid. Throws FileError if nothing would be left of that.
std::string asset_name(const std::string& path, const ImportOptions& options);

}  // namespace mote
