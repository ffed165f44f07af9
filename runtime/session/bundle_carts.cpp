#include "runtime/session/bundle_carts.hpp"

#include <set>
#include <tuple>

#include "runtime/base/text.hpp"
#include "runtime/console/cart_name.hpp"

namespace mote {
namespace {

// A folder's path in the form that is compared: in lower case, with a final slash unless it is the root.
std::string folder_key(const std::string& folder) {
    return lower_case(folder_of(path_beside("", folder + "./file")));
}

}  // namespace

std::string path_beside(std::string_view cart_path, std::string_view path) {
    return normal_path(
        std::string("./").append(path.starts_with('/') ? "" : folder_of(cart_path)).append(path));
}

std::shared_ptr<const Cart> BundleCarts::find_cart(const Cart& from, const std::string& name) {
    const CartName wanted(name);
    for (const std::string& folder : wanted.folders(from.path, "")) {
        const std::string key = folder_key(folder);
        std::shared_ptr<const Cart> best;
        int best_rank = 0;
        for (const auto& cart : bundle_.carts) {
            const std::string own_folder = folder_of(cart->path);
            if (lower_case(own_folder) != key) continue;
            const auto rank = wanted.rank(cart->path.substr(own_folder.size()));
            if (!rank || (best && std::tie(best_rank, best->path) < std::tie(*rank, cart->path))) continue;
            best = cart;
            best_rank = *rank;
        }
        if (best) return best;
    }
    return nullptr;
}

std::shared_ptr<const Cart> BundleCarts::find_module(const Cart& from, const std::string& path) {
    const std::string wanted = path_beside(from.path, path);
    std::shared_ptr<const Cart> found;
    for (const auto& module : bundle_.modules) {
        if (module->path == wanted) return module;
        if (lower_case(module->path) == lower_case(wanted)) found = module;
    }
    return found;
}

std::shared_ptr<const SourcePicture> BundleCarts::find_picture(const Cart& from, const std::string& path) {
    const std::string wanted = path_beside(from.path, path);
    if (const auto exact = bundle_.pictures.find(wanted); exact != bundle_.pictures.end())
        return exact->second;
    for (const auto& [name, picture] : bundle_.pictures) {
        if (lower_case(name) == lower_case(wanted)) return picture;
    }
    return nullptr;
}

std::vector<std::string> BundleCarts::list_carts(const Cart& from, const std::string& folder) {
    const std::string key = folder_key((folder.starts_with('/') ? "" : folder_of(from.path)) + folder + "/");
    std::set<std::string> names;
    for (const auto& cart : bundle_.carts) {
        if (!lower_case(cart->path).starts_with(key)) continue;
        const std::string below = cart->path.substr(key.size());
        const size_t slash = below.find('/');
        names.insert(slash == std::string::npos ? below : below.substr(0, slash + 1));
    }
    return {names.begin(), names.end()};
}

std::vector<std::string> BundleCarts::files_in(const std::string& folder) {
    std::vector<std::string> names;
    for (const auto& cart : bundle_.carts) {
        if (folder_of(cart->path) == folder) names.push_back(without_folder(cart->path));
    }
    return names;
}

}  // namespace mote
