#pragma once

#include <doctest/doctest.h>

#include "runtime/media/png.hpp"
#include "runtime/session/disk/disk_storage.hpp"
#include "tests/support/workspace.hpp"

namespace mote {

// A hex digit or a dot for each pixel.
inline Bitmap bitmap_of(const std::vector<std::string>& rows) {
    Bitmap bitmap{static_cast<int>(rows.front().size()), static_cast<int>(rows.size())};
    for (const std::string& row : rows) {
        for (const char c : row) bitmap.pixels.push_back(c == '.' ? Bitmap::transparent : hex_digit(c));
    }
    return bitmap;
}

struct ImportFolder : Workspace {
    static constexpr const char* start = "mote cart 1\r\n-- mine\r\n== code ==\r\nx = 1\r\n";

    ImportFolder() { write("game.cart", start); }

    // What it printed, or else its error.
    std::string import(const std::string& arguments) const {
        const Result result = mote("import game.cart " + arguments);
        CHECK(result.exit == (result.errors.empty() ? 0 : 2));
        return result.output + result.errors;
    }

    Assets assets() const { return load_cart(path("game.cart"))->assets; }
};

}  // namespace mote
