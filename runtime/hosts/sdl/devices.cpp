#include "runtime/hosts/sdl/devices.hpp"

#include <algorithm>
#include <thread>
#include <utility>

#include "runtime/cart/p8scii.hpp"
#include "runtime/platform/streams.hpp"
#include "runtime/session/pacer.hpp"

namespace mote {
namespace {

Video open_video(const WindowOptions& options, const WindowSettings& settings) try {
    SDL_SetMainReady();
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");  // Or Windows would enlarge, and blur, the picture itself.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    // Wayland's library complains on standard error when it has nowhere to look, as on a server.
    if (!SDL_getenv("XDG_RUNTIME_DIR")) SDL_setenv("WAYLAND_DISPLAY", "/dev/null", 0);
    return {options, settings};
} catch (const MissingLibrary& error) {
    throw NoWindow(std::string("cannot open a window without SDL2: ") + error.what());
}

}  // namespace

Devices::Devices(const WindowOptions& options, const SettingsFile& settings)
    : video_(open_video(options, settings.now().window)), controllers_(settings.folder()) {
    if (!speaker_.problem().empty()) write_error("mote: playing without sound: " + speaker_.problem());
    watch_for_lost_display();
}

void Devices::run() {
    while_connected([this] { loop(); });
}

void Devices::take_events() {
    bool is_closing = false;
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        is_closing |= event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_CLOSE;
        // This is how SDL tells that the compositor has gone. Nobody is left to answer a question.
        if (event.type == SDL_QUIT && !is_closing &&
            std::string_view(SDL_GetCurrentVideoDriver()) == "wayland")
            abandon_display();
        quiet_frames_ = 0;
        video_.handle(event);
        keyboard_.handle(event);
        pointer_.handle(event);
        controllers_.handle(event);
        handle(event);
    }
}

void Devices::loop() {
    Pacer pacer(Pacer::clock());
    while (!is_done()) {
        take_events();
        const int frames = pacer.frames_due(Pacer::clock());
        for (int i = 0; i < frames && !is_done(); ++i) tick();
        if (frames > 0) {
            show();
        } else {
            // Waking up is most of what an idle window costs, so it then runs three frames at a time.
            const int dozing = quiet_frames_ > frames_per_second ? 2 : 0;
            std::this_thread::sleep_for(pacer.next_frame() + dozing * Pacer::period - Pacer::clock());
        }
    }
}

void Devices::play(std::span<const int16_t> samples) {
    if (std::ranges::count(samples, 0) != std::ssize(samples)) quiet_frames_ = 0;
    speaker_.play(samples);
}

// A game's picture is shown even when it is the same, since waiting for the display is what paces it.
void Devices::present(const Picture& picture, bool is_idle) {
    video_.allow_screen_saver(is_idle);
    if (!is_idle) video_.show(picture);
    count_quiet(!is_idle || video_.show_if_changed(picture));
}

void Devices::present(const Bitmap& canvas) {
    video_.allow_screen_saver(true);
    count_quiet(video_.show_if_changed(canvas));
}

void Devices::count_quiet(bool has_changed) {
    quiet_frames_ = has_changed ? 0 : std::min(quiet_frames_, frames_per_second) + 1;
}

Input Devices::read_input() {
    Input input{.moment = std::exchange(handed_over_, {})};
    keyboard_.read(input);
    pointer_.read(input);
    const Point pixel = video_.screen_pixel(pointer_.position());
    input.held.mouse.x = pixel.x;
    input.held.mouse.y = pixel.y;
    return input;
}

void Devices::paste() {
    const sdl::Owned<char> text(SDL_GetClipboardText());
    if (text) handed_over_.pasted = to_p8scii(text.get());
}

}  // namespace mote
