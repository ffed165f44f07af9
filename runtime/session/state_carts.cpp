#include "runtime/session/state_carts.hpp"

#include <algorithm>

#include "runtime/base/text.hpp"
#include "runtime/console/cart_name.hpp"

namespace mote {
namespace {

bool is_same_path(std::string_view one, std::string_view other) {
    return lower_case(normal_path(one)) == lower_case(normal_path(other));
}

}  // namespace

void StateCarts::carry(const SavedState& state) {
    home_ = folder_of(state.console.game.first_cart->path);
    modules_ = state.console.running.modules;
    carts_ = state.carts();
    std::erase_if(carts_, [&](const auto& cart) { return std::ranges::count(modules_, cart) > 0; });
}

std::shared_ptr<const Cart> StateCarts::find_cart(const Cart& from, const std::string& name) {
    if (carts_.empty()) return others_.find_cart(from, name);

    // How well a cart answers to the name: by its folder, and then by its file. Less is better.
    using Fit = std::pair<size_t, int>;
    constexpr Fit no_fit{SIZE_MAX, 0};
    const CartName wanted(name);
    const auto folders = wanted.folders(from.path, root());
    const auto fit = [&](const std::shared_ptr<const Cart>& cart) {
        const auto rank = wanted.rank(without_folder(cart->path));
        for (size_t i = 0; rank && i < folders.size(); ++i) {
            if (is_same_path(folders[i], folder_of(cart->path))) return Fit{i, *rank};
        }
        return no_fit;
    };
    auto carried = std::ranges::min(carts_, {}, fit);
    if (fit(carried) == no_fit) return others_.find_cart(from, name);

    // Names match loosely, so the cart that is meant may be one that the state does not carry.
    try {
        auto other = others_.find_cart(from, name);
        return other && fit(other) < fit(carried) ? other : carried;
    } catch (const std::runtime_error&) {
        return carried;
    }
}

std::shared_ptr<const Cart> StateCarts::find_module(const Cart& from, const std::string& path) {
    for (const auto& module : modules_) {
        if (is_same_path(module->path, folder_of(from.path) + path)) return module;
    }
    return others_.find_module(from, path);
}

std::vector<std::string> StateCarts::list_carts(const Cart& from, const std::string& folder) {
    std::vector<std::string> names = others_.list_carts(from, folder);
    const std::string start = folder.starts_with('/') ? root() : folder_of(from.path);
    const std::string below = folder.substr(std::min(folder.find_first_not_of('/'), folder.size()));
    for (const auto& cart : carts_) {
        const std::string name = without_folder(cart->path);
        if (!is_same_path(start + below, folder_of(cart->path)) || !CartName(name).rank(name)) continue;
        if (std::ranges::count(names, name) > 0) continue;
        names.insert(std::ranges::find_if(names, [&](const std::string& each) { return each > name; }), name);
    }
    return names;
}

}  // namespace mote
