// What a front end gets for its saved states, rewind, run-ahead and netplay.
//
// It cannot say that a state is for rewind, so it gets the plain form of a state file, in a buffer whose size
// never changes. The buffer's footer has a random number, by which the core knows a state of its own run:
// only those take the saves back. The bytes between are left untouched, so a state costs only what is in use.
//
// Nor does it say when netplay starts or ends, or who is the host. Netplay is on while the front end takes
// states for it, which it does before each frame. A core that is given such a state with another's number is
// a guest, and writes that number from then on.
#pragma once

#include <libretro.h>

#include "runtime/hosts/libretro/netplay_carts.hpp"
#include "runtime/hosts/libretro/snapshots.hpp"
#include "runtime/hosts/libretro/state_footer.hpp"

namespace mote {

class States {
public:
    // RetroArch guesses the others' buttons for up to 60 frames, and then waits for them.
    static constexpr int longest_rollback = 64;

    // All three must outlive it.
    States(Driver& driver, NetplayCarts& carts, NetplaySaves& saves);

    size_t size() const { return size_; }

    // Both throw StateError.
    void save(std::span<char> buffer, retro_savestate_context context);
    // It also takes a state file. If it throws, the game is as it was.
    void load(std::string_view bytes, retro_savestate_context context);
    // Starts the game again, with the saves that are stored and not those of an old state.
    void reset();

    void pass_frame();  // Call for each frame that is run.
    bool is_in_netplay() const { return netplay_.has_value(); }

private:
    struct Netplay {
        uint64_t hosts_signature;
        int frames_since_state = 0;
    };

    Netplay& keep_netplay_on();
    void load_for_netplay(std::string_view bytes);
    void reset_for_netplay();
    void load_from_elsewhere(SavedState state);
    void load_own_game(SavedState state);
    void start_again_if_shut_down();

    Driver& driver_;
    NetplayCarts& carts_;
    NetplaySaves& saves_;
    Snapshots snapshots_;
    std::shared_ptr<const Cart> own_cart_;  // In a guest's console, the first cart is the host's copy.
    std::string first_state_;
    size_t size_;
    uint64_t run_;
    std::optional<Console::Snapshot> start_;  // Until a state from elsewhere is loaded.
    std::optional<Netplay> netplay_;
};

}  // namespace mote
