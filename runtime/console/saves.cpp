#include "runtime/console/saves.hpp"

#include <algorithm>

#include "runtime/base/file_names.hpp"
#include "runtime/base/hash.hpp"

namespace mote {
namespace {

constexpr size_t most_found_missing = 2048;  // A cart may ask for any number of names.

// Updates the open save, and reports it in an event. A frame has at most one event for each save, which holds
// its latest contents.
void keep_and_announce(ConsoleContext& console, const SaveId& id, Save save) {
    const OpenSave& open = console.saves.open[id.name] = {id, std::make_shared<const Save>(std::move(save))};
    std::erase_if(console.events,
                  [&](const Event& event) { return event.is_save() && event.name == id.name; });
    console.events.push_back({.kind = id.is_cstore() ? Event::Kind::cstore : Event::Kind::cartdata,
                              .name = id.name,
                              .save = open});
}

std::shared_ptr<const Save> current_save(ConsoleContext& console, const SaveId& id) {
    if (const auto open = console.saves.open.find(id.name); open != console.saves.open.end()) {
        const auto& [known, save] = open->second;
        // The cart may have been edited under --watch.
        return known.cart == id.cart ? save : std::make_shared<const Save>(save->laid_over(id));
    }
    auto& missing = console.saves.found_missing;
    const uint64_t hash = hash_of(id.name);
    if (std::ranges::count(missing, hash) > 0) return std::make_shared<const Save>(id);
    const auto text = console.storage->read_save(id);
    if (!text) {
        if (missing.size() < most_found_missing) missing.push_back(hash);
        return std::make_shared<const Save>(id);
    }

    // Even a save that is only read gets an event, since the host may have to migrate it or keep a copy of
    // it.
    const auto parsed = parse_save(id, *text);
    keep_and_announce(console, id, parsed ? parsed->save : Save(id));
    return console.saves.open[id.name].save;
}

SaveId cartdata_id(const ConsoleContext& console, std::string_view ending = SaveId::cartdata_ending) {
    return {.name = cartdata_name(console.saves.cartdata_id, ending), .game = console.game.first_cart};
}

}  // namespace

void store_in_save(ConsoleContext& console, const SaveId& id, int start, std::string_view bytes) {
    Save save = *current_save(console, id);
    save.store(start, bytes);
    keep_and_announce(console, id, std::move(save));
}

bool open_cartdata(ConsoleContext& console, const std::string& id) {
    // As in PICO-8, opening the same id again does not save what this frame has set.
    if (id != console.saves.cartdata_id) save_cartdata_if_changed(console);
    console.saves.cartdata_id = id;
    const auto save = current_save(console, cartdata_id(console));
    std::ranges::copy(save->bytes, &console.machine.memory[at::cartdata]);
    std::ranges::copy(save->bytes, console.saves.last_cartdata.begin());
    return !save->is_empty() || (console.is_mote_cart() && !saved_values(console)->is_empty());
}

void save_cartdata_if_changed(ConsoleContext& console) {
    const Memory& memory = console.machine.memory;
    auto& saved = console.saves.last_cartdata;
    if (console.saves.cartdata_id.empty() || std::equal(saved.begin(), saved.end(), &memory[at::cartdata]))
        return;
    std::copy_n(&memory[at::cartdata], saved.size(), saved.begin());
    store_in_save(console, cartdata_id(console), 0, std::string(saved.begin(), saved.end()));
}

std::shared_ptr<const Save> saved_values(ConsoleContext& console) {
    return current_save(console, cartdata_id(console, SaveId::values_ending));
}

void keep_values(ConsoleContext& console, Save values) {
    keep_and_announce(console, cartdata_id(console, SaveId::values_ending), std::move(values));
}

SaveId cstore_id(const ConsoleContext& console, std::shared_ptr<const Cart> cart) {
    const std::string path = console.path_in_game(*cart);
    const bool is_first = path == without_folder(console.game.first_cart->path);
    return {std::string(SaveId::cstore_prefix) + (is_first ? "" : path), console.game.first_cart,
            std::move(cart)};
}

SaveId cstore_id_of_missing(const ConsoleContext& console, std::string_view name) {
    const std::string start =
        name.starts_with('/') ? "." : folder_of(console.path_in_game(*console.running.cart));
    // The path must not lead above the game's folder, or it could name another game's save.
    std::string path = normal_path(start + folder_of(name) + stem_of(name) + ".p8");
    while (path.starts_with("../")) path.erase(0, 3);
    return {std::string(SaveId::cstore_prefix) + path, console.game.first_cart};
}

Rom stored_rom(ConsoleContext& console, const SaveId& id) {
    Rom rom;
    std::ranges::copy(current_save(console, id)->bytes, rom.begin());
    return rom;
}

}  // namespace mote
