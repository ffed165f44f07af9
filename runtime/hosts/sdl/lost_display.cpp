#include "runtime/hosts/sdl/lost_display.hpp"

#include <string_view>

#include "runtime/hosts/sdl/sdl.hpp"
#include "runtime/platform/signals.hpp"
#include "runtime/platform/streams.hpp"

namespace mote {
namespace {

// No std::exception, so that only while_connected catches it.
struct DisplayLost {};

bool is_display_lost = false;  // Xlib's handler belongs to the process, so this is global.

}  // namespace

void watch_for_lost_display() {
    if (std::string_view(SDL_GetCurrentVideoDriver()) != "x11") return;
    // SDL has loaded this library already. Linking to it would make Mote need X where there is none.
    void* const xlib = SDL_LoadObject("libX11.so.6");
    void* const function = xlib ? SDL_LoadFunction(xlib, "XSetIOErrorHandler") : nullptr;
    if (!function) return;
    using Handler = int (*)(void* display);
    reinterpret_cast<Handler (*)(Handler)>(function)([](void*) -> int { abandon_display(); });
}

void while_connected(const std::function<void()>& action) {
    if (is_display_lost) return;
    try {
        action();
    } catch (const DisplayLost&) {
        is_display_lost = true;
        note_lost_display();
        write_error("mote: the display has gone");
    }
}

void abandon_display() {
    throw DisplayLost();
}

}  // namespace mote
