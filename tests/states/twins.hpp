// Compares a play that is saved and loaded again and again with one that is never broken.
#pragma once

#include "runtime/replay/state_file.hpp"
#include "tests/support/running_cart.hpp"

namespace mote::test {

struct Twins {
    explicit Twins(const std::shared_ptr<const Cart>& cart)
        : whole(std::make_unique<RunningCart>(cart)), broken(std::make_unique<RunningCart>(cart)) {}

    // Before each frame, the broken play moves through a state into a new console that has another cart.
    void step(int frames, const std::string& held = "-") {
        for (int i = 0; i < frames; ++i) {
            CAPTURE(whole->console.frame());
            const std::string bytes = save_state(broken->console);
            REQUIRE((bytes == save_state(whole->console)));
            broken = std::make_unique<RunningCart>(p8(""));
            broken->storage.carts = whole->storage.carts;
            load_state(broken->console, read_state(bytes));
            REQUIRE((save_state(broken->console) == bytes));

            whole->step(1, held);
            broken->step(1, held);
            REQUIRE((broken->console.picture() == whole->console.picture()));
            REQUIRE(std::ranges::equal(broken->console.samples(), whole->console.samples()));
            REQUIRE((broken->console.events() == whole->console.events()));
        }
    }

    std::unique_ptr<RunningCart> whole;
    std::unique_ptr<RunningCart> broken;
};

}  // namespace mote::test
