#pragma once

#include <string>

namespace mote {

// The start of a retroarch.cfg, for a RetroArch that needs only an X server and keeps its files in the
// current folder.
inline std::string retroarch_settings() {
    const std::string core = MOTE_CORE;
    const std::string folder = '"' + core.substr(0, core.rfind('/')) + '"';
    return "libretro_directory = " + folder + "\nlibretro_info_path = " + folder + R"(
video_driver = sdl2
audio_driver = null
midi_driver = null
video_gpu_screenshot = false
pause_nonactive = false
suspend_screensaver_enable = false
core_info_cache_enable = false
builtin_imageviewer_enable = false
savefile_directory = .
savestate_directory = .
)";
}

}  // namespace mote
