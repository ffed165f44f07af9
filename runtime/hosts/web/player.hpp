// The console as a page sees it. All that needs no browser is here, and the rest is in page/.
#pragma once

#include "runtime/session/bundle_carts.hpp"
#include "runtime/session/driver.hpp"
#include "runtime/session/keys.hpp"
#include "runtime/session/pacer.hpp"

namespace mote {

class Player {
public:
    // A game with no id keeps its cstore saves by `address`, which is the page's. `saves` must outlive this.
    Player(Bundle bundle, const Settings& settings, SaveStore& saves, const std::string& address);

    // Runs a frame with the keys and input below.
    void step();
    // The oldest effect that the page has not carried out, or null. It lasts until the next call.
    const Event* take_effect();

    std::span<const uint8_t> pixels();  // Red, green, blue and alpha.
    const Console& console() const { return driver_.console(); }
    SaveWriter& saves() { return *driver_.saves(); }

    Keys keys;
    Input input;
    Pacer pacer{{}};

private:
    BundleCarts carts_;
    SaveReader save_reader_;
    ComposedStorage storage_{carts_, save_reader_, empty_storage()};
    Driver driver_;
    Driver::Effects effects_;
    size_t effects_taken_ = 0;
    std::array<uint8_t, 4 * sizeof(Picture)> pixels_{};
};

}  // namespace mote
