// A console's snapshots as bytes, for a front end that promises to give them back to the same instance of the
// core. They hold addresses and are trusted, so each starts with a random number that only its writer knows.
#pragma once

#include <span>
#include <string_view>

#include "runtime/replay/state_bytes.hpp"
#include "runtime/session/driver.hpp"

namespace mote {

class Snapshots {
public:
    // `driver` must outlive it.
    Snapshots(Driver& driver, uint64_t signature) : driver_(driver), signature_(signature) {}

    // False if the buffer is too small. What the snapshot does not need of it is left untouched.
    bool save(std::span<char> buffer);

    // Returns false, and changes nothing, unless this object wrote the bytes.
    bool restore(std::string_view bytes);

private:
    // The ConsoleState follows it, and then the two arrays of the Lua heap's snapshot.
    struct Header {
        uint64_t signature;
        size_t state_size;
        size_t used_size;
        size_t heap_size;

        size_t whole_size() const { return sizeof(Header) + state_size + used_size + heap_size; }
    };

    Driver& driver_;
    uint64_t signature_;
    Console::Snapshot snapshot_;
    KnownCarts carts_;
};

}  // namespace mote
