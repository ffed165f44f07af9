#include "tools/cli/outputs.hpp"

#include <algorithm>

#include "runtime/platform/files.hpp"
#include "runtime/session/disk/disk_storage.hpp"
#include "runtime/session/run/source_file.hpp"
#include "tools/check/game_files.hpp"

namespace mote {

void show_game_to(const OutputGuard& guard, const std::string& cart_path, const std::string& root) {
    // Only an output that replaces text can turn out to be a file that the cart includes.
    const auto is_text = [](const std::string& path) { return content_of_file(path) == FileContent::text; };
    // A cart that comes through a pipe can be read only once.
    if (cart_path.empty() || is_stream(cart_path) || std::ranges::none_of(guard.paths(), is_text)) return;
    try {
        DiskStorage storage(cart_path, root, {});
        find_game_files(load_cart(cart_path, root), storage, root);
    } catch (const std::runtime_error&) {
        return;
    }
}

}  // namespace mote
