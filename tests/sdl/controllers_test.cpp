#include "runtime/hosts/sdl/controllers.hpp"

#include <doctest/doctest.h>

using namespace mote;

namespace {

// One of SDL's virtual controllers, plugged in for as long as it lives.
class Pad {
public:
    Pad()
        : joystick_(SDL_JoystickOpen(SDL_JoystickAttachVirtual(
              SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0))) {
        REQUIRE(joystick_ != nullptr);
    }
    ~Pad() {
        for (int index = 0; index < SDL_NumJoysticks(); ++index)
            if (::SDL_JoystickGetDeviceInstanceID(index) == SDL_JoystickInstanceID(joystick_))
                SDL_JoystickDetachVirtual(index);
        SDL_JoystickClose(joystick_);
    }

    void set(SDL_GameControllerButton button, bool is_down) {
        SDL_JoystickSetVirtualButton(joystick_, button, is_down);
        SDL_JoystickUpdate();
    }
    void tilt(SDL_GameControllerAxis axis, Sint16 value) {
        SDL_JoystickSetVirtualAxis(joystick_, axis, value);
    }

private:
    SDL_Joystick* joystick_;
};

struct EditorContext {
    Controllers controllers;

    // Real controllers on this computer must not take the first players.
    EditorContext() {
        SDL_PumpEvents();
        SDL_FlushEvent(SDL_CONTROLLERDEVICEADDED);
    }

    Input::Held read() {
        for (SDL_Event event; ::SDL_PollEvent(&event) != 0;) controllers.handle(event);
        Input input;
        controllers.read(input);
        return input.held;
    }
};

}  // namespace

TEST_CASE_FIXTURE(EditorContext, "a controller's pad, stick and buttons are a player's buttons") {
    Pad pad;
    CHECK(read() == Input::Held{.controllers = 1});
    pad.set(SDL_CONTROLLER_BUTTON_DPAD_UP, true);
    pad.set(SDL_CONTROLLER_BUTTON_A, true);
    pad.tilt(SDL_CONTROLLER_AXIS_LEFTX, -30000);
    pad.tilt(SDL_CONTROLLER_AXIS_LEFTY, 8000);  // A stick at rest is seldom at 0.
    CHECK(read().pads == Pads{bit(Button::up) | bit(Button::o) | bit(Button::left)});
}

TEST_CASE_FIXTURE(EditorContext, "a controller's tap between two frames lasts for one") {
    Pad pad;
    read();
    pad.set(SDL_CONTROLLER_BUTTON_START, true);
    pad.set(SDL_CONTROLLER_BUTTON_START, false);
    CHECK(read().pads == Pads{bit(Button::pause)});
    CHECK(read().pads == Pads{});
}

TEST_CASE_FIXTURE(EditorContext, "controllers keep their players as others come and go") {
    auto first = std::make_unique<Pad>();
    Pad second;
    read();
    first->set(SDL_CONTROLLER_BUTTON_A, true);
    second.set(SDL_CONTROLLER_BUTTON_B, true);
    CHECK(read() == Input::Held{.pads = {bit(Button::o), bit(Button::x)}, .controllers = 2});

    first.reset();
    CHECK(read() == Input::Held{.pads = {0, bit(Button::x)}, .controllers = 1});

    Pad third;
    read();
    third.set(SDL_CONTROLLER_BUTTON_DPAD_DOWN, true);
    CHECK(read() == Input::Held{.pads = {bit(Button::down), bit(Button::x)}, .controllers = 2});
}
