#include "runtime/hosts/terminal/layout.hpp"

#include <doctest/doctest.h>

using namespace mote;

TEST_CASE("the picture is in the middle, at the largest whole scale that fits and is allowed") {
    CHECK(Layout::fit({128, 64}) == Layout{{128, 64}, {0, 0}, 128});
    CHECK(Layout::fit({400, 140}) == Layout{{400, 140}, {72, 6}, 256});
    CHECK(Layout::fit({400, 140}, 1).side == 128);
    CHECK(Layout::fit({400, 140}, 5).side == 256);
}

TEST_CASE("a shrunk picture leaves the last row") {
    CHECK(Layout::fit({80, 24}) == Layout{{80, 24}, {17, 0}, 46});
    CHECK(Layout::fit({127, 64}).side == 126);
    CHECK(Layout::fit({1, 1}).side == 0);
}

TEST_CASE("enlarging repeats pixels, and shrinking loses none") {
    Picture picture{};
    picture[screen_side + 1] = 7;
    CHECK(resample(picture, 128)[129] == palette[7]);
    CHECK(std::ranges::count(resample(picture, 384), palette[7]) == 9);
    CHECK(resample(picture, 64)[0] == 0x3f3c3a);
    for (int x = 0; x < screen_side; ++x) {
        picture = {};
        picture[x * screen_side + x] = 7;
        CHECK(std::ranges::count(resample(picture, 46), 0) == 46 * 46 - 1);
    }
}

TEST_CASE("a cell gives the pixel in its upper half") {
    CHECK(Layout::fit({130, 66}).pixel_at({11, 11}) == Point{10, 20});
    CHECK(Layout::fit({130, 66}).pixel_at({0, 0}) == Point{-1, -2});
    CHECK(Layout::fit({256, 128}).pixel_at({255, 127}) == Point{127, 127});
    CHECK(Layout::fit({64, 33}).pixel_at({63, 0}) == Point{127, 1});
}
