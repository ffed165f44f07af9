// Code that runs in a console: any text at all, and calls with any arguments over any memory.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "api/api.hpp"
#include "runtime/cart/read.hpp"
#include "runtime/replay/state_checks.hpp"
#include "tests/fuzz/input_bytes.hpp"
#include "tests/fuzz/targets.hpp"

namespace mote::fuzz {
namespace {

constexpr std::string_view assets = R"(
== sprite a tags=b ticks=2,3 ==
12 34
.5 6.
== map b a=a ==
a.a
.aa
== map a over=b ==
.
== objects b ==
class=a x=1 y=2 a=b b=1
== sound a ==
c4 e4 g4
)";

// ASan is slow to hand out a new heap, so one console loads every cart.
Console& console_with(const std::shared_ptr<const Cart>& cart) {
    struct Slot : Storage {
        std::shared_ptr<const Cart> held;
        std::shared_ptr<const Cart> find_cart(const Cart&, const std::string& name) override {
            return name == "slot" ? held : nullptr;
        }
    };
    static Slot slot;
    static Console console(mote::builtins(), slot, cart_with_code(Dialect::pico8, "load'slot'"));
    static std::optional<Console::Snapshot> start;
    if (!start) console.save(start.emplace());
    slot.held = cart;
    console.restore(*start);
    while (console.state().running.cart != cart) {
        require(console.frame() < 3, "the cart is loaded");
        console.step();
    }
    return console;
}

// Plays a few frames, and the last ones a second time from a snapshot.
void play(const std::shared_ptr<const Cart>& cart, Input held) {
    constexpr int frames = 3;
    Console& console = console_with(cart);
    const auto run = [&] {
        for (int i = 0; i < frames; ++i) console.step(held);
        return std::tuple(console.picture(), std::vector(console.samples().begin(), console.samples().end()),
                          console.events());
    };
    console.step();
    static Console::Snapshot snapshot;
    console.save(snapshot);
    const auto first = run();
    console.restore(snapshot);
    require(run() == first, "a snapshot plays as it did before");
    check_state(console.state());  // It may refuse nothing that a cart can bring about.
}

std::string string_literal(std::string_view text) {
    std::string literal = "'";
    for (const char c : text) literal += fmt::format("\\x{:02x}", static_cast<uint8_t>(c));
    return literal + "'";
}

std::string argument(Bytes& bytes) {
    constexpr std::array specials{"nil",      "true", "false", "0x8000", "0x7fff.ffff", "-1",
                                  "0x0.0001", "127",  "128",   "'a'",    "'b'",         "{}",
                                  "list",     "last", "_ENV",  "long",   "fail",        "flip",
                                  "yield",    "odd",  "co",    "...",    "0x5f00",      "0x808"};
    switch (bytes.number(1) % 6) {
        case 0: return bytes.one_of(specials);
        case 1: return fmt::format("{}", static_cast<int8_t>(bytes.number(1)));
        case 2: return fmt::format("{}", bytes.number(1));
        case 3: return fmt::format("0x{:x}", bytes.number(2));
        case 4: {
            const uint32_t raw = bytes.number(4);
            return fmt::format("0x{:x}.{:04x}", raw >> 16, raw & 0xffff);
        }
        default: return string_literal(bytes.take(bytes.number(1) % 32));
    }
}

std::string statement(Bytes& bytes, const std::vector<const Builtin*>& callable) {
    // The draw and hardware registers, the font, music, the first and last sounds, the map and the sheet.
    constexpr std::array regions{0x5f00, 0x5f00, 0x5f00, 0x5600, 0x3100, 0x3200, 0x4200, 0x2000, 0};
    if (bytes.number(1) % 4 == 0) {
        const int region = bytes.one_of(regions);
        const uint32_t address = region + bytes.number(1) % (region == 0x5f00 ? 128 : 256);
        return fmt::format("poke({}, ord({}, 1, 16))\n", address,
                           string_literal(bytes.take(bytes.number(1) % 17)));
    }
    const std::string_view name = callable[bytes.number(2) % callable.size()]->name;
    std::string arguments;
    for (uint32_t count = bytes.number(1) % 12; count > 0; --count)
        arguments += argument(bytes) + (count > 1 ? "," : "");
    return fmt::format("try(function(...) last = {}({}) end)\n", name, arguments);
}

constexpr std::string_view prelude = R"(
local list, long, last = {1, 'a', {}, 4.5, x = 1}, 'long '
for i = 1, 8 do long ..= long end
local function try(f) coresume(cocreate(f), unpack(list)) end
local function fail() return nil + 1 end
local co = cocreate(function() while true do yield(list) end end)
local odd = setmetatable({}, {__index = list, __tostring = flip, __len = rnd, __eq = fail, __call = print})
)";

}  // namespace

std::shared_ptr<const Cart> cart_with_code(Dialect dialect, std::string_view code) {
    const std::string text = dialect == Dialect::mote
                                 ? fmt::format("mote cart 1\n{}== code ==\n{}\n", assets, code)
                                 : fmt::format("pico-8 cartridge\nversion 43\n__lua__\n{}\n", code);
    return std::make_shared<const Cart>(
        read_cart("fuzz", text, [](const std::string&) { return std::nullopt; }));
}

void lua(std::string_view bytes) {
    // Past the reader, so that the compiler meets every byte.
    static const Cart empty = *cart_with_code(Dialect::mote, "x = 1");
    Cart cart = empty;
    cart.source.text = bytes;
    play(std::make_shared<const Cart>(std::move(cart)), {});
}

void builtins(std::string_view text) {
    Bytes bytes(text);
    const Dialect dialect = bytes.number(1) % 2 == 0 ? Dialect::pico8 : Dialect::mote;
    Input held;
    held.held.pads[0] = bytes.number(1);

    std::vector<const Builtin*> callable =
        dialect == Dialect::mote ? mote::builtins().mote : mote::builtins().pico8;
    std::erase_if(callable, [](const Builtin* builtin) { return builtin->doc.empty() || builtin->number; });
    std::string code(prelude);
    for (int count = 0; count < 40 && !bytes.empty(); ++count) code += statement(bytes, callable);
    play(cart_with_code(dialect, code + "function _draw() end"), held);
}

}  // namespace mote::fuzz
