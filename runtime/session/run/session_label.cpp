// The part of Session that sets a cart's label from the screen.
#include "runtime/cart/read.hpp"
#include "runtime/cart/replace_rom.hpp"
#include "runtime/platform/file_lock.hpp"
#include "runtime/platform/files.hpp"
#include "runtime/platform/folders.hpp"
#include "runtime/session/run/cart_backup.hpp"
#include "runtime/session/run/session.hpp"

namespace mote {

std::optional<std::string> Session::save_label() {
    const std::string& path = options_.cart;
    if (is_alone_) throw FileError(path, "this game came from a state; open its cart");
    if (is_stream(path)) throw FileError(path, "this cart is not in a file");
    if (is_waiting()) throw FileError(path, "the cart has a mistake");
    refuse_writing_in_zip(path);
    refuse_read_only(path);

    catch_up();
    Picture label;
    render(console().state().shown, label);  // This leaves out the pause menu.

    const FileLock lock(path, std::chrono::seconds(1));
    const std::string old = read_file(path);
    const std::string bytes = replace_label(read_cart_data(path, old), old, label);
    if (!limit::file_size.allows(bytes.size())) throw FileError(path, limit::file_size.excess(bytes.size()));
    const std::string& home = options_.files.home;
    auto copy = back_up(path, bytes, home.empty() ? user_data_folder() : home);
    if (copy) watcher_.files().overlook(path, [&] { write_file(path, bytes); });
    return copy;
}

}  // namespace mote
