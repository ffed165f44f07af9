#include "tools/export/gather.hpp"

#include <fmt/format.h>

#include <map>

#include "runtime/base/text.hpp"
#include "runtime/session/bundle_carts.hpp"
#include "runtime/session/disk/disk_storage.hpp"
#include "tools/check/game_files.hpp"

namespace mote {
namespace {

// A copy of a file's cart with all its paths made relative, so that a page does not reveal its author's
// folders.
std::shared_ptr<const Cart> for_page(const std::string& root, const std::string& path, const GameFile& file) {
    Cart cart = *file.cart;
    cart.path = path;
    if (!file.has_code) cart.source = {};
    for (Source::LineRange& lines : cart.source.line_ranges)
        lines.origin.file = path_from(root, lines.origin.file);
    return std::make_shared<const Cart>(std::move(cart));
}

// The game's modules, by the path at which the page will look for them. Several carts may share a module.
std::map<std::string, GameFile> modules_by_path(const GameFiles& game) {
    std::map<std::string, GameFile> modules;
    for (const GameModule& module : game.modules) {
        const std::string path = path_beside(path_from(game.root, module.owner->path), module.name);
        modules.try_emplace(path, module).first->second.is_sure |= module.is_sure;
    }
    return modules;
}

}  // namespace

Gathered gather(const std::string& cart_path, const std::string& root,
                const std::vector<std::string>& extra_files) {
    DiskStorage storage(cart_path, root, {});
    const auto first = load_cart(cart_path, root);
    const GameFiles game = find_game_files(first, storage, root, extra_files);
    if (game.mistake) throw CartError(*game.mistake);

    Gathered gathered;
    const auto take = [&](const std::map<std::string, GameFile>& files, auto& list) {
        for (const auto& [path, file] : files) {
            list.insert(file.cart == first ? list.begin() : list.end(), for_page(game.root, path, file));
            if (!file.is_sure) gathered.guessed.insert(path);
        }
    };
    take(game.carts, gathered.bundle.carts);
    take(modules_by_path(game), gathered.bundle.modules);
    gathered.warnings = warnings_of(game, "add what the page lacks with --with");
    return gathered;
}

std::string list_of(const Gathered& gathered) {
    std::string list;
    for (const auto* files : {&gathered.bundle.carts, &gathered.bundle.modules}) {
        for (const auto& file : *files) {
            list +=
                fmt::format("  {}{}{}\n", file->path, file->source.text.empty() ? " (data only)" : "",
                            gathered.guessed.contains(file->path) ? " (a computed name may need it)" : "");
            std::set<std::string> listed{lower_case(file->path)};
            for (const Source::LineRange& lines : file->source.line_ranges) {
                if (listed.insert(lower_case(lines.origin.file)).second)
                    list += fmt::format("    {} (included)\n", lines.origin.file);
            }
        }
    }
    return list;
}

}  // namespace mote
