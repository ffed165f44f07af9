// What a front end gets for its saved states, rewind and run-ahead.
//
// It cannot say that a state is for rewind, so it gets the plain form of a state file, in a buffer whose size
// never changes. The buffer ends with a random number, by which the core knows a state of its own run: only
// those take the saves back. The bytes between are left untouched, so a state costs only what is in use.
#pragma once

#include "runtime/hosts/libretro/snapshots.hpp"

namespace mote {

class States {
public:
    // `driver` and `carts` must outlive it.
    States(Driver& driver, CartSource& carts);

    size_t size() const { return size_; }

    // Both throw StateError. With `stays_here`, the front end has promised that only this instance of the
    // core will load the state, so it may be a snapshot.
    void save(std::span<char> buffer, bool stays_here);
    // It also takes a state file. If it throws, nothing has changed.
    void load(std::string_view bytes);
    // Starts the game again, with the saves that are stored and not those of an old state.
    void reset();

private:
    void load_from_elsewhere(std::shared_ptr<const SavedState> state);

    Driver& driver_;
    CartSource& carts_;
    Snapshots snapshots_;
    std::string first_state_;
    size_t size_;
    uint64_t run_;
    std::optional<Console::Snapshot> start_;  // Until a state from elsewhere is loaded.
};

}  // namespace mote
