#pragma once

#include <vector>

namespace mote {

// Checks the hash part of a table that has been read from a stranger's bytes. Lua follows and changes its
// chains with no test of its own, and would crash or loop for ever on ones that it could not have built.
class TableCheck {
public:
    // `table` is one of Lua's, whose links all lead to its own nodes. The time is linear in its size.
    bool is_sound(const void* table);

private:
    struct Place {
        bool is_led_to = false;
        int chain = -1;  // The node at which its chain starts.
        int depth = 0;
    };
    std::vector<Place> places_;  // Kept, to be used again.
};

}  // namespace mote
