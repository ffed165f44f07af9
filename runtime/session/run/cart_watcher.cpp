#include "runtime/session/run/cart_watcher.hpp"

#include <utility>

#include "runtime/base/cart_error.hpp"
#include "runtime/console/failure.hpp"
#include "runtime/platform/files.hpp"
#include "runtime/platform/streams.hpp"
#include "runtime/session/disk/disk_carts.hpp"

namespace mote {
namespace {

bool has_same_code(const Cart& a, const Cart& b) {
    return a.source.text == b.source.text && a.dialect == b.dialect && a.cpu == b.cpu && a.id == b.id;
}

}  // namespace

std::shared_ptr<const Cart> CartWatcher::load(const std::string& path, const std::string& root) {
    Failure failure;
    try {
        auto cart = load_cart(path, root, &files_);
        mistake_.reset();
        return cart;
    } catch (const CartError& error) {
        write_error(error.what());
        failure.place = {error.file, error.line};
        failure.message = error.cause;
    } catch (const FileError& error) {
        write_error(error.what());
        failure.place = {path};
        failure.message = error.what();
    }
    render(failure_screen(failure), mistake_.emplace());
    return nullptr;
}

std::optional<CartWatcher::Change> CartWatcher::poll(const Cart& running, const std::string& root) {
    const std::vector<std::string> changed = files_.poll();
    if (changed.empty()) return std::nullopt;
    has_stale_code_ = has_stale_code_ || changed != std::vector{running.path};
    const auto cart = load(running.path, root);
    if (!cart) return Change{};
    return Change{cart, !std::exchange(has_stale_code_, false) && has_same_code(*cart, running)};
}

}  // namespace mote
