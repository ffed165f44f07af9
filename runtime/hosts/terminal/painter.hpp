// Turns pictures into the bytes that draw them, in half blocks.
#pragma once

#include <string>

#include "runtime/hosts/terminal/colours.hpp"
#include "runtime/hosts/terminal/layout.hpp"

namespace mote {

class Painter {
public:
    explicit Painter(ColourDepth depth) : depth_(depth) {}

    // What takes the screen from the last picture to this one, marked as one update. It may be empty.
    std::string paint(const Picture& picture, const Layout& layout);

    // For when something else has touched the screen.
    void forget() { layout_.reset(); }

private:
    static constexpr uint32_t unknown = UINT32_MAX;

    void start_afresh(const Layout& layout);
    void paint_cell(Point cell, uint32_t upper, uint32_t lower);
    void set_colours(uint32_t ink, uint32_t paper);

    ColourDepth depth_;
    std::string bytes_;

    // The terminal, as the bytes so far leave it. Colours are in its own terms.
    std::optional<Layout> layout_;
    Picture picture_{};
    std::vector<uint32_t> dots_;
    std::optional<Point> cursor_;
    uint32_t ink_ = unknown;
    uint32_t paper_ = unknown;
};

}  // namespace mote
