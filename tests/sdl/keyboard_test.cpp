#include "runtime/hosts/sdl/keyboard.hpp"

#include <doctest/doctest.h>

#include "tests/sdl/events.hpp"

using namespace mote;
using namespace mote::test;

TEST_CASE("two players share the keyboard") {
    Keyboard keyboard;
    const Input input =
        read_after(keyboard, {key_down(SDL_SCANCODE_LEFT), key_down(SDL_SCANCODE_RIGHT),
                              key_down(SDL_SCANCODE_C), key_down(SDL_SCANCODE_E), key_down(SDL_SCANCODE_Q)});
    CHECK(input.held.pads ==
          Pads{bit(Button::left) | bit(Button::right) | bit(Button::o), bit(Button::up) | bit(Button::x)});
    CHECK(input.held.keys.count() == 5);
    CHECK(input.held.keys[SDL_SCANCODE_Q]);
}

TEST_CASE("a button is down while any of its keys is") {
    Keyboard keyboard;
    read_after(keyboard, {key_down(SDL_SCANCODE_P), key_down(SDL_SCANCODE_ESCAPE)});
    CHECK(read_after(keyboard, {key_up(SDL_SCANCODE_P)}).held.pads[0] == bit(Button::pause));
    CHECK(read_after(keyboard, {key_up(SDL_SCANCODE_ESCAPE)}).held.pads[0] == 0);
}

TEST_CASE("a tap between two frames lasts for one") {
    Keyboard keyboard;
    const Input input = read_after(keyboard, {key_down(SDL_SCANCODE_X), key_up(SDL_SCANCODE_X)});
    CHECK(input.held.pads[0] == bit(Button::x));
    CHECK(input.held.keys[SDL_SCANCODE_X]);
    CHECK(read_after(keyboard, {}) == Input{});
}

TEST_CASE("a shortcut presses no button and types nothing, though its key is held") {
    Keyboard keyboard;
    const Input input = read_after(
        keyboard, {key_down(SDL_SCANCODE_V, SDLK_v, KMOD_LCTRL),
                   key_down(SDL_SCANCODE_RETURN, SDLK_RETURN, KMOD_LALT), key_down(SDL_SCANCODE_AUDIOPLAY)});
    CHECK(input.held.pads == Pads{});
    CHECK(input.moment.typed == "");
    CHECK(input.held.keys.count() == 2);
}

TEST_CASE("typing gives the console's characters, with glyphs for shifted letters") {
    Keyboard keyboard;
    const auto typed = [&](std::initializer_list<SDL_Event> events) {
        return read_after(keyboard, events).moment.typed;
    };
    CHECK(typed({key_down(SDL_SCANCODE_H), text_input("h"), text_input("[")}) == "h[");
    CHECK(typed({key_down(SDL_SCANCODE_H, SDLK_h, KMOD_RSHIFT), text_input("H"), text_input("@")}) ==
          "\x87@");
    CHECK(typed({key_down(SDL_SCANCODE_H, SDLK_h, KMOD_CAPS), text_input("H")}) == "h");
    CHECK(typed({text_input("é"), text_input("あ")}) == "\x9a");
    CHECK(typed({key_down(SDL_SCANCODE_BACKSPACE, SDLK_BACKSPACE), key_down(SDL_SCANCODE_TAB, SDLK_TAB),
                 key_down(SDL_SCANCODE_RETURN, SDLK_RETURN), key_down(SDL_SCANCODE_ESCAPE, SDLK_ESCAPE),
                 key_down(SDL_SCANCODE_LSHIFT, SDLK_LSHIFT)}) == "\b\t\r\x1b");
}

TEST_CASE("a shortcut goes by its letter, or by its place if the letter is not Latin") {
    CHECK(to_key_event(key_down(SDL_SCANCODE_A, SDLK_q, KMOD_LCTRL).key).symbol == U'q');
    CHECK(to_key_event(key_down(SDL_SCANCODE_S, U'ы', KMOD_LCTRL).key).symbol == U's');
    CHECK(to_key_event(key_down(SDL_SCANCODE_Z, U'ζ', KMOD_LCTRL).key).symbol == U'z');
}
