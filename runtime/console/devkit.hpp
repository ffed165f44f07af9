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

    Input::Held held;  // As of the last update, as is the next.
    Motion motion;
    Input::Held coming;  // Gathered for the next update.
    Motion coming_motion;

    std::string typed;
    std::string clipboard;
    Stream dropped_file;
    Stream dropped_image;
    size_t input_read = 0;  // Bytes of standard input.
    size_t input_file_read = 0;
};

}  // namespace mote
