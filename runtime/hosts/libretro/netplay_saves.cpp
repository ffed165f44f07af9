#include "runtime/hosts/libretro/netplay_saves.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace mote {
namespace {

constexpr size_t most_named_ids = 8;  // PICO-8 lets a cart use four.

// The ids that the code gives to cartdata as plain strings.
std::set<std::string> cartdata_ids_in(std::string_view code) {
    constexpr std::string_view call = "cartdata";
    constexpr size_t longest_argument = 80;
    std::set<std::string> ids;
    for (size_t start = code.find(call); start != code.npos && ids.size() < most_named_ids;
         start = code.find(call, start + 1)) {
        std::string_view rest = code.substr(start + call.size(), longest_argument);
        rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of("( \t\n")));
        if (!rest.starts_with('"') && !rest.starts_with('\'')) continue;
        const std::string_view id = rest.substr(1, rest.find(rest.front(), 1) - 1);
        if (is_cartdata_id(id)) ids.emplace(id);
    }
    return ids;
}

}  // namespace

NetplaySaves::NetplaySaves(const std::string& folder, CartSource& carts, Reporter report)
    : folder_(folder), finder_(folder_, carts), reader_(folder_, carts), report_(std::move(report)) {}

std::optional<std::string> NetplaySaves::read_own(const SaveId& id) {
    return store() != nullptr && !is_guest() ? reader_.read_save(id) : std::nullopt;
}

std::optional<std::string> NetplaySaves::read_save(const SaveId& id) {
    if (const auto known = shared_.find(id.name); known != shared_.end()) return known->second;
    const auto text = read_own(id);
    if (!text) return std::nullopt;
    if (!is_sharing_) return shared_[id.name] = *text;
    if (const std::string file = finder_.file_of(id); folder_.closed_files.insert(file).second)
        report_(
            fmt::format("netplay cannot share the save {}, so this game neither sees nor changes it", file));
    return std::nullopt;
}

void NetplaySaves::forget_saves() {
    reader_.forget_saves();
    if (!is_sharing_) shared_.clear();
}

void NetplaySaves::start_sharing(const ConsoleState& game) {
    const auto& first_cart = game.game.first_cart;
    read_save({std::string(SaveId::cstore_prefix), first_cart, first_cart});
    for (const std::string& id : cartdata_ids_in(game.whole_source().text)) {
        for (const auto ending : {SaveId::cartdata_ending, SaveId::values_ending})
            read_save({.name = cartdata_name(id, ending), .game = first_cart});
    }
    is_sharing_ = true;
}

void NetplaySaves::become_guest(Texts hosts) {
    shared_ = std::move(hosts);
    folder_.is_closed = true;
}

void NetplaySaves::use_own_again() {
    folder_.is_closed = false;
    folder_.closed_files.clear();
}

}  // namespace mote
