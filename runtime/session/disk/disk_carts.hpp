#pragma once

#include <map>
#include <memory>
#include <string>

#include "runtime/console/cart_name.hpp"
#include "runtime/console/storage.hpp"
#include "runtime/platform/file_watcher.hpp"
#include "runtime/session/disk/file_tree.hpp"

namespace mote {

// Reads a cart of any format, with its includes. Throws CartError or FileError. The path may lead through a
// zip. Its root, which is its own folder if empty, bounds what it may include. A watcher is told of each
// file.
std::shared_ptr<const Cart> load_cart(const std::string& path, const std::string& root = {},
                                      FileWatcher* watcher = nullptr);

// The same, as if the file held `bytes`.
std::shared_ptr<const Cart> load_cart_from(const std::string& path, std::string_view bytes,
                                           const std::string& root = {}, FileWatcher* watcher = nullptr);

// The folder, in the current one, for the files of a headless run. Carts do not see it.
constexpr const char* output_folder = "mote-output";

// The carts, modules and pictures that a cart may read from disk, which are those under its root. A cart in a
// zip reads nothing outside it.
class DiskCarts : public CartSource {
public:
    DiskCarts(const std::string& cart_path, const std::string& root);

    std::shared_ptr<const Cart> find_cart(const Cart& from, const std::string& name) override;
    std::shared_ptr<const Cart> find_module(const Cart& from, const std::string& path) override;
    std::shared_ptr<const SourcePicture> find_picture(const Cart& from, const std::string& path) override;
    std::vector<std::string> list_carts(const Cart& from, const std::string& folder) override;
    std::string real_folder(const std::string& folder) override;
    std::vector<std::string> files_in(const std::string& folder) override;

    // Has carts and modules read afresh from now on, and a watcher told of their files.
    void forget(FileWatcher* watcher);

    // Call before the game writes a file. It goes on seeing the file as it is now, so that what it reads does
    // not depend on when the host wrote, and stays the same after a rewind.
    void keep_as_it_is(const std::string& path);

private:
    bool has_file(const std::string& path) const;
    std::string bytes_of(const std::string& path) const;
    std::optional<std::string> best_cart_in(const std::string& folder, const CartName& wanted);

    FileWatcher* watcher_ = nullptr;
    FileTree files_;
    std::string root_;
    std::map<std::string, std::shared_ptr<const Cart>> carts_;  // By path.
    std::map<std::string, std::vector<std::string>> listings_;  // Of folders, when they were last searched.
    std::map<std::string, std::shared_ptr<const SourcePicture>> pictures_;
    std::map<std::string, std::optional<std::string>> kept_;  // By real path: the bytes, if there was a file.
    std::map<std::string, std::string> real_folders_;         // Kept, since a game may be moved in mid-play.
};

}  // namespace mote
