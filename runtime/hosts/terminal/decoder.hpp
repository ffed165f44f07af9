// Parses the bytes that a terminal sends into messages: keys (as plain characters, as escape sequences or by
// the kitty keyboard protocol), the mouse, pastes, and replies to Mote's own requests.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "runtime/machine/geometry.hpp"
#include "runtime/session/keys.hpp"

namespace mote {

namespace message {

struct Stroke {
    KeyEvent event;
    std::string text;  // UTF-8.
};

struct Mouse {
    Point cell;       // From 0.
    int pressed = 0;  // `pressed` and `released` are bits, as in mote::Mouse::buttons.
    int released = 0;
    int wheel = 0;
};

struct Paste {
    std::string text;
};

struct KeyboardMode {
    bool reports_releases;
};

struct FocusLost {};
struct FocusGained {};
struct Answer {};  // The terminal's reply to Backlog::question.

}  // namespace message

using Message = std::variant<message::Stroke, message::Mouse, message::Paste, message::KeyboardMode,
                             message::FocusLost, message::FocusGained, message::Answer>;

class Decoder {
public:
    // Returns the messages that these bytes complete. A sequence may be split between calls, and one that is
    // not understood is dropped.
    std::vector<Message> feed(std::string_view bytes);

    // Call when nothing has come for a moment. The Escape key sends the byte that also starts a sequence, and
    // only the silence after it tells the two apart.
    std::vector<Message> flush_escape();

private:
    enum class State { ground, escape, sequence, console_key, paste };

    void take(char byte);
    void take_text(char byte);
    void take_pasted(char byte);
    void end_sequence(char last);

    State state_ = State::ground;
    std::string pending_;  // The character, the parameters or the paste so far.
    bool has_alt_ = false;
    std::vector<Message> messages_;
};

}  // namespace mote
