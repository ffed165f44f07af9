// A picture or a map as a rectangle of numbers, and what the drawing tools do to one.
#pragma once

#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/base/wrapped.hpp"
#include "runtime/machine/geometry.hpp"

namespace mote::editor {

// Thrown when an edit cannot be made. what() says why, in a few words.
class Refusal : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// Drawing outside a grid does nothing, and reading outside it gives `blank`.
struct Grid {
    static constexpr int16_t none = -1;

    int width = 0;
    int height = 0;
    int16_t blank = none;  // What the eraser leaves.
    std::vector<int16_t> cells = std::vector<int16_t>(static_cast<size_t>(width) * height, blank);

    static Grid single(int value) { return {1, 1, none, {static_cast<int16_t>(value)}}; }

    Rect bounds() const { return {0, 0, width, height}; }
    int at(Point p) const { return bounds().contains(p) ? cells[p.y * width + p.x] : blank; }
    void set(Point p, int value) {
        if (bounds().contains(p)) cells[p.y * width + p.x] = static_cast<int16_t>(value);
    }

    bool is_blank() const { return std::ranges::count(cells, blank) == std::ssize(cells); }

    void line(Point from, Point to, int value);
    void box(Rect area, int value, bool is_solid);
    void oval(Rect area, int value, bool is_solid);
    void flood(Point start, int value);

    Grid part(Rect area) const;
    void paste(const Grid& other, Point corner);
    void shift(Rect area, Point by);  // What leaves one side comes in at the other.
    void flip_across(Rect area);
    void flip_down(Rect area);

    bool operator==(const Grid&) const = default;
};

// Division that rounds down, for places that may be left of a grid or above it.
constexpr int floor_quotient(int value, int size) {
    return (value - wrapped(value, size)) / size;
}

template <class Visit>
void for_each_point(Rect area, Visit visit) {
    for (int y = area.top; y < area.bottom; ++y)
        for (int x = area.left; x < area.right; ++x) visit(Point{x, y});
}

// How a grid is written for the clipboard: a word for each value, and . for none.
struct Spelling {
    std::vector<std::string> words;
    bool is_spaced = true;  // If not, each word is one character.

    static Spelling of_colours();

    std::string write(const Grid& grid) const;
    Grid read(std::string_view text, int16_t blank) const;  // Throws Refusal.
};

}  // namespace mote::editor
