#pragma once

#include <doctest/doctest.h>

#include "runtime/cart/names.hpp"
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

// The reverse, with a space after each row.
inline std::string rows_of(const Bitmap& bitmap) {
    std::string text;
    for (int i = 0; const uint8_t pixel : bitmap.pixels) {
        text += pixel == Bitmap::transparent ? '.' : digit_text(pixel);
        if (++i % bitmap.width == 0) text += ' ';
    }
    return text;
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

    Sprite sprite(const std::string& name) const {
        const Assets all = assets();
        return all.sprites.at(index_of(all.sprites, name).value());
    }

    // Each frame's rows, and then its ticks.
    std::string flipbook(const std::string& name) const {
        const Sprite found = sprite(name);
        std::string text;
        for (size_t i = 0; const Bitmap& frame : found.frames)
            text += rows_of(frame) + "(" + std::to_string(ticks_of(found, i++)) + ") ";
        return text;
    }
};

}  // namespace mote
