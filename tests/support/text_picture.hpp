// Pictures as rows of text, so that a test shows what it expects: a hex digit to a pixel, and '.' for 0.
#pragma once

#include <doctest/doctest.h>

#include <initializer_list>
#include <string>
#include <vector>

#include "runtime/machine/canvas.hpp"
#include "runtime/machine/picture.hpp"

namespace mote {

struct TextPicture {
    std::vector<std::string> rows;

    TextPicture() = default;
    TextPicture(std::initializer_list<const char*> text) : rows(text.begin(), text.end()) {}

    // The extra colours go on from 'g'.
    template <typename ColourAt>
    TextPicture(Rect area, ColourAt colour_at) {
        for (int y = area.top; y < area.bottom; ++y) {
            std::string& row = rows.emplace_back();
            for (int x = area.left; x < area.right; ++x)
                row += ".123456789abcdefghijklmnopqrstuv"[colour_at({x, y})];
        }
    }

    int width() const { return rows.empty() ? 0 : static_cast<int>(rows[0].size()); }
    int height() const { return static_cast<int>(rows.size()); }
    int at(Point p) const { return std::max(hex_digit(rows[p.y][p.x]), 0); }

    bool operator==(const TextPicture&) const = default;
};

inline doctest::String toString(const TextPicture& picture) {
    std::string text = "\n";
    for (const std::string& row : picture.rows) text += row + "\n";
    return text.c_str();
}

// Part of the screen as it is stored.
inline TextPicture part_of(const Machine& m, Rect area) {
    return {area, [&](Point p) { return pixel_at(&m.memory[at::screen], p); }};
}

// Part of the screen as it is shown.
inline TextPicture part_of(const Picture& picture, Rect area) {
    return {area, [&](Point p) { return picture[p.y * screen_side + p.x]; }};
}

template <typename MachineOrPicture>
TextPicture top_left(const MachineOrPicture& source, int width, int height) {
    return part_of(source, {0, 0, width, height});
}

// Checks the part of a screen that is as large as `expected`.
template <typename MachineOrPicture>
void check_picture(const MachineOrPicture& source, const TextPicture& expected, Point corner = {}) {
    CHECK(part_of(source, Rect::sized(corner, expected.width(), expected.height())) == expected);
}

}  // namespace mote
