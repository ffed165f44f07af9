// Peers that lie. A host and a guest play a game that opens files, and an input gives edits to make to their
// datagrams on the way.
#include "runtime/session/bundle_carts.hpp"
#include "tests/fuzz/input_bytes.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/netplay/party.hpp"

namespace mote::fuzz {
namespace {

struct Lie {
    bool is_for_guest;
    uint32_t first;  // Of the datagrams that go that way.
    uint32_t count;
    uint32_t kind;
    uint32_t place;
    uint32_t operand;
};

Bundle game_that_opens_files() {
    Cart first = *cart_with_code(Dialect::mote, R"(poke(0x5f2d, 1)
function _update60()
  n = (n or 0) + 1
  if n == 4 then cartdata("a") dset(0, 1) end
  if n == 8 then import("a.png") ls() require("module") end
  if btnp(0, 1) then load("other.p8") end
end)");
    first.path = "game.cart";
    Cart other = *cart_with_code(Dialect::pico8, "function _draw() map() sfx(0) end"), module;
    other.path = "other.p8";
    module.path = "module.lua";
    return {{std::make_shared<const Cart>(first), std::make_shared<const Cart>(other)},
            {std::make_shared<const Cart>(module)},
            {{"a.png", std::make_shared<const SourcePicture>(SourcePicture{2, 1, {{}, {}}})}}};
}

// An update is a row of numbers of varying length, so most lies take one out and put in another.
void tell(const Lie& lie, std::string& datagram) {
    size_t start = 0;
    for (uint32_t i = lie.kind < 4 ? lie.place % 48 : 0; i > 0; --i) start = end_of_number(datagram, start);
    if (lie.kind >= 4) start = lie.place % (datagram.size() + 1);
    ByteWriter out;
    out.number(lie.kind % 2 == 0 ? lie.operand % 300
                                 : (uint64_t{1} << lie.operand % 64) - (lie.operand >> 8) % 3);
    if (lie.kind == 7) return datagram.resize(start);
    datagram.replace(start, lie.kind == 3 ? 0 : end_of_number(datagram, start) - start, out.bytes());
}

}  // namespace

void netplay(std::string_view text) {
    static BundleCarts carts(game_that_opens_files());
    ComposedStorage files(carts, empty_storage(), empty_storage());
    Bytes bytes(text);
    const uint32_t scene = bytes.number(1);
    std::vector<Lie> lies;
    while (!bytes.empty() && lies.size() < 8) {
        const uint32_t way = bytes.number(1);
        lies.push_back({way % 2 == 0, bytes.number(1), 1 + way / 16 * (way / 16), way / 2 % 8,
                        bytes.number(2), bytes.number(2)});
    }

    Party party(carts.first_cart(), files, 1 + scene % 2);
    party.host.live = {.held = {.mouse = {1, 2, 1}}, .moment = {.typed = "a"}};
    std::array<uint32_t, 2> sent{};
    party.network.tamper = [&](std::string& datagram, bool is_for_guest) {
        // A state has a checksum, and a target of its own, so its pieces are not counted.
        if (datagram.size() == Transport::longest_datagram && (!party.members.back().driver || scene < 128))
            return;
        const uint32_t index = sent[is_for_guest ? 1 : 0]++;
        for (const Lie& lie : lies) {
            if (lie.is_for_guest == is_for_guest && index - lie.first < lie.count) tell(lie, datagram);
        }
    };
    party
        .join({.delay = static_cast<int>(scene & 32)},
              {.code = Party::code, .only_watches = (scene & 2) != 0})
        .script = [](int64_t frame) {
        return Input{.held = {.pads = {frame == 30 ? uint8_t{1} : uint8_t{0}}}};
    };
    party.run(150);
    party.network.tamper = nullptr;
    require(!party.host.netplay->end(), "the host plays on");
    require(!lies.empty() || !party.members.back().netplay->end(), "an honest guest stays");
}

}  // namespace mote::fuzz
