#include "runtime/hosts/sdl/controllers.hpp"

#include <doctest/doctest.h>

#include "runtime/hosts/sdl/pad_mappings.hpp"
#include "runtime/hosts/settings/bindings.hpp"
#include "runtime/platform/files.hpp"

using namespace mote;

namespace {

// One of SDL's virtual controllers, plugged in for as long as it lives.
class Pad {
public:
    explicit Pad(SDL_JoystickType type = SDL_JOYSTICK_TYPE_GAMECONTROLLER, int axes = SDL_CONTROLLER_AXIS_MAX,
                 int buttons = SDL_CONTROLLER_BUTTON_MAX, int hats = 0)
        : joystick_(::SDL_JoystickOpen(SDL_JoystickAttachVirtual(type, axes, buttons, hats))) {
        REQUIRE(joystick_ != nullptr);
    }
    ~Pad() {
        for (int index = 0; index < SDL_NumJoysticks(); ++index)
            if (::SDL_JoystickGetDeviceInstanceID(index) == SDL_JoystickInstanceID(joystick_))
                SDL_JoystickDetachVirtual(index);
        ::SDL_JoystickClose(joystick_);
    }

    void set(int button, bool is_down) {
        SDL_JoystickSetVirtualButton(joystick_, button, is_down);
        ::SDL_JoystickUpdate();
    }
    void tilt(SDL_GameControllerAxis axis, Sint16 value) {
        SDL_JoystickSetVirtualAxis(joystick_, axis, value);
    }
    void set_hat(Uint8 value) { SDL_JoystickSetVirtualHat(joystick_, 0, value); }
    std::string guid() const {
        std::array<char, 33> text{};
        ::SDL_JoystickGetGUIDString(::SDL_JoystickGetGUID(joystick_), text.data(), text.size());
        return text.data();
    }

private:
    SDL_Joystick* joystick_;
};

struct Ports {
    Controllers controllers;

    // Real controllers on this computer must not take the first players.
    Ports() {
        SDL_PumpEvents();
        SDL_FlushEvent(SDL_JOYDEVICEADDED);
    }

    Input::Held read() {
        for (SDL_Event event; ::SDL_PollEvent(&event) != 0;) controllers.handle(event);
        Input input;
        add_pads(controllers.read(), {}, input);
        return input.held;
    }
};

}  // namespace

TEST_CASE_FIXTURE(Ports, "a controller's pad, stick and buttons are a player's buttons") {
    Pad pad;
    CHECK(read() == Input::Held{.controllers = 1});
    pad.set(SDL_CONTROLLER_BUTTON_DPAD_UP, true);
    pad.set(SDL_CONTROLLER_BUTTON_A, true);
    pad.tilt(SDL_CONTROLLER_AXIS_LEFTX, -30000);
    pad.tilt(SDL_CONTROLLER_AXIS_LEFTY, 8000);  // A stick at rest is seldom at 0.
    CHECK(read().pads == Pads{bit(Button::up) | bit(Button::o) | bit(Button::left)});
}

TEST_CASE_FIXTURE(Ports, "a controller's tap between two frames lasts for one") {
    Pad pad;
    read();
    pad.set(SDL_CONTROLLER_BUTTON_START, true);
    pad.set(SDL_CONTROLLER_BUTTON_START, false);
    CHECK(read().pads == Pads{bit(Button::pause)});
    CHECK(read().pads == Pads{});
}

TEST_CASE_FIXTURE(Ports, "controllers keep their players as others come and go") {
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

TEST_CASE_FIXTURE(Ports,
                  "a pad with no mapping is a plain joystick, and takes a player when it is first used") {
    Pad sensor(SDL_JOYSTICK_TYPE_UNKNOWN, 3, 1, 0);
    sensor.tilt(SDL_CONTROLLER_AXIS_LEFTX, -32768);
    ::SDL_JoystickUpdate();
    Pad stick(SDL_JOYSTICK_TYPE_ARCADE_STICK, 2, 6, 1);
    CHECK(read() == Input::Held{});

    stick.set(0, true);
    stick.set_hat(SDL_HAT_LEFTUP);
    CHECK(read() ==
          Input::Held{.pads = {bit(Button::o) | bit(Button::left) | bit(Button::up)}, .controllers = 1});
    stick.set_hat(SDL_HAT_CENTERED);
    stick.set(0, false);
    stick.set(1, true);
    stick.set(5, true);
    stick.tilt(SDL_CONTROLLER_AXIS_LEFTY, 30000);
    CHECK(read().pads == Pads{bit(Button::x) | bit(Button::pause) | bit(Button::down)});
}

TEST_CASE_FIXTURE(Ports,
                  "mappings are read from the settings folder, as PICO-8 and the community write them") {
    const TemporaryFolder folder;
    Pad stick(SDL_JOYSTICK_TYPE_FLIGHT_STICK, 2, 6, 0);
    write_file(folder.path() + "/gamecontrollerdb.txt",
               "# Comment\n" + stick.guid() + ",Stick,a:b1,start:b0,platform:" + ::SDL_GetPlatform() + ",\n" +
                   stick.guid() + ",Stick,a:b2,platform:Amiga,\n");
    bool is_own = false;
    SUBCASE("the community's file") {}
    SUBCASE("and the player's own, which wins") {
        is_own = true;
        write_file(folder.path() + "/sdl_controllers.txt",
                   "\xef\xbb\xbf// add SDL2 game controller mappings to this file\r\n\r\n" + stick.guid() +
                       ",Stick,b:b1\r\n");
    }
    read_pad_mappings(folder.path());
    read();
    stick.set(1, true);
    CHECK(read().pads == Pads{bit(is_own ? Button::x : Button::o)});
}
