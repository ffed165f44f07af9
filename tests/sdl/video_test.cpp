#include "runtime/hosts/sdl/video.hpp"

#include <doctest/doctest.h>

using namespace mote;

TEST_CASE("the screen is centred at the largest whole-number scale") {
    CHECK(fit_screen({512, 512}) == Rect{0, 0, 512, 512});
    CHECK(fit_screen({511, 700}) == Rect::sized({63, 158}, 384, 384));
    CHECK(fit_screen({1920, 1080}) == Rect::sized({448, 28}, 1024, 1024));
    CHECK(fit_screen({0, 0}).width() == 128);
}

TEST_CASE("the pointer maps to screen pixels, also beside the screen and on a high-DPI display") {
    const Point wide{600, 256};
    CHECK(screen_pixel({172, 0}, wide, wide) == Point{0, 0});
    CHECK(screen_pixel({171, 255}, wide, wide) == Point{-1, 127});
    CHECK(screen_pixel({428, 9}, wide, wide) == Point{128, 4});
    // 320 points hold a whole number of pixels for each of the screen's only because they are doubled.
    CHECK(screen_pixel({319, 5}, {320, 320}, {640, 640}) == Point{127, 2});
}

TEST_CASE("a filling picture takes all of the window's height, and the pointer follows it") {
    const Point window{1920, 1080};
    CHECK(fit_screen(window, Scaling::fill) == Rect::sized({420, 0}, 1080, 1080));
    CHECK(screen_pixel({420, 0}, window, window, Scaling::fill) == Point{0, 0});
    CHECK(screen_pixel({1499, 1079}, window, window, Scaling::fill) == Point{127, 127});
}

TEST_CASE("a canvas keeps its scale until it would be smaller than the console's screen") {
    CHECK(canvas_scale({1200, 816}, 3) == 3);
    CHECK(canvas_scale({1200, 383}, 3) == 2);
    CHECK(canvas_scale({100, 100}, 3) == 1);
}
