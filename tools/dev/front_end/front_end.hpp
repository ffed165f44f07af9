// A minimal libretro front end, for the tests and the benchmark. It loads any core.
#pragma once

#include <libretro.h>

#include <array>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "runtime/platform/shared_library.hpp"

namespace mote {

// The interface's callbacks carry no handle, so they go to the front end that last called its core. Two may
// exist at once if their cores are different files.
class FrontEnd {
public:
    // Throws std::runtime_error.
    explicit FrontEnd(const std::string& core_path, std::map<std::string, std::string> first_options = {});
    ~FrontEnd();
    FrontEnd(const FrontEnd&) = delete;
    FrontEnd& operator=(const FrontEnd&) = delete;

    bool load(const std::string& cart_path);
    void unload();
    void run();
    void set_option(const std::string& key, const std::string& value);

    // A pixel of the last picture as 0xRRGGBB, counted in reading order. Rows must have no padding.
    uint32_t colour(size_t index) const;

    // Any other function of the core's.
    template <class Function>
    Function* function(const char* name) {
        return reinterpret_cast<Function*>(symbol(name));
    }

    // What the core is given.
    std::string save_folder;
    std::array<uint16_t, 4> pads{};                             // A bit for each RETRO_DEVICE_ID_JOYPAD_*.
    std::map<std::pair<unsigned, unsigned>, int16_t> pointing;  // By device and id.
    retro_savestate_context state_context = RETRO_SAVESTATE_CONTEXT_NORMAL;
    int wanted_output = 3;  // The bits of RETRO_ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE.

    // The core's last picture and sound. These point into the core's memory.
    std::span<const std::byte> picture;
    std::span<const int16_t> stereo;

    // Totals and messages from the core since it was loaded.
    int64_t pictures = 0;
    int64_t samples = 0;
    std::string log;
    std::string problems;  // The warnings and errors, which are not in `log`.
    std::string message;
    uint64_t quirks = 0;
    bool has_shut_down = false;

private:
    void* symbol(const char* name);
    bool answer(unsigned command, void* data);
    int16_t input(unsigned port, unsigned device, unsigned id) const;

    SharedLibrary library_;
    void (*run_)() = nullptr;
    std::map<std::string, std::string> options_;
    bool have_options_changed_ = false;
    bool is_loaded_ = false;
    retro_pixel_format format_ = RETRO_PIXEL_FORMAT_RGB565;
    std::string content_;
};

}  // namespace mote
