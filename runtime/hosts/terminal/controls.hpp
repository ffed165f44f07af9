// Turns a terminal's keyboard and mouse into the console's input.
#pragma once

#include <set>

#include "runtime/hosts/terminal/decoder.hpp"
#include "runtime/hosts/terminal/layout.hpp"
#include "runtime/hosts/terminal/releases.hpp"

namespace mote {

class Controls {
public:
    void take(const Message& message, const Layout& layout);
    void release_all();
    void bind(const KeyBindings& bindings) { keys_.bindings = releases_.bindings = bindings; }

    // Call once a frame, before `read`. Returns this frame's key events, so that the host can look for
    // hotkeys.
    std::vector<KeyEvent> next_frame();

    // The input for this frame. It has the mouse's motion only if the cart has locked the pointer.
    Input read(bool is_pointer_locked);
    void skip();  // Drops all unread input, except for a paste.

private:
    void strike(const message::Stroke& stroke);
    void move(const message::Mouse& report, const Layout& layout);

    bool reports_releases_ = false;
    Releases releases_;
    std::set<Key> down_;  // The keys that are down, if the terminal reports releases.
    std::vector<KeyEvent> events_;
    Keys keys_;

    std::optional<Point> pointer_;
    int buttons_ = 0;
    int unread_buttons_ = 0;
    Input::Moment moment_;
};

}  // namespace mote
