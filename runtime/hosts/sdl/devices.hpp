// All that a window has, and the loop that keeps it at the console's pace.
#pragma once

#include "runtime/hosts/sdl/controllers.hpp"
#include "runtime/hosts/sdl/keyboard.hpp"
#include "runtime/hosts/sdl/pointer.hpp"
#include "runtime/hosts/sdl/speaker.hpp"
#include "runtime/hosts/sdl/video.hpp"
#include "runtime/hosts/sdl/window.hpp"

namespace mote {

class Devices {
public:
    Devices(const Devices&) = delete;
    Devices& operator=(const Devices&) = delete;

    // Takes events, runs the frames that are due, and shows the last of them. Also ends if the display goes.
    void run();

protected:
    Devices(const WindowOptions& options, const SettingsFile& settings);
    virtual ~Devices() = default;

    virtual bool is_done() const = 0;
    virtual void handle(const SDL_Event& event) = 0;  // The devices have seen it.
    virtual void tick() = 0;
    virtual void show() = 0;

    Input read_input();  // Of all but the controllers.
    void paste();
    void play(std::span<const int16_t> samples);
    // While idle, the screen saver may start, and a picture is shown only if it has changed.
    void present(const Picture& picture, bool is_idle);
    void present(const Bitmap& canvas);  // This counts as idle.

    Video video_;
    Speaker speaker_;
    Keyboard keyboard_;
    Pointer pointer_;
    Controllers controllers_;
    Input::Moment handed_over_;  // Pasted or dropped since the last read.

private:
    void loop();
    void take_events();
    void count_quiet(bool has_changed);

    int quiet_frames_ = 0;  // Since anything was pressed, shown or heard.
};

}  // namespace mote
