// The C++ half of the web player: a console with its game, saves and input. All that needs a browser is
// JavaScript, in page/, which reaches this class through exports.cpp.
#pragma once

#include "runtime/hosts/web/menu_pointer.hpp"
#include "runtime/session/bundle_carts.hpp"
#include "runtime/session/driver.hpp"
#include "runtime/session/keys.hpp"
#include "runtime/session/pacer.hpp"

namespace mote {

// The effect that tells of a failure which the console has had already, if it has had one.
Driver::Effects failure_effects(const Console& console);

class Player {
public:
    // What the page shows and plays in place of its own console, while it is online.
    struct View {
        Console* console;
        std::span<const int16_t> samples;
    };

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
    const Console& shown() const { return view_ ? *view_->console : console(); }
    std::span<const int16_t> samples() const { return view_ ? view_->samples : console().samples(); }
    SaveWriter& saves() { return *driver_.saves(); }

    // These are for an OnlinePlayer, which takes the place of `step`.
    Input take_input();
    void show(std::optional<View> view, Driver::Effects effects);
    Driver& driver() { return driver_; }
    Storage& own_files() { return own_files_; }
    void read_through(Storage& storage) { storage_ = {storage, storage, storage}; }

    Keys keys;
    Input input;
    Pacer pacer{{}};

private:
    void note_wish_to_play_again(const Input& now);
    std::span<const uint8_t> pixels_of(const Picture& picture);

    BundleCarts carts_;
    SaveReader save_reader_;
    ComposedStorage own_files_{carts_, save_reader_, empty_storage()};
    ComposedStorage storage_ = own_files_;
    Driver driver_;
    std::optional<View> view_;
    Driver::Effects effects_;
    size_t effects_taken_ = 0;
    MenuPointer menu_pointer_;
    bool is_asked_to_play_again_ = false;
    int rest_left_ = 0;  // The frames for which O and X must still be up, before they can play again.
    std::array<uint8_t, 4 * sizeof(Picture)> pixels_{};
};

}  // namespace mote
