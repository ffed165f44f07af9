#include "runtime/hosts/sdl/controllers.hpp"

#include <algorithm>
#include <utility>

#include "runtime/hosts/sdl/pad_mappings.hpp"
#include "runtime/hosts/sdl/window.hpp"

namespace mote {

static_assert(static_cast<int>(PadButton::paddle_4) == SDL_CONTROLLER_BUTTON_PADDLE4);

Controllers::Controllers(const std::string& settings_folder) {
    if (subsystem_.started() && !settings_folder.empty()) read_pad_mappings(settings_folder);
}

void Controllers::open(int index) {
    const SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(index);
    if (std::ranges::count(devices_, id, &Device::id) > 0) return;
    if (SDL_IsGameController(index) == SDL_FALSE) give_plain_mapping(index);
    sdl::Owned<SDL_GameController> controller(SDL_GameControllerOpen(index));
    if (!controller) return;
    const bool is_plain = has_plain_mapping(controller.get());
    devices_.push_back({std::move(controller), id});
    SDL_JoystickUpdate();  // Until then, every axis seems to be at rest.
    state_of(devices_.back());
    if (!is_plain) give_player(devices_.back());
}

void Controllers::give_player(Device& device) {
    for (int player = 0; player < player_count && !device.player; ++player) {
        if (std::ranges::count(devices_, std::optional(player), &Device::player) == 0) device.player = player;
    }
}

void Controllers::handle(const SDL_Event& event) {
    if (event.type == SDL_JOYDEVICEADDED) {
        open(event.jdevice.which);  // The other events give an id instead.
    } else if (event.type == SDL_JOYDEVICEREMOVED) {
        std::erase_if(devices_, [&](const Device& device) { return device.id == event.jdevice.which; });
    } else if (event.type == SDL_CONTROLLERBUTTONDOWN &&
               event.cbutton.button <= SDL_CONTROLLER_BUTTON_PADDLE4) {
        const auto device = std::ranges::find(devices_, event.cbutton.which, &Device::id);
        if (device != devices_.end()) device->unread.set(static_cast<PadButton>(event.cbutton.button));
    }
}

PadState Controllers::state_of(Device& device) {
    constexpr int threshold = PadState::full_tilt * 2 / 5;
    PadState state = std::exchange(device.unread, {});
    for (int button = 0; button <= SDL_CONTROLLER_BUTTON_PADDLE4; ++button) {
        if (SDL_GameControllerGetButton(device.controller.get(),
                                        static_cast<SDL_GameControllerButton>(button)) != 0)
            state.set(static_cast<PadButton>(button));
    }
    const auto tilt = [&](SDL_GameControllerAxis axis, std::optional<PadButton> less, PadButton more) {
        const int value = SDL_GameControllerGetAxis(device.controller.get(), axis);
        if (std::abs(value) <= threshold) device.has_rested.set(axis);
        if (!device.has_rested[axis]) return 0;
        if (less) state.set(*less, value < -threshold);
        state.set(more, value > threshold);
        return value;
    };
    using enum PadButton;
    state.left_stick = {tilt(SDL_CONTROLLER_AXIS_LEFTX, left_stick_left, left_stick_right),
                        tilt(SDL_CONTROLLER_AXIS_LEFTY, left_stick_up, left_stick_down)};
    state.right_stick = {tilt(SDL_CONTROLLER_AXIS_RIGHTX, right_stick_left, right_stick_right),
                         tilt(SDL_CONTROLLER_AXIS_RIGHTY, right_stick_up, right_stick_down)};
    tilt(SDL_CONTROLLER_AXIS_TRIGGERLEFT, std::nullopt, left_trigger);
    tilt(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, std::nullopt, right_trigger);
    return state;
}

PadStates Controllers::read() {
    PadStates states;
    for (Device& device : devices_) {
        const PadState state = state_of(device);
        if (state.down.any()) give_player(device);
        if (device.player) states[*device.player] = state;
    }
    return states;
}

PadSource open_pads(const std::string& settings_folder) try {
    SDL_SetMainReady();
    return [controllers = std::make_shared<Controllers>(settings_folder)] {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) controllers->handle(event);
        return controllers->read();
    };
} catch (const MissingLibrary&) {
    return {};
}

}  // namespace mote
