// Playing in a window. The build links either this folder, which uses SDL, or the stub in absent/.
#pragma once

#include <functional>
#include <optional>

#include "runtime/hosts/play/app.hpp"
#include "runtime/hosts/settings/settings_file.hpp"
#include "runtime/session/run/session.hpp"

namespace mote {

struct WindowOptions {
    std::optional<int> scale;
    bool fullscreen = false;
    std::optional<int> width{};  // These two come before the scale.
    std::optional<int> height{};
    double volume = 1;
    std::optional<Point> canvas{};       // The size that an app's canvas starts at, if the display has room.
    std::optional<std::string> title{};  // An exported game has these two in place of Mote's.
    std::optional<Bitmap> icon{};
};

// Plays in real time until the window is closed, the cart shuts down or the frame limit is reached, and
// finishes the session. Throws NoWindow.
Exit run_in_window(Session& session, const WindowOptions& options, SettingsFile& settings);

// The same for an app, until it is done.
void run_in_window(App& app, const WindowOptions& options, const SettingsFile& settings = SettingsFile());

// The window's sound device, with no window. It is empty if there is none.
using SoundOutput = std::function<void(std::span<const int16_t>)>;
SoundOutput open_speaker();

// The same for its pads. Each call gives what is down, or has been since the last.
using PadSource = std::function<PadStates()>;
PadSource open_pads(const std::string& settings_folder);

// For a program that was started from a Linux desktop, where nobody reads standard error: shows a message in
// a box, if it can, and waits for that to be closed. On Windows, show_unseen_errors does this.
void show_on_desktop(const std::string& title, const std::string& message);

// what() says why no window could be opened.
class NoWindow : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace mote
