// Turns pictures into the escape sequences that draw them with half-block characters. Only the cells that
// have changed are sent.
#pragma once

#include <string>

#include "runtime/hosts/terminal/colours.hpp"
#include "runtime/hosts/terminal/layout.hpp"

namespace mote {

class Painter {
public:
    explicit Painter(ColourDepth depth) : depth_(depth) {}

    // The bytes that change the screen from the last picture to this one, marked as one synchronised update.
    // They are empty if nothing has changed.
    std::string paint(const Picture& picture, const Layout& layout);

    // Makes the next picture be drawn in full. Call when something else has written to the screen.
    void forget() { layout_.reset(); }

private:
    static constexpr uint32_t unknown = UINT32_MAX;

    void start_afresh(const Layout& layout);
    void paint_cell(Point cell, uint32_t upper, uint32_t lower);
    void set_colours(uint32_t ink, uint32_t paper);

    ColourDepth depth_;
    std::string bytes_;

    // The state that the bytes so far have left the terminal in. Colours are numbers or 0xRRGGBB, as `depth_`
    // says.
    std::optional<Layout> layout_;
    Picture picture_{};
    std::vector<uint32_t> dots_;
    std::optional<Point> cursor_;
    uint32_t ink_ = unknown;
    uint32_t paper_ = unknown;
};

}  // namespace mote
