#include "runtime/session/save_finder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/file_error.hpp"
#include "runtime/base/file_names.hpp"
#include "runtime/base/hash.hpp"
#include "runtime/base/text.hpp"
#include "runtime/base/words.hpp"
#include "runtime/cart/cart_hash.hpp"
#include "runtime/replay/save_migration.hpp"

namespace mote {
namespace {

constexpr std::string_view cstore_extension = ".cstore";
constexpr std::string_view owner_line_start = "\nowner ";

// The owner's line, with the line break before it. Empty if the text has none.
std::string_view owner_line_in(std::string_view text) {
    text.remove_prefix(std::min(text.find(owner_line_start), text.size()));
    return text.substr(0, text.find('\n', 1));
}

}  // namespace

// The game and cart that a cstore save belongs to. If the game has an id, the paths are relative to its
// folder; otherwise they are absolute.
struct SaveFinder::Owner {
    std::string id;
    std::string cart;   // The cart that was stored into.
    std::string first;  // The cart that the game was started with.
    std::string data;   // A hash of the cart's data; empty if the cart has no file.

    // The start of the file's name, which stays the same when the game moves. A search for a moved save reads
    // only the files that have it.
    std::string file_prefix() const {
        return fmt::format("{}{}-", SaveId::cstore_prefix, safe_file_name(id.empty() ? stem_of(cart) : id));
    }

    std::string file() const {
        return fmt::format("{}{:016x}{}", file_prefix(), hash_of(id + "\n" + cart), cstore_extension);
    }

    std::string line() const {
        return fmt::format("{}id={} cart={} first={} data={}", owner_line_start, words::escape(id),
                           words::escape(cart), words::escape(first), data);
    }

    static std::optional<Owner> of_file(std::string_view text) try {
        std::string_view line = owner_line_in(text);
        if (words::take_word(line).empty()) return std::nullopt;
        Owner owner;
        for (std::string* field : {&owner.id, &owner.cart, &owner.first, &owner.data}) {
            std::string_view word = words::take_word(line);
            words::take_until(word, "=");
            *field = words::unescape(word);
        }
        return owner;
    } catch (const std::invalid_argument&) {
        return std::nullopt;
    }
};

std::string SaveFinder::home_of(const SaveId& id) {
    return carts_.real_folder(folder_of(id.game->path));
}

SaveFinder::Owner SaveFinder::owner_of(const SaveId& id, const std::string& game_id) {
    const std::string home = game_id.empty() ? home_of(id) : "";
    return {game_id, normal_path(home + id.cart_path()), home + without_folder(id.game->path),
            id.cart ? fmt::format("{:016x}", hash_of_data(*id.cart)) : ""};
}

std::string SaveFinder::file_of(const SaveId& id) {
    if (id.is_cstore()) return owner_of(id, id.game->id).file();
    // The name may have come from a state, and not through the checks of the cartdata call.
    if (!is_cartdata_name(id.name)) throw FileError(quote(id.name), "this is not the name of a save");
    return id.name;
}

std::string SaveFinder::file_text(const SaveId& id, const Save& save) {
    std::string text = to_text(id, save);
    if (id.is_cstore()) text.insert(text.find('\n'), owner_of(id, id.game->id).line());
    return text;
}

std::optional<FoundSave> SaveFinder::find(const SaveId& id) {
    using Origin = FoundSave::Origin;
    const std::string file = file_of(id);
    if (const auto text = store_.read(file)) return FoundSave{Origin::own_file, file, *text};
    if (!id.is_cstore()) return std::nullopt;

    if (!id.game->id.empty()) {
        if (auto renamed = find_moved(id, id.game->id)) return renamed;
        const std::string earlier = owner_of(id, "").file();
        if (const auto text = store_.read(earlier)) return FoundSave{Origin::before_id, earlier, *text};
    }
    if (auto moved = find_moved(id, "")) return moved;
    return find_whole_cstore(id);
}

bool SaveFinder::exists(const std::string& real_path) {
    return std::ranges::count(carts_.files_in(folder_of(real_path)), without_folder(real_path)) > 0;
}

bool SaveFinder::has_moved_here(const Owner& old, const SaveId& id) {
    const Owner now = owner_of(id, old.id);
    // A game with an id keeps its saves in any folder, so only a renamed first cart needs finding. The other
    // carts are named by the code, and so keep their names.
    if (!old.id.empty())
        return id.is_of_first_cart() && old.cart == old.first && !exists(home_of(id) + old.cart);

    if (without_folder(old.cart) != without_folder(now.cart) || old.data != now.data) return false;
    if (id.cart) return !exists(old.cart);
    // The cart has no file to look for, so check whether the game's first cart has moved here.
    return !exists(old.first) && exists(home_of(id) + without_folder(old.first));
}

std::optional<FoundSave> SaveFinder::find_moved(const SaveId& id, const std::string& game_id) {
    const std::string prefix = owner_of(id, game_id).file_prefix();
    for (const std::string& file : store_.list(std::string(SaveId::cstore_prefix))) {
        if (!file.starts_with(prefix) || !file.ends_with(cstore_extension)) continue;
        const std::string text = store_.read(file).value_or("");
        const auto old = Owner::of_file(text);
        if (old && old->id == game_id && has_moved_here(*old, id))
            return FoundSave{FoundSave::Origin::moved, file, text};
    }
    return std::nullopt;
}

// The first format kept a separate save for each cart that a game was started with. The save for the present
// first cart is tried before the others.
std::optional<FoundSave> SaveFinder::find_whole_cstore(const SaveId& id) {
    std::vector<std::string> files = store_.list("carts/");
    const std::string own = whole_cstore_name(id, id.game->path);
    std::vector<std::string> candidates{own};
    // Unrelated games may each have a blank cart of the same name, whose hash is the same too. So for a blank
    // cart, only saves made by carts in this game's folder count.
    const bool is_blank = !id.cart || id.cart->rom == blank_rom();
    for (const std::string& file : files) {
        if (without_folder(file) != without_folder(own)) continue;
        const auto is_its_game = [&](const std::string& cart) { return whole_cstore_name(id, cart) == file; };
        if (!is_blank || std::ranges::any_of(carts_.files_in(home_of(id)), is_its_game))
            candidates.push_back(file);
    }
    for (const std::string& file : candidates) {
        if (std::ranges::binary_search(files, file + std::string(migrated_mark))) continue;
        if (const auto text = migrate_whole_cstore(id, store_.read(file).value_or("")))
            return FoundSave{FoundSave::Origin::whole_cstore, file, *text};
    }
    return std::nullopt;
}

std::optional<std::string> SaveReader::read_save(const SaveId& id) {
    if (const auto known = texts_.find(id.name); known != texts_.end()) return known->second;
    auto found = finder_.find(id);
    if (!found) return texts_[id.name];
    // The owner line is removed, since this text goes into recordings, which must not reveal the game's path.
    const std::string_view owner = owner_line_in(found->text);
    return texts_[id.name] = owner.empty() ? found->text : replace_all(found->text, owner, "");
}

}  // namespace mote
