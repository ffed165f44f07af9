#include "outputs.hpp"

#include "mote/authoring/game_files.hpp"
#include "mote/host/disk_storage.hpp"
#include "mote/host/files.hpp"

namespace mote {

void show_game_to(const OutputGuard& guard, const std::string& cart_path, const std::string& root) {
    // A cart that comes through a pipe can be read only once.
    if (cart_path.empty() || is_stream(cart_path) || !guard.replaces_text()) return;
    try {
        DiskStorage storage(cart_path, root, {});
        find_game_files(load_cart(cart_path, root), storage, root);
    } catch (const std::runtime_error&) {
        return;
    }
}

}  // namespace mote
