// Guesses when keys are let go, for a terminal that does not say.
#pragma once

#include <map>
#include <vector>

#include "runtime/session/keys.hpp"

namespace mote {

// Such a terminal sends a held key once, then nothing for a quarter to two thirds of a second, and then again
// and again, until it is let go or any other key is pressed. So each key that arrives counts as held for a
// short time, which its repeats extend. Times here are in frames.
class Releases {
public:
    void strike(const KeyEvent& event);

    // Call once a frame, before the keys are read.
    std::vector<KeyEvent> next_frame();

    KeyBindings bindings = default_keys();

private:
    struct Hold {
        int64_t struck;  // The frame in which the key last arrived.
        int64_t until;
        bool is_repeating = false;
    };

    bool let_go_of_twins(Key key);
    void meet(Key key, Hold& hold, Key other_key, Hold& other) const;

    int64_t frame_ = 0;
    std::map<Key, Hold> holds_;
    std::vector<KeyEvent> due_;
    std::vector<KeyEvent> due_next_;
};

}  // namespace mote
