// A terminal's keyboard and mouse, as the console's input.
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

    // Call once a frame, before `read`. Gives what the keys have done, for the hotkeys.
    std::vector<KeyEvent> next_frame();

    // Motion is told only to a cart that has locked the pointer.
    Input read(bool is_pointer_locked);
    void skip();  // Drops all that is unread, but for a paste.

private:
    void strike(const message::Stroke& stroke);
    void move(const message::Mouse& report, const Layout& layout);

    bool reports_releases_ = false;
    Releases releases_;
    std::set<Key> down_;  // As reported.
    std::vector<KeyEvent> events_;
    Keys keys_;

    std::optional<Point> pointer_;
    int buttons_ = 0;
    int unread_buttons_ = 0;
    Input::Moment moment_;
};

}  // namespace mote
