#include "tools/export/gather.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "runtime/base/text.hpp"
#include "runtime/session/bundle_carts.hpp"
#include "runtime/session/disk/disk_storage.hpp"

namespace mote {
namespace {

// A copy of a file's cart with all its paths made relative, so that an export does not reveal its author's
// folders.
std::shared_ptr<const Cart> for_bundle(const std::string& root, const std::string& path,
                                       const GameFile& file) {
    Cart cart = *file.cart;
    cart.path = path;
    if (!file.has_code) cart.source = {};
    for (Source::LineRange& lines : cart.source.line_ranges)
        lines.origin.file = path_from(root, lines.origin.file);
    return std::make_shared<const Cart>(std::move(cart));
}

// The game's modules, by the path at which it will look for them. Several carts may share a module.
std::map<std::string, GameFile> modules_by_path(const GameFiles& game) {
    std::map<std::string, GameFile> modules;
    for (const GameModule& module : game.modules)
        modules.try_emplace(path_beside(path_from(game.root, module.owner->path), module.name), module);
    return modules;
}

// Paths from the root, of the carts in the folders nearest to the game. The root may be a whole home folder.
std::set<std::string> carts_around(const Cart& first, const std::string& root, Storage& storage) {
    constexpr size_t most_folders = 200;
    std::vector<std::string> folders{folder_of(path_from(root, first.path))};
    if (!folders.front().empty()) folders.emplace_back();
    std::set<std::string> carts;
    for (size_t next = 0; next < std::min(folders.size(), most_folders); ++next) {
        const std::string folder = folders[next];
        for (const std::string& name : storage.list_carts(first, "/" + folder)) {
            if (!name.ends_with('/')) {
                carts.insert(folder + name);
            } else if (folder + name != folders.front()) {
                folders.push_back(folder + name);
            }
        }
    }
    return carts;
}

std::vector<Candidate> candidates_for(const GameFiles& named, const GameFiles& guessed,
                                      std::set<std::string> others) {
    std::vector<Candidate> candidates;
    const auto add = [&](const std::string& path, bool needs_code, bool is_suggested) {
        const auto taken = named.carts.find(path);
        if (taken == named.carts.end() ||
            (needs_code && !taken->second.has_code && !taken->second.cart->source.text.empty()))
            candidates.push_back({named.root + path, is_suggested});
    };
    // Otherwise a cart that is read for its data will come along, without its code, with the one that reads
    // it.
    const bool computes_other_names = std::ranges::any_of(
        named.doubts, [](const Doubt& doubt) { return doubt.is_computed && !doubt.may_be_any_cart; });
    for (const auto& [path, file] : guessed.carts) {
        const bool may_run = file.has_code && !file.cart->source.text.empty();
        if (may_run || computes_other_names) add(path, file.has_code, true);
        others.erase(path);
    }
    const auto named_modules = modules_by_path(named);
    for (const auto& [path, file] : modules_by_path(guessed)) {
        if (!named_modules.contains(path)) candidates.push_back({named.root + path, true});
    }
    for (const std::string& path : others) add(path, false, false);
    return candidates;
}

}  // namespace

Gathered gather(const std::string& cart_path, const std::string& given_root,
                const std::vector<std::string>& extra_files) {
    const std::string root = FileTree(cart_path).root_for(cart_path, given_root);
    DiskStorage storage(cart_path, root, {});
    const auto first = load_cart(cart_path, root);
    Gathered gathered{.files = find_named_files(first, storage, root, extra_files)};
    const GameFiles& game = gathered.files;
    if (game.mistake) throw CartError(*game.mistake);

    const auto take = [&](const std::map<std::string, GameFile>& files, auto& list) {
        for (const auto& [path, file] : files)
            list.insert(file.cart == first ? list.begin() : list.end(), for_bundle(game.root, path, file));
    };
    take(game.carts, gathered.bundle.carts);
    take(modules_by_path(game), gathered.bundle.modules);
    gathered.bundle.pictures = game.pictures;
    gathered.warnings = warnings_of(game, "name the files that it needs with --with");
    if (std::ranges::any_of(game.doubts, &Doubt::is_computed)) {
        const bool may_be_any = std::ranges::any_of(game.doubts, &Doubt::may_be_any_cart);
        gathered.candidates =
            candidates_for(game, find_game_files(first, storage, root, extra_files),
                           may_be_any ? carts_around(*first, game.root, storage) : std::set<std::string>());
    }
    return gathered;
}

std::string list_of(const Gathered& gathered) {
    std::string list;
    for (const auto* files : {&gathered.bundle.carts, &gathered.bundle.modules}) {
        for (const auto& file : *files) {
            const bool is_data = files == &gathered.bundle.carts && file->source.text.empty();
            list += fmt::format("  {}{}\n", file->path, is_data ? " (data only)" : "");
            std::set<std::string> listed{lower_case(file->path)};
            for (const Source::LineRange& lines : file->source.line_ranges) {
                if (listed.insert(lower_case(lines.origin.file)).second)
                    list += fmt::format("    {} (included)\n", lines.origin.file);
            }
        }
    }
    for (const auto& [path, picture] : gathered.bundle.pictures) list += fmt::format("  {}\n", path);
    return list;
}

}  // namespace mote
