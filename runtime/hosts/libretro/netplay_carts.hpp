// The carts of a game, given out so that the bytes of a state do not depend on the rollbacks before it.
//
// A state holds each object once, and loading one makes new objects of its carts. If the game then read such
// a cart again, the next state would hold it twice, and only on the side that had rolled back.
#pragma once

#include "runtime/console/console.hpp"
#include "runtime/replay/state_bytes.hpp"
#include "runtime/session/disk/disk_carts.hpp"

namespace mote {

class NetplayCarts : public DiskCarts {
public:
    using DiskCarts::DiskCarts;

    // From now on, a cart that this console holds is given as that object. Null ends that.
    void follow(const Console* console) { console_ = console; }

    std::shared_ptr<const Cart> find_cart(const Cart& from, const std::string& name) override {
        auto found = DiskCarts::find_cart(from, name);
        if (!found || console_ == nullptr) return found;
        const std::string path = console_->path_in_game(found->path);
        KnownCarts held;
        add_carts_of(console_->state(), held);
        for (const auto& cart : held) {
            if (console_->path_in_game(cart->path) == path && cart->source.text == found->source.text)
                return cart;
        }
        return found;
    }

private:
    const Console* console_ = nullptr;
};

}  // namespace mote
