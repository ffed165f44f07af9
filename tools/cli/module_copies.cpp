#include "tools/cli/module_copies.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/cart/p8scii.hpp"
#include "runtime/console/cart_name.hpp"
#include "runtime/platform/files.hpp"
#include "runtime/session/disk/disk_storage.hpp"
#include "tools/cli/commands.hpp"

namespace mote {
namespace {

// Those of the cart that is about to be replaced, which an earlier conversion may have put there.
std::vector<GameModule> modules_of_old_cart(const std::string& path) {
    if (is_stream(path)) return {};
    try {
        DiskStorage storage(path, {}, {});
        return find_modules(load_cart(path), storage).modules;
    } catch (const std::runtime_error&) {
        return {};
    }
}

// With its includes pasted in.
std::string whole_text(const Cart& module) {
    const bool has_includes = module.source.line_ranges.size() > 1;
    return (has_includes ? to_utf8(module.source.text) : module.written_code) + "\n";
}

}  // namespace

std::vector<ModuleCopy> module_copies(const Cart& cart, const GameFiles& game, const std::string& output) {
    if (game.modules.empty()) return {};
    const std::vector<GameModule> old_modules = modules_of_old_cart(output);
    std::vector<ModuleCopy> copies;
    for (const GameModule& module : game.modules) {
        const std::string path = module.name.starts_with('/') ? module.name : folder_of(output) + module.name;
        if (module.owner.get() != &cart || is_same_file(path, module.cart->path)) continue;
        if (path_from(folder_of(output), path).starts_with("../")) {
            throw UsageError(fmt::format("{} requires {}, which would lie outside the folder of {}",
                                         cart.path, module.name, output));
        }

        const std::string text = whole_text(*module.cart);
        const auto old_text = read_file_if_present(path);
        if (old_text == text) continue;
        const auto is_there = [&](const GameModule& old) { return is_same_file(old.cart->path, path); };
        if (old_text && std::ranges::none_of(old_modules, is_there))
            throw FileError(path, "will not write over code; the cart requires a module of this name");
        copies.push_back({path, text});
    }
    return copies;
}

}  // namespace mote
