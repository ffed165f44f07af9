// The part of CartFiles that writes carts.
#include "runtime/base/file_names.hpp"
#include "runtime/base/hash.hpp"
#include "runtime/base/text.hpp"
#include "runtime/cart/read.hpp"
#include "runtime/cart/replace_rom.hpp"
#include "runtime/cart/write.hpp"
#include "runtime/console/cart_name.hpp"
#include "runtime/platform/file_lock.hpp"
#include "runtime/platform/files.hpp"
#include "runtime/session/run/cart_files.hpp"

namespace mote {

// In a save folder, cstore is a save. So is a game's cstore to itself, unless it may write in place.
void CartFiles::note_cart_data(const Event& event) {
    if (options_.place == FilePlace::save_folder) return;
    if (options_.place == FilePlace::mote_output && event.path == first_cart_) return;
    std::ranges::copy(event.data, cart_data_[normal_path(event.path)].begin() + event.address);
}

void CartFiles::flush_cart_data() {
    for (const auto& entry : std::exchange(cart_data_, {})) {
        const std::string& name = entry.first;
        const StoredBytes& stored = entry.second;
        write({.in_game = name}, [&](const std::string& path) {
            const FileLock lock(path);
            const std::string source = places_.continues(path) ? path : places_.path_in_root(name);
            auto bytes = is_game_file(source) ? std::optional(read_game_file(source)) : std::nullopt;
            if (!bytes) bytes = write_cart({.path = path}, format_of(path).value_or(Format::p8));
            const Cart cart = read_cart_data(source, *bytes);
            Rom rom = cart.rom;
            for (size_t i = 0; i < rom.size(); ++i) rom[i] = stored[i].value_or(rom[i]);
            write_cart_file(path, replace_rom(cart, *bytes, rom));
        });
    }
}

void CartFiles::export_cart(const Event& event) {
    const FileName name{event.name, event.path};
    if (cart_file(event.path) != event.path) {
        if (options_.export_asset)
            save_file(name, [&](const std::string& path) { write_file(path, options_.export_asset(event)); });
        return;
    }
    flush_cart_data();  // What was stored before must not land on top of this.
    write(name, [&](const std::string& path) {
        const FileLock lock(path);
        const Cart& cart = *event.cart;
        if (is_same_file(path, cart.path)) {
            const std::string bytes = read_file(path);
            const Cart old = read_cart_data(path, bytes);
            if (old.label == cart.label) return write_cart_file(path, replace_rom(old, bytes, cart.rom));
        }
        const bool stays = is_same_file(folder_of(path) + ".", folder_of(cart.path) + ".");
        write_cart_file(path, write_cart(cart, format_of(event.path).value_or(Format::p8),
                                         stays ? Includes::keep : Includes::paste));
    });
}

void CartFiles::write_cart_file(const std::string& path, const std::string& bytes) {
    refuse_read_only(path);
    const auto old = read_file_if_present(path);
    if (old == bytes) return;
    // The cart may have been edited since this run last wrote it.
    uint64_t& last_written = cart_hashes_[path];
    if (options_.place == FilePlace::in_place && old && hash_of(*old) != last_written) keep_backup(path);
    write_file(path, bytes);
    last_written = hash_of(bytes);
}

}  // namespace mote
