#pragma once

#include <string>

#include "runtime/console/save.hpp"

namespace mote {

// Something that a cart did to the world outside. The console only lists these, frame by frame, so a host
// that runs a frame twice need not do them twice.
struct Event {
    enum class Kind {
        output,        // `data` goes to standard output.
        warning,       // `data` is a line for standard error.
        clipboard,     // `data` is UTF-8.
        title,         // `data` is UTF-8.
        file_output,   // `data` goes to the file of serial's channel 0x807.
        missing_cart,  // `load` did not find a cart. `data` is the name of its file.

        // `name` is a path in the save folder. In a capture's name, %d stands for the first free number.
        // For a host that writes where PICO-8 does, they also have a `path`.
        write,       // `data` replaces a log of printh.
        append,      // `data` is added to one.
        screenshot,  // `data` is a Picture.
        start_video,
        start_video_of_flips,  // One picture for each flip, however long it took.
        save_video,
        start_audio,
        save_audio,
        // `save` and `export`: `cart` is to be written in the form that the name's ending asks for. `data` is
        // "label" for a picture of that, or the number of an sfx.
        export_cart,
        cart_data,  // `cstore` has put `data` at `address` of the cart at `path`. It has no `name`.

        // `save` has been read or changed. These two are for a SaveWriter.
        cartdata,
        cstore,

        failure,  // The cart has stopped with an error. `data` is its report.
        notice,   // `data` is a line that the player should see. Only a Driver gives these.
    };

    Kind kind;
    std::string name;
    std::string data;
    int scale = 0;  // Of a capture; 0 for the host's choice.
    OpenSave save{};

    std::string path{};  // From the game's folder, or with a slash first, from its root. Not checked.
    bool is_for_desktop = false;  // PICO-8 would put the file there.
    bool is_raw = false;          // Output in which no call of printh begins.
    int address = 0;
    std::shared_ptr<const Cart> cart{};

    bool is_save() const { return kind == Kind::cartdata || kind == Kind::cstore; }

    bool operator==(const Event&) const = default;
};

}  // namespace mote
