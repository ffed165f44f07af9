#include "runtime/hosts/sdl/controllers.hpp"

#include <utility>

namespace mote {
namespace {

constexpr int stick_threshold = SDL_JOYSTICK_AXIS_MAX * 2 / 5;

uint8_t button_bit(int button) {
    switch (button) {
        case SDL_CONTROLLER_BUTTON_DPAD_LEFT: return bit(Button::left);
        case SDL_CONTROLLER_BUTTON_DPAD_RIGHT: return bit(Button::right);
        case SDL_CONTROLLER_BUTTON_DPAD_UP: return bit(Button::up);
        case SDL_CONTROLLER_BUTTON_DPAD_DOWN: return bit(Button::down);
        case SDL_CONTROLLER_BUTTON_A:
        case SDL_CONTROLLER_BUTTON_Y: return bit(Button::o);
        case SDL_CONTROLLER_BUTTON_B:
        case SDL_CONTROLLER_BUTTON_X: return bit(Button::x);
        case SDL_CONTROLLER_BUTTON_START: return bit(Button::pause);
        default: return 0;
    }
}

uint8_t held_buttons(SDL_GameController* controller) {
    const auto stick = [&](SDL_GameControllerAxis axis, Button less, Button more) {
        const int tilt = SDL_GameControllerGetAxis(controller, axis);
        return tilt < -stick_threshold ? bit(less) : tilt > stick_threshold ? bit(more) : 0;
    };
    uint8_t held = stick(SDL_CONTROLLER_AXIS_LEFTX, Button::left, Button::right) |
                   stick(SDL_CONTROLLER_AXIS_LEFTY, Button::up, Button::down);
    for (int button = 0; button < SDL_CONTROLLER_BUTTON_MAX; ++button)
        if (SDL_GameControllerGetButton(controller, static_cast<SDL_GameControllerButton>(button)) != 0)
            held |= button_bit(button);
    return held;
}

}  // namespace

Controllers::Player* Controllers::player_with(const SDL_GameController* controller) {
    for (Player& player : players_)
        if (player.controller.get() == controller) return &player;
    return nullptr;
}

Controllers::Player* Controllers::player_of(SDL_JoystickID id) {
    const SDL_GameController* controller = SDL_GameControllerFromInstanceID(id);
    return controller ? player_with(controller) : nullptr;
}

void Controllers::handle(const SDL_Event& event) {
    if (event.type == SDL_CONTROLLERDEVICEADDED) {
        const int index = event.cdevice.which;  // The other events give an id instead.
        Player* vacant = player_with(nullptr);
        if (vacant && !player_of(SDL_JoystickGetDeviceInstanceID(index)))
            vacant->controller.reset(SDL_GameControllerOpen(index));
    } else if (event.type == SDL_CONTROLLERDEVICEREMOVED) {
        if (Player* player = player_of(event.cdevice.which)) *player = {};
    } else if (event.type == SDL_CONTROLLERBUTTONDOWN) {
        if (Player* player = player_of(event.cbutton.which))
            player->unread |= button_bit(event.cbutton.button);
    }
}

void Controllers::read(Input& input) {
    for (int index = 0; index < player_count; ++index) {
        Player& player = players_[index];
        if (!player.controller) continue;
        input.held.pads[index] |= held_buttons(player.controller.get()) | std::exchange(player.unread, 0);
        ++input.held.controllers;
    }
}

}  // namespace mote
