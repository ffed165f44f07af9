// SDL's subsystems and objects, as values that clean up after themselves.
#pragma once

#include <memory>

#include "runtime/hosts/sdl/functions.hpp"
#include "runtime/hosts/sdl/lost_display.hpp"

namespace mote::sdl {

class Subsystem {
public:
    explicit Subsystem(Uint32 flag) : flag_(flag), started_(SDL_InitSubSystem(flag) == 0) {}
    ~Subsystem() {
        if (started_) while_connected([this] { SDL_QuitSubSystem(flag_); });
    }
    Subsystem(const Subsystem&) = delete;
    Subsystem& operator=(const Subsystem&) = delete;

    bool started() const { return started_; }

private:
    Uint32 flag_;
    bool started_;
};

struct Release {
    void operator()(SDL_Window* window) const {
        while_connected([=] { SDL_DestroyWindow(window); });
    }
    void operator()(SDL_Renderer* renderer) const {
        while_connected([=] { SDL_DestroyRenderer(renderer); });
    }
    void operator()(SDL_Texture* texture) const {
        while_connected([=] { SDL_DestroyTexture(texture); });
    }
    void operator()(SDL_GameController* controller) const { SDL_GameControllerClose(controller); }
    void operator()(SDL_Joystick* joystick) const { SDL_JoystickClose(joystick); }
    void operator()(SDL_Surface* surface) const { SDL_FreeSurface(surface); }
    void operator()(char* text) const { SDL_free(text); }
};

template <typename T>
using Owned = std::unique_ptr<T, Release>;

}  // namespace mote::sdl
