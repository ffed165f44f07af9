// Saved data, cart data, and going from one cart to another.
#include <fmt/format.h>

#include <algorithm>

#include "api/families.hpp"
#include "runtime/cart/p8scii.hpp"
#include "runtime/base/text.hpp"
#include "runtime/console/saves.hpp"

namespace mote {
namespace {

constexpr int disk_cycles = 16384;  // For looking at files, which takes the host far longer than a call.
constexpr size_t most_cartdata_ids = 4;
constexpr size_t most_saves = 256;  // Of cartdata and cstore, by all the carts that one console runs.
constexpr size_t most_breadcrumbs = 64;

void check_room_for_saves(const System& system) {
    if (system.saves.size() > most_saves)
        throw ScriptError(fmt::format("too many saves have been written: the limit is {}", most_saves));
}

bool cartdata(Call& call, System& system, Value name) {
    const std::string id = name_argument(name);
    if (id.empty() || id.size() > 64 ||
        lower_case(id).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") != std::string::npos) {
        throw ScriptError("a cartdata id must be 1 to 64 characters from a-z, 0-9, _ and -");
    }
    if (auto& used = system.cartdata_ids; std::ranges::find(used, id) == used.end()) {
        if (used.size() == most_cartdata_ids) throw ScriptError("too many cartdata ids: the limit is 4");
        used.push_back(id);
    }
    check_room_for_saves(system);
    call.charge(disk_cycles);
    return open_cartdata(system, id);
}

// The address of a slot, if there is such a slot.
std::optional<int> slot_address(const System& system, int slot, std::string_view caller) {
    if (system.cartdata_id.empty()) throw ScriptError(fmt::format("{} called before cartdata()", caller));
    return slot >= 0 && slot < 64 ? std::optional(at::cartdata + 4 * slot) : std::nullopt;
}

Fixed dget(System& system, int slot) {
    const auto address = slot_address(system, slot, "dget");
    return address ? Fixed::bits(system.machine.memory.get32(*address)) : Fixed{};
}

void dset(System& system, int slot, Fixed value) {
    if (const auto address = slot_address(system, slot, "dset"))
        system.machine.memory.set32(*address, value.raw);
}

std::shared_ptr<const Cart> find_cart(Call& call, System& system, const std::string& name) {
    call.charge(disk_cycles);
    return system.storage->find_cart(*system.cart, name);
}

void warn_missing(System& system, const std::string& name) {
    system.warn_once(fmt::format("could not find the cart {}", quote(name)));
}

// The cart that reload or cstore means: the one named, or else the running one. It need not exist.
SaveId target_of(Call& call, System& system, const std::string& name) {
    auto cart = name.empty() ? system.cart : find_cart(call, system, name);
    return cart ? cstore_id(system, std::move(cart)) : cstore_id_of_missing(system, name);
}

int reload(Call& call, System& system, int to, int from, std::optional<int> length, Value file) {
    const std::string name = readable(name_argument(file));
    const SaveId target = target_of(call, system, name);
    const Rom rom = name.empty() ? system.rom : stored_rom(system, target);
    if (!target.cart && rom == blank_rom()) {
        warn_missing(system, name);
        return 0;
    }
    const int count = std::max(length.value_or(rom_size), 0);
    for (int i = 0; i < count; ++i) {
        const int offset = (from + i) & 0xffff;
        system.machine.memory.poke(to + i, offset < rom_size ? rom[offset] : 0);
    }
    call.charge(32 + count);
    return count;
}

int cstore(Call& call, System& system, int to, int from, std::optional<int> length, Value file) {
    const std::string name = readable(name_argument(file));
    const SaveId target = target_of(call, system, name);
    check_room_for_saves(system);
    to &= 0xffff;
    const int count = std::clamp(length.value_or(rom_size), 0, std::max(rom_size - to, 0));
    std::string bytes;
    for (int i = 0; i < count; ++i) bytes += static_cast<char>(system.machine.memory.peek(from + i));
    store_in_save(system, target, to, bytes);
    if (name.empty()) system.rom = stored_rom(system, target);
    call.charge(disk_cycles + 4 * count);
    return count;
}

void switch_to(Call& call, System& system, std::shared_ptr<const Cart> cart, Value parameter,
               std::string_view usual_parameter) {
    std::string spare;
    system.next = Launch{.cart = std::move(cart),
                         .parameter = std::string(as_text(parameter, spare).value_or(usual_parameter)),
                         .keeps_screen = true};
    call.suspend();
}

Results load(Call& call, System& system, Value file, Value breadcrumb, Value parameter) {
    const std::string name = readable(name_argument(file));
    const auto cart = find_cart(call, system, name);
    system.load_outcome = cart ? 1 : -1;
    if (!cart) {
        warn_missing(system, name);
        return call.results(false, "could not find cart");
    }
    if (const std::string label = name_argument(breadcrumb); !label.empty()) {
        if (system.trail.size() == most_breadcrumbs) system.trail.erase(system.trail.begin());
        system.trail.push_back({system.cart, system.parameter, label});
    }
    switch_to(call, system, cart, parameter, "");
    return call.results(true);
}

void run(Call& call, System& system, Value parameter) {
    switch_to(call, system, system.cart, parameter, system.parameter);
}

Table ls(Call& call, System& system, Value folder) {
    call.charge(disk_cycles);
    const Table names = call.table();
    for (int index = 0; const std::string& name :
                        system.storage->list_carts(*system.cart, readable(name_argument(folder)))) {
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
     .doc = "Copy memory over a cart's data. It is kept in the save folder; the cart's file does not change.",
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

Family carts_family() {
    return {.title = "Saves and carts", .builtins = carts, .notes = cart_notes};
}

}  // namespace mote
