#include "runtime/hosts/sdl/window.hpp"

namespace mote {

constexpr const char* reason = "this mote was built without a window (-DMOTE_WINDOW=OFF)";

Exit run_in_window(Session& /*session*/, const WindowOptions& /*options*/, SettingsFile& /*settings*/) {
    throw NoWindow(reason);
}

void run_in_window(App& /*app*/, const WindowOptions& /*options*/, const SettingsFile& /*settings*/) {
    throw NoWindow(reason);
}

void show_on_desktop(const std::string& /*title*/, const std::string& /*message*/) {}

SoundOutput open_speaker() {
    return {};
}

PadSource open_pads(const std::string& /*settings_folder*/) {
    return {};
}

}  // namespace mote
