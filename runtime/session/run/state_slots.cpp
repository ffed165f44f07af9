#include "runtime/session/run/state_slots.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "runtime/base/file_names.hpp"
#include "runtime/base/hash.hpp"
#include "runtime/cart/cart_hash.hpp"
#include "runtime/platform/files.hpp"
#include "runtime/platform/paths.hpp"
#include "runtime/session/disk/file_tree.hpp"
#include "runtime/session/run/open_state.hpp"

namespace mote {
namespace {

// A place that cannot be looked at is not known to be empty.
bool is_cart_gone(const std::string& place) {
    std::error_code error;
    return zip_holding(place) ? !is_game_file(place)
                              : !std::filesystem::exists(to_path(place), error) && !error;
}

}  // namespace

StateSlots::StateSlots(std::string save_folder, const Cart& game, CartSource& carts)
    : store_(std::move(save_folder)) {
    const std::string place =
        (game.id.empty() ? carts.real_folder(folder_of(game.path)) : "") + without_folder(game.path);
    const std::string prefix = "states/" + safe_file_name(stem_of(game.path)) + "-";
    folder_ = fmt::format("{}{:016x}/", prefix, hash_of(game.id + "\n" + place));
    if (!game.id.empty()) return;

    owner_ = fmt::format("{:016x} {}", hash_of(game), place);
    std::error_code error;
    if (std::filesystem::exists(to_path(store_.path_of(folder_)), error) || !is_game_file(place)) return;
    if (const auto old = folder_left_behind(prefix))
        std::filesystem::rename(to_path(store_.path_of(*old)), to_path(store_.path_of(folder_)), error);
    if (std::filesystem::exists(to_path(store_.path_of(folder_)), error))
        store_.write(folder_ + "owner", owner_);
}

// The folder of a cart with this name and contents that is no longer where it was.
std::optional<std::string> StateSlots::folder_left_behind(const std::string& prefix) {
    const std::string hash = owner_.substr(0, owner_.find(' ') + 1);
    for (const std::string& file : store_.list("states/")) {
        if (!file.starts_with(prefix) || without_folder(file) != "owner") continue;
        const std::string owner = store_.read(file).value_or("");
        if (owner.starts_with(hash) && is_cart_gone(owner.substr(hash.size()))) return folder_of(file);
    }
    return std::nullopt;
}

std::string StateSlots::path_of(const std::string& slot) const {
    return store_.path_of(folder_ + slot + ".state");
}

std::optional<std::chrono::seconds> StateSlots::age_of(const std::string& slot) const {
    std::error_code missing;
    const auto written = std::filesystem::last_write_time(to_path(path_of(slot)), missing);
    if (missing) return std::nullopt;
    return std::chrono::floor<std::chrono::seconds>(std::filesystem::file_time_type::clock::now() - written);
}

std::optional<std::string> StateSlots::read(const std::string& slot) const {
    return read_file_if_present(path_of(slot), state_file_size);
}

void StateSlots::write(const std::string& slot, const std::optional<std::string>& bytes) {
    if (!bytes) return store_.remove(folder_ + slot + ".state");
    store_.write(folder_ + slot + ".state", *bytes);
    if (!owner_.empty() && store_.read(folder_ + "owner") != owner_) store_.write(folder_ + "owner", owner_);
}

}  // namespace mote
