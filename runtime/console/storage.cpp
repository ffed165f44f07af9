#include "runtime/console/storage.hpp"

#include "runtime/base/file_names.hpp"

namespace mote {

std::string path_in_game(CartSource& carts, const Cart& game, const Cart& file) {
    const std::string home = folder_of(game.path), folder = folder_of(file.path);
    if (folder == home) return without_folder(file.path);
    return relative_path(carts.real_folder(home), carts.real_folder(folder) + without_folder(file.path));
}

std::string portable_path(CartSource& carts, const Cart& game, const std::string& path) {
    const std::string home = folder_of(game.path);
    if (path.empty()) return path;
    if (path.starts_with(home) && !path.substr(home.size()).starts_with('/')) return path.substr(home.size());
    return path_in_game(carts, game, {.path = path});
}

}  // namespace mote
