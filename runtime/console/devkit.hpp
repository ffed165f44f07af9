#pragma once

#include <memory>
#include <string>

#include "runtime/console/input.hpp"

namespace mote {

// What PICO-8 calls its devkit: the mouse, the keyboard, the clipboard and dropped files, as a cart sees
// them.
struct Devkit {
    struct Stream {
        std::shared_ptr<const std::string> bytes;
        size_t read = 0;

        bool has_more() const { return bytes && read < bytes->size(); }
    };

    struct Motion {
        int wheel = 0;
        int x = 0;
        int y = 0;
    };

    Input::Held held;  // `held` and `motion` are what the cart sees: the input as of its last update.
    Motion motion;
    Input::Held coming;  // `coming` and `coming_motion` collect the input for the next update.
    Motion coming_motion;

    std::string typed;
    std::string clipboard;
    Stream dropped_file;
    Stream dropped_image;
    size_t input_read = 0;       // How many bytes of standard input the cart has read.
    size_t input_file_read = 0;  // How many it has read of the file that -i names.
};

}  // namespace mote
