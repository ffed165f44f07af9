#include "runtime/hosts/terminal/painter.hpp"

#include <random>
#include <set>

#include "tests/terminal/screen_model.hpp"

using namespace mote;
using namespace mote::test;

namespace {

bool shows(const ScreenModel& screen, const Picture& picture, const Layout& layout, ColourDepth depth) {
    const std::vector<uint32_t> dots = resample(picture, layout.side);
    for (int i = 0; i < std::ssize(dots); ++i) {
        const uint32_t wanted = depth == ColourDepth::direct ? dots[i] : colour_index(dots[i]);
        if (screen.dot(layout.corner.x + i % layout.side, 2 * layout.corner.y + i / layout.side) != wanted)
            return false;
    }
    return true;
}

}  // namespace

TEST_CASE("after any changes, in a terminal of any size, the screen is the picture") {
    std::minstd_rand random;
    for (const ColourDepth depth : {ColourDepth::direct, ColourDepth::indexed}) {
        Painter painter(depth);
        Picture picture{};
        for (const Point size : {Point{128, 64}, {80, 24}, {261, 131}, {31, 90}, {2, 2}, {1, 1}}) {
            const Layout layout = Layout::fit(size);
            ScreenModel screen(size);
            for (const int changes : {0, 1, 40, 5000, 3}) {
                for (int i = 0; i < changes; ++i)
                    picture[random() % picture.size()] = random() % palette.size();
                screen.take(painter.paint(picture, layout));
                CHECK(shows(screen, picture, layout, depth));
            }
        }
    }
}

TEST_CASE("only what has changed is sent, as one update") {
    Painter painter(ColourDepth::direct);
    const Layout layout = Layout::fit({130, 66});
    Picture picture{};
    CHECK(ScreenModel(layout.size).take(painter.paint(picture, layout)) == 128 * 64);
    CHECK(painter.paint(picture, layout).empty());

    picture[10 * screen_side + 5] = picture[10 * screen_side + 9] = 8;
    CHECK(painter.paint(picture, layout) == "\x1b[?2026h\x1b[7;7H\x1b[38;2;255;0;77m▀\x1b[3C▀\x1b[?2026l");

    painter.forget();
    CHECK(ScreenModel(layout.size).take(painter.paint(picture, layout)) == 128 * 64);
}

TEST_CASE("a small terminal has a hint, until it is large enough") {
    Painter painter(ColourDepth::indexed);
    ScreenModel screen({200, 64});
    screen.take(painter.paint({}, Layout::fit({80, 24})));
    CHECK(screen.row(23) == "Zoom out for the full picture: it needs 128x64, and has 80x24");
    screen.take(painter.paint({}, Layout::fit({20, 24})));
    CHECK(screen.row(23) == "Zoom out to 128x64");
    screen.take(painter.paint({}, Layout::fit({200, 64})));
    CHECK(screen.row(23).empty());
}

TEST_CASE("of 256 colours, each of the console's has its own, which no theme changes") {
    std::set<int> indices;
    for (const uint32_t colour : palette) indices.insert(colour_index(colour));
    CHECK(indices.size() == palette.size());
    CHECK(*indices.begin() >= 16);
    CHECK(colour_index(0xf00848) == colour_index(palette[8]));
}

TEST_CASE("24-bit colour is used where the environment tells of it") {
    CHECK(colour_depth("xterm-256color", "truecolor") == ColourDepth::direct);
    CHECK(colour_depth("xterm-kitty", "") == ColourDepth::direct);
    CHECK(colour_depth("xterm-256color", "") == ColourDepth::indexed);
}
