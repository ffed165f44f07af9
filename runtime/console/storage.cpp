#include "runtime/console/storage.hpp"

#include "runtime/base/file_names.hpp"

namespace mote {

std::string path_in_game(CartSource& carts, const Cart& game, const Cart& file) {
    const std::string home = folder_of(game.path), folder = folder_of(file.path);
    if (folder == home) return without_folder(file.path);
    return relative_path(carts.real_folder(home), carts.real_folder(folder) + without_folder(file.path));
}

}  // namespace mote
