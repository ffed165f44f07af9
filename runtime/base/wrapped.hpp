#pragma once

namespace mote {

// The place from 0 to `size` - 1 that `value` comes to if the ends are joined. Unlike %, it is never
// negative.
constexpr int wrapped(int value, int size) {
    return (value % size + size) % size;
}

}  // namespace mote
