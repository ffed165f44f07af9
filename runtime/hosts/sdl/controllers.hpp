// Game pads. Each takes the lowest free player when it is plugged in, and keeps it.
//
// A pad that SDL has no mapping for is given a plain one. It takes its player only when it is first used,
// since some mice, keyboards and sensors pass for joysticks.
#pragma once

#include <string>
#include <vector>

#include "runtime/hosts/sdl/sdl.hpp"
#include "runtime/hosts/settings/pad.hpp"

namespace mote {

class Controllers {
public:
    // Takes the mappings in that folder's sdl_controllers.txt and gamecontrollerdb.txt, unless it is empty.
    explicit Controllers(const std::string& settings_folder = {});

    // SDL announces the pads that are there from the start as if they had just been plugged in.
    void handle(const SDL_Event& event);

    // What is down, or has been since the last read.
    PadStates read();

private:
    struct Device {
        sdl::Owned<SDL_GameController> controller;
        SDL_JoystickID id;
        std::optional<int> player{};
        PadState unread{};
        std::bitset<SDL_CONTROLLER_AXIS_MAX> has_rested{};  // An axis that is stuck at one end never counts.
    };

    void open(int index);
    void give_player(Device& device);
    static PadState state_of(Device& device);

    sdl::Subsystem subsystem_{SDL_INIT_GAMECONTROLLER};
    std::vector<Device> devices_;
};

}  // namespace mote
