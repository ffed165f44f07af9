// A console's snapshots as plain bytes, for a front end's saved states, rewind and run-ahead.
#pragma once

#include <span>
#include <vector>

#include "runtime/replay/state_bytes.hpp"
#include "runtime/session/driver.hpp"

namespace mote {

// Saves and restores the states of one console. A state holds addresses, so each carries a random signature,
// and only the object that wrote it will restore it.
class States {
public:
    // `driver` must outlive it.
    explicit States(Driver& driver);

    // The size of the buffer that a state needs. Front ends allocate their rewind buffers once, so it is
    // generous, and stays the same unless a cart outgrows it.
    size_t size();

    // False if the buffer is too small. What the state does not need of it is left untouched.
    bool save(std::span<std::byte> state);

    // Returns false, and changes nothing, if the state is damaged or another object wrote it.
    bool restore(std::span<const std::byte> state);

private:
    // A state has three parts: the ConsoleState, and the two arrays of the Lua heap's snapshot.
    static constexpr size_t part_count = 3;

    struct Header {
        struct Part {
            uint64_t size;
            uint64_t checksum;
        };

        uint64_t signature;
        std::array<Part, part_count> parts{};
    };

    // The parts last until the next call.
    std::array<std::span<const std::byte>, part_count> take_snapshot();

    Driver& driver_;
    uint64_t signature_;
    size_t size_;
    Console::Snapshot snapshot_;
    std::string state_bytes_;
    KnownCarts carts_;
};

}  // namespace mote
