// Game controllers. Each takes the lowest free player when it is plugged in, and keeps it.
#pragma once

#include <array>

#include "runtime/console/input.hpp"
#include "runtime/hosts/sdl/sdl.hpp"

namespace mote {

class Controllers {
public:
    // SDL announces the controllers that are there from the start as if they had just been plugged in.
    void handle(const SDL_Event& event);

    // Adds what is down, or has been since the last read.
    void read(Input& input);

private:
    struct Player {
        sdl::Owned<SDL_GameController> controller;
        uint8_t unread = 0;
    };

    Player* player_with(const SDL_GameController* controller);
    Player* player_of(SDL_JoystickID id);

    sdl::Subsystem subsystem_{SDL_INIT_GAMECONTROLLER};
    std::array<Player, player_count> players_;
};

}  // namespace mote
