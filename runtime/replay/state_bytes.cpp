#include "runtime/replay/state_bytes.hpp"

#include <algorithm>
#include <utility>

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

// The number of known carts comes first, since the list may have grown by the time that the bytes are read.
std::string to_bytes(const ConsoleState& state, const KnownCarts& known) {
    FieldWriter archive;
    archive.number(known.size());
    for (const auto& cart : known) archive.know(cart);
    archive(state);
    return std::string(archive.bytes());
}

void from_bytes(std::string_view bytes, ConsoleState& state, const KnownCarts& known) {
    FieldReader archive(bytes);
    for (const auto& cart : std::span(known).first(archive.number(known.size()))) archive.know(cart);
    archive(state);
}

void write_portable(const ConsoleState& state, ByteWriter& out, ConvertPath convert) {
    FieldWriter archive;
    std::swap<ByteWriter>(archive, out);
    archive.convert_path = std::move(convert);
    archive(state.game.first_cart, state);
    std::swap<ByteWriter>(archive, out);
}

void read_portable(ByteReader& in, ConsoleState& state, ConvertPath convert,
                   const std::function<std::shared_ptr<const Cart>(const Cart&)>& choose_game) {
    FieldReader archive(in.rest);
    archive.convert_path = std::move(convert);
    std::shared_ptr<const Cart> game;
    archive(game);
    expect_data(game != nullptr, "there is no cart");
    if (auto chosen = choose_game(*game)) archive.shared.front().value = game = std::move(chosen);
    archive(state);
    expect_data(state.game.first_cart == game, "the game starts with two carts");
    in.rest = archive.rest;
}

}  // namespace mote
