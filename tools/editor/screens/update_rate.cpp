#include "tools/editor/screens/update_rate.hpp"

#include "runtime/session/disk/disk_carts.hpp"
#include "runtime/session/driver.hpp"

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

    Driver driver(builtins, storage, cart, {.has_sound = false});
    Console& console = driver.console();
    const Loop& loop = console.state().loop;
    do {
        driver.step();
    } while (loop.stage <= Loop::Stage::lookup && console.status() == Status::running &&
             console.frame() < frames_to_start_in);

    // A cart that is slow to start, or fails in _init, has usually defined its functions by now.
    const Heap heap = console.script().heap();
    const auto has = [&](std::string_view name) { return !heap.field(heap.globals(), name).is_nil(); };
    if (loop.pace.uses_update60 || has("_update60")) return 60;
    return has("_update") ? std::optional(30) : std::nullopt;
}

}  // namespace mote
