#include "tools/editor/screens/update_rate.hpp"

#include "runtime/session/disk/disk_storage.hpp"

namespace mote {
namespace {

constexpr int frames_to_start_in = 10;

}  // namespace

std::optional<int> find_update_rate(const Builtins& builtins, const std::string& path, std::string_view bytes,
                                    FileWatcher* watcher) {
    DiskCarts carts(path, "");
    carts.forget(watcher);
    ComposedStorage storage(carts, empty_storage(), empty_storage());
    std::shared_ptr<const Cart> cart;
    try {
        cart = load_cart_from(path, bytes, {}, watcher);
    } catch (const std::runtime_error&) {
        return std::nullopt;
    }

    const auto console = std::make_unique<Console>(builtins, storage, cart);
    const Loop& loop = console->system().loop;
    do {
        console->step();
    } while (loop.stage <= Loop::Stage::lookup && console->status() == Status::running &&
             console->frame() < frames_to_start_in);

    // A cart that is slow to start, or fails in _init, has usually defined its functions by now.
    const Heap heap = console->script().heap();
    const auto has = [&](std::string_view name) { return !heap.field(heap.globals(), name).is_nil(); };
    if (loop.uses_update60 || has("_update60")) return 60;
    return has("_update") ? std::optional(30) : std::nullopt;
}

}  // namespace mote
