// A pad for a real mote, with no hardware. Load this with LD_PRELOAD, and name a pipe in VIRTUAL_PAD. Each
// word that is written to the pipe taps that button, by SDL's name for it: "a", "dpdown", "start". With "+"
// in front the button is held, and with "-" let go.
#include <SDL.h>

#include <cstdlib>
#include <fstream>
#include <string>
#include <thread>

namespace {

// It returns once mote has had a few frames to see the change, however slow the machine is.
void set_button(SDL_Joystick* pad, int button, bool is_down) {
    SDL_JoystickSetVirtualButton(pad, button, is_down ? SDL_PRESSED : SDL_RELEASED);
    while ((SDL_JoystickGetButton(pad, button) != 0) != is_down) SDL_Delay(2);
    SDL_Delay(60);
}

void follow_pipe(const std::string& path) {
    while (SDL_WasInit(SDL_INIT_GAMECONTROLLER) == 0) SDL_Delay(10);
    SDL_Joystick* pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    while (true) {
        std::ifstream pipe(path);
        for (std::string word; pipe >> word;) {
            const bool is_signed = word[0] == '+' || word[0] == '-';
            const int button = SDL_GameControllerGetButtonFromString(word.c_str() + (is_signed ? 1 : 0));
            if (button == SDL_CONTROLLER_BUTTON_INVALID) continue;
            if (word[0] != '-') set_button(pad, button, true);
            if (word[0] != '+') set_button(pad, button, false);
        }
    }
}

[[gnu::constructor]] void plug_in() {
    if (const char* path = std::getenv("VIRTUAL_PAD")) std::thread(follow_pipe, std::string(path)).detach();
}

}  // namespace
