// The C++ half of the web player: a console with its game, saves and input. All that needs a browser is
// JavaScript, in page/, which reaches this class through exports.cpp.
#pragma once

#include "runtime/hosts/web/menu_pointer.hpp"
#include "runtime/session/bundle_carts.hpp"
#include "runtime/session/driver.hpp"
#include "runtime/session/keys.hpp"
#include "runtime/session/pacer.hpp"

namespace mote {

class Player {
public:
    // A game with no id is identified, for its cstore saves, by `address`, the page's URL. `saves` must
    // outlive the player.
    Player(Bundle bundle, const Settings& settings, SaveStore& saves, const std::string& address);

    // Runs a frame with the keys and input below.
    void step();
    // Whether O or X was pressed in the last step, in a game that is over. The step itself does not act on
    // that, so that the same input gives the same play as on every other host.
    bool is_asked_to_play_again() const { return is_asked_to_play_again_; }
    // Starts the game's first cart in the next step, with the saves made so far.
    void play_again();
    // The next effect of the last step or load, or null when all have been taken. It is valid until the next
    // step.
    const Event* take_effect();

    // These take and give a state's plain form. They throw StateError, and then nothing has changed.
    std::string save_state() { return driver_.save_state(); }
    void load_state(std::string_view state);
    std::span<const uint8_t> pixels_of_state(std::string_view state);

    std::span<const uint8_t> pixels();  // Red, green, blue and alpha.
    const Cart& game() const { return *carts_.first_cart(); }
    const Console& console() const { return driver_.console(); }
    SaveWriter& saves() { return *driver_.saves(); }

    Keys keys;
    Input input;
    Pacer pacer{{}};

private:
    void note_wish_to_play_again(const Input& now);
    std::span<const uint8_t> pixels_of(const Picture& picture);

    BundleCarts carts_;
    SaveReader save_reader_;
    ComposedStorage storage_{carts_, save_reader_, empty_storage()};
    Driver driver_;
    Driver::Effects effects_;
    size_t effects_taken_ = 0;
    MenuPointer menu_pointer_;
    bool is_asked_to_play_again_ = false;
    int rest_left_ = 0;  // The frames for which O and X must still be up, before they can play again.
    std::array<uint8_t, 4 * sizeof(Picture)> pixels_{};
};

}  // namespace mote
