// Between the lines that Lua counts and those of the user's files.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "runtime/cart/source_lines.hpp"
#include "runtime/console/console_state.hpp"

namespace mote {

// The one name by which the debugger knows a file.
std::string file_id(const std::string& path);

// Whether an editor can open the file and find the code at the lines that Mote gives. It cannot in a .p8.png,
// a zip, or the cart of a state that has come alone.
bool can_be_opened(const std::string& file);

// The lines of a file on disk at which a cart can stop. None if it cannot be read or compiled by itself.
std::set<int> stopping_lines(const std::string& file);

class SourceMap {
public:
    // Returns whether the code is other than at the last call.
    bool follow(const ConsoleState& state);

    int line_count() const { return static_cast<int>(places_.size()); }
    // Null for the console's own hidden lines. The file is its id.
    const Place* place_of(int line) const {
        return line > 0 && line < line_count() && places_[line].line > 0 ? &places_[line] : nullptr;
    }
    // The code of a file, each line at its number.
    std::string text_of(const std::string& file) const;

private:
    std::shared_ptr<const Cart> cart_;
    size_t modules_ = 0;
    std::vector<Place> places_;
    std::optional<SourceLines> lines_;
};

}  // namespace mote
