// A console's snapshots as plain bytes, for a front end's saved states, rewind and run-ahead.
#pragma once

#include <span>
#include <vector>

#include "runtime/session/driver.hpp"

namespace mote {

// A state holds addresses, so it is signed, and goes back only through the object that wrote it.
class States {
public:
    // `driver` must outlive it.
    explicit States(Driver& driver);

    // Front ends allocate their rewind buffers once, so this is generous, and stays the same unless a cart
    // outgrows it.
    size_t size();

    // False if the buffer is too small.
    bool save(std::span<std::byte> state);

    // False, with nothing changed, if the state is foreign or damaged.
    bool restore(std::span<const std::byte> state);

private:
    struct Header {
        uint64_t signature;
        uint64_t length;  // Of what follows, as is the checksum.
        uint64_t checksum;
    };

    size_t write(std::span<std::byte> body);

    Driver& driver_;
    uint64_t signature_;
    size_t size_;
    Console::Snapshot snapshot_;
    std::vector<std::shared_ptr<const Cart>> carts_;  // A state names them by their place here.
};

}  // namespace mote
