// Saved data, cart data, and going from one cart to another.
#include <fmt/format.h>

#include <algorithm>

#include "api/families.hpp"
#include "runtime/base/text.hpp"
#include "runtime/cart/p8scii.hpp"
#include "runtime/console/cart_name.hpp"
#include "runtime/console/saves.hpp"

namespace mote {
namespace {

constexpr int disk_cycles = 16384;  // For looking at files, which takes the host far longer than a call.
constexpr size_t most_cartdata_ids = 4;
constexpr size_t most_saves = 256;  // Of cartdata and cstore, by all the carts that one console runs.
constexpr size_t most_breadcrumbs = 64;

void check_room_for_saves(const ConsoleContext& console) {
    if (console.saves.open.size() > most_saves)
        throw ScriptError(fmt::format("too many saves have been written: the limit is {}", most_saves));
}

bool cartdata(Call& call, ConsoleContext& console, Value name) {
    const std::string id = name_argument(name);
    if (!is_cartdata_id(id))
        throw ScriptError("a cartdata id must be 1 to 64 characters from a-z, 0-9, _ and -");
    if (auto& used = console.saves.cartdata_ids; std::ranges::find(used, id) == used.end()) {
        if (used.size() >= most_cartdata_ids) throw ScriptError("too many cartdata ids: the limit is 4");
        used.push_back(id);
    }
    check_room_for_saves(console);
    call.charge(disk_cycles);
    return open_cartdata(console, id);
}

// The address of the slot that the call's first argument gives, if there is such a slot.
std::optional<int> slot_address(const Call& call, const ConsoleContext& console, std::string_view caller) {
    require_cartdata(console, caller);
    require_number(call, 0, "savedata and loaddata take a key");
    const int slot = call[0].integer();
    const bool is_slot = slot >= 0 && slot < 64;
    if (console.is_mote_cart() && (!is_slot || call[0].is_nil()))
        call.refuse(0, fmt::format("a slot is 0 to 63, not {}; savedata holds more", text_of(call[0])));
    return is_slot ? std::optional(at::cartdata + 4 * slot) : std::nullopt;
}

Fixed dget(Call& call, ConsoleContext& console) {
    const auto address = slot_address(call, console, "dget");
    return address ? Fixed::bits(console.machine.memory.get32(*address)) : Fixed{};
}

void dset(Call& call, ConsoleContext& console, Value, Fixed value) {
    const auto address = slot_address(call, console, "dset");
    require_number(call, 1, "savedata keeps other values");
    if (address) console.machine.memory.set32(*address, value.raw);
}

std::shared_ptr<const Cart> find_cart(Call& call, ConsoleContext& console, const std::string& name) {
    call.charge(disk_cycles);
    return console.storage->find_cart(*console.running.cart, name);
}

void warn_missing(ConsoleContext& console, const std::string& name) {
    console.warn_once(fmt::format("could not find the cart {}", quote(name)));
}

// The cart that reload or cstore means: the one named, or else the running one. It need not exist.
SaveId target_of(Call& call, ConsoleContext& console, const std::string& name) {
    auto cart = name.empty() ? console.running.cart : find_cart(call, console, name);
    return cart ? cstore_id(console, std::move(cart)) : cstore_id_of_missing(console, name);
}

int reload(Call& call, ConsoleContext& console, int to, int from, std::optional<int> length, Value file) {
    const std::string name = readable(name_argument(file));
    const SaveId target = target_of(call, console, name);
    const Rom rom = name.empty() ? console.running.rom : stored_rom(console, target);
    if (!target.cart && rom == blank_rom()) {
        warn_missing(console, name);
        return 0;
    }
    const int count = std::max(length.value_or(rom_size), 0);
    for (int i = 0; i < count; ++i) {
        const int offset = (from + i) & 0xffff;
        console.machine.memory.poke(to + i, offset < rom_size ? rom[offset] : 0);
    }
    call.charge(32 + count);
    return count;
}

int cstore(Call& call, ConsoleContext& console, int to, int from, std::optional<int> length, Value file) {
    const std::string name = readable(name_argument(file));
    const SaveId target = target_of(call, console, name);
    check_room_for_saves(console);
    to &= 0xffff;
    const int count = std::clamp(length.value_or(rom_size), 0, std::max(rom_size - to, 0));
    std::string bytes;
    for (int i = 0; i < count; ++i) bytes += static_cast<char>(console.machine.memory.peek(from + i));
    store_in_save(console, target, to, bytes);
    if (name.empty() && count > 0) std::ranges::copy(bytes, console.running.rom.begin() + to);
    if (count > 0) {
        console.events.push_back(
            {.kind = Event::Kind::cart_data,
             .data = bytes,
             .path = target.cart ? console.path_in_game(*target.cart) : console.path_of_name(cart_file(name)),
             .address = to});
    }
    call.charge(disk_cycles + 4 * count);
    return count;
}

void switch_to(Call& call, ConsoleContext& console, std::shared_ptr<const Cart> cart, Value parameter,
               std::string_view usual_parameter) {
    std::string spare;
    console.game.next = Launch{.cart = std::move(cart),
                               .parameter = std::string(as_text(parameter, spare).value_or(usual_parameter)),
                               .keeps_screen = true};
    call.suspend();
}

Results load(Call& call, ConsoleContext& console, Value file, Value breadcrumb, Value parameter) {
    const std::string name = readable(name_argument(file));
    constexpr std::string_view id_characters = "abcdefghijklmnopqrstuvwxyz0123456789_-.";
    if (name.starts_with('#') && lower_case(name).find_first_not_of(id_characters, 1) != std::string::npos)
        throw ScriptError("a cart's id may hold only a-z, 0-9, _, - and .");
    const auto cart = find_cart(call, console, name);
    console.game.load_outcome = cart ? 1 : -1;
    if (!cart) {
        warn_missing(console, name);
        console.running.missing_cart =
            name.starts_with('#') ? name.substr(1) + ".p8.png" : cart_file(name);  // As a download is named.
        console.events.push_back({.kind = Event::Kind::missing_cart, .data = console.running.missing_cart});
        return call.results(false, "could not find cart");
    }
    if (const std::string label = name_argument(breadcrumb); !label.empty()) {
        if (console.game.trail.size() >= most_breadcrumbs)
            console.game.trail.erase(console.game.trail.begin());
        console.game.trail.push_back({console.running.cart, console.running.parameter, label});
    }
    switch_to(call, console, cart, parameter, "");
    return call.results(true);
}

void run(Call& call, ConsoleContext& console, Value parameter) {
    switch_to(call, console, console.running.cart, parameter, console.running.parameter);
}

Table ls(Call& call, ConsoleContext& console, Value folder) {
    call.charge(disk_cycles);
    const Table names = call.table();
    for (int index = 0; const std::string& name :
                        console.storage->list_carts(*console.running.cart, readable(name_argument(folder)))) {
        call.set(names, ++index, call.string(to_p8scii(name)));
    }
    return names;
}

constexpr Builtin carts[] = {
    {.name = "cartdata",
     .signature = "id",
     .doc = "Open 64 numbers that last between runs. Returns whether they had been saved before.",
     .call = from_lua<cartdata>},
    {.name = "dget", .signature = "index", .doc = "Read a saved number, 0 to 63.", .call = from_lua<dget>},
    {.name = "dset", .signature = "index, value", .doc = "Save a number, 0 to 63.", .call = from_lua<dset>},
    {.name = "reload",
     .signature = "[to], [from], [length], [file]",
     .doc = "Copy data from this cart, or another, into memory.",
     .call = from_lua<reload>},
    {.name = "cstore",
     .signature = "[to], [from], [length], [file]",
     .doc = "Copy memory over a cart's data. It is kept as a save; only with --write does the cart's file "
            "change.",
     .call = from_lua<cstore>},
    {.name = "load",
     .signature = "file, [breadcrumb], [parameter]",
     .doc = "Start another cart. The breadcrumb is a pause menu entry that leads back.",
     .call = from_lua<load>},
    {.name = "run", .signature = "[parameter]", .doc = "Start this cart again.", .call = from_lua<run>},
    {.name = "ls",
     .signature = "[folder]",
     .doc = "A list of the carts and folders beside this cart.",
     .call = from_lua<ls>},
    {.name = "dir", .signature = "[folder]", .doc = "The same as ls.", .call = from_lua<ls>},
};

constexpr std::string_view cart_notes = R"(
```lua
cartdata("my_game")
best = dget(0)                            -- 0 the first time
if score > best then dset(0, score) end
```
)";

}  // namespace

void require_cartdata(const ConsoleContext& console, std::string_view caller) {
    if (console.saves.cartdata_id.empty())
        throw ScriptError(fmt::format("{} called before cartdata()", caller));
}

Family carts_family() {
    return {.title = "Saves and carts", .builtins = carts, .notes = cart_notes};
}

}  // namespace mote
