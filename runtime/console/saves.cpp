#include "runtime/console/saves.hpp"

#include <algorithm>

namespace mote {
namespace {

// A frame has one event for each save, with all that the frame did to it.
void keep_and_announce(System& system, const SaveId& id, Save save) {
    const OpenSave& open = system.saves[id.name] = {id, std::make_shared<const Save>(std::move(save))};
    std::erase_if(system.events,
                  [&](const Event& event) { return event.is_save() && event.name == id.name; });
    system.events.push_back({.kind = id.is_cstore() ? Event::Kind::cstore : Event::Kind::cartdata,
                             .name = id.name,
                             .save = open});
}

Save current_save(System& system, const SaveId& id) {
    if (const auto open = system.saves.find(id.name); open != system.saves.end()) {
        const auto& [known, save] = open->second;
        return known.cart == id.cart ? *save : save->laid_over(id);  // A watched cart may have changed.
    }
    const auto text = system.storage->read_save(id);
    if (!text) return Save(id);

    // The host hears of a save that is only read, too. It may have to migrate it, or to keep a copy.
    const auto parsed = parse_save(id, *text);
    keep_and_announce(system, id, parsed ? parsed->save : Save(id));
    return *system.saves[id.name].save;
}

SaveId cartdata_id(const System& system) {
    return {.name = "cdata/" + system.cartdata_id + ".p8d.txt", .game = system.game};
}

}  // namespace

void store_in_save(System& system, const SaveId& id, int start, std::string_view bytes) {
    Save save = current_save(system, id);
    save.store(start, bytes);
    keep_and_announce(system, id, std::move(save));
}

bool open_cartdata(System& system, const std::string& id) {
    save_cartdata_if_changed(system);
    system.cartdata_id = id;
    const Save save = current_save(system, cartdata_id(system));
    std::ranges::copy(save.bytes, &system.machine.memory[at::cartdata]);
    std::ranges::copy(save.bytes, system.saved_cartdata.begin());
    return !save.is_empty();
}

void save_cartdata_if_changed(System& system) {
    const Memory& memory = system.machine.memory;
    auto& saved = system.saved_cartdata;
    if (system.cartdata_id.empty() || std::equal(saved.begin(), saved.end(), &memory[at::cartdata])) return;
    std::copy_n(&memory[at::cartdata], saved.size(), saved.begin());
    store_in_save(system, cartdata_id(system), 0, std::string(saved.begin(), saved.end()));
}

SaveId cstore_id(const System& system, std::shared_ptr<const Cart> cart) {
    const std::string path = system.path_in_game(*cart);
    const bool is_first = path == without_folder(system.game->path);
    return {std::string(SaveId::cstore_prefix) + (is_first ? "" : path), system.game, std::move(cart)};
}

SaveId cstore_id_of_missing(const System& system, std::string_view name) {
    const std::string start = name.starts_with('/') ? "." : folder_of(system.path_in_game(*system.cart));
    // The name leads no higher than the game's folder, or it could be that of another game's save.
    std::string path = normal_path(start + folder_of(name) + stem_of(name) + ".p8");
    while (path.starts_with("../")) path.erase(0, 3);
    return {std::string(SaveId::cstore_prefix) + path, system.game};
}

Rom stored_rom(System& system, const SaveId& id) {
    Rom rom;
    std::ranges::copy(current_save(system, id).bytes, rom.begin());
    return rom;
}

}  // namespace mote
