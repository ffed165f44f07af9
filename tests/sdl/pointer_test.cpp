#include "runtime/hosts/sdl/pointer.hpp"

#include <doctest/doctest.h>

#include "tests/sdl/events.hpp"

using namespace mote;
using namespace mote::test;

namespace {

SDL_Event button(Uint32 type, Uint8 which) {
    return {.button = {.type = type, .button = which}};
}

}  // namespace

TEST_CASE("mouse buttons are held, and a click between two frames lasts for one") {
    Pointer pointer;
    CHECK(read_after(pointer, {button(SDL_MOUSEBUTTONDOWN, SDL_BUTTON_RIGHT),
                               button(SDL_MOUSEBUTTONDOWN, SDL_BUTTON_MIDDLE),
                               button(SDL_MOUSEBUTTONUP, SDL_BUTTON_MIDDLE)})
              .held.mouse.buttons == 2 + 4);
    CHECK(read_after(pointer, {}).held.mouse.buttons == 2);
}

TEST_CASE("the wheel adds up, and so does motion while the pointer is locked") {
    const SDL_Event wheel{.wheel = {.type = SDL_MOUSEWHEEL, .y = -1}};
    const SDL_Event motion{.motion = {.type = SDL_MOUSEMOTION, .x = 40, .y = 50, .xrel = 3, .yrel = -2}};
    Pointer pointer;
    CHECK(read_after(pointer, {wheel, motion, wheel}).moment == Input::Moment{.wheel = -2});
    CHECK(pointer.position() == Point{40, 50});

    pointer.set_mode(Pointer::Mode::locked);
    CHECK(read_after(pointer, {motion, motion}).moment == Input::Moment{.motion_x = 6, .motion_y = -4});
    pointer.set_mode(Pointer::Mode::shown);
    CHECK(read_after(pointer, {motion}).moment == Input::Moment{});
}
