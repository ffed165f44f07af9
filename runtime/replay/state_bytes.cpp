#include "runtime/replay/state_bytes.hpp"

#include <algorithm>

#include "runtime/base/byte_archive.hpp"
#include "runtime/replay/state_fields.hpp"

namespace mote {

void add_carts_of(const ConsoleState& state, KnownCarts& known) {
    const auto add = [&](const std::shared_ptr<const Cart>& cart) {
        if (cart && std::ranges::find(known, cart) == known.end()) known.push_back(cart);
    };
    add(state.game.first_cart);
    add(state.running.cart);
    if (state.game.next) add(state.game.next->cart);
    for (const auto& module : state.running.modules) add(module);
    for (const Launch& launch : state.game.trail) add(launch.cart);
    for (const auto& [name, open] : state.saves.open) add(open.id.cart);
}

// cereal numbers shared values from 1 as it meets them, and writes only the number of one that it has met.
std::string to_bytes(const ConsoleState& state, const KnownCarts& known) {
    ByteWriter archive;
    for (const auto& cart : known) archive.registerSharedPointer(cart);
    archive(state);
    return std::move(archive.bytes);
}

void read_state(std::string_view bytes, ConsoleState& state, const KnownCarts& known) {
    ByteReader archive(bytes);
    for (uint32_t number = 0; const auto& cart : known)
        archive.registerSharedPointer(++number, std::const_pointer_cast<Cart>(cart));
    archive(state);
}

}  // namespace mote
