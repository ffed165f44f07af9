#pragma once

#include <map>
#include <memory>
#include <string>

#include "runtime/console/storage.hpp"
#include "runtime/platform/file_watcher.hpp"

namespace mote {

// Reads a cart of any format, with its includes. Throws CartError or FileError.
// Its root, which is its own folder if empty, bounds what it may include. A watcher is told of each file.
std::shared_ptr<const Cart> load_cart(const std::string& path, const std::string& root = {},
                                      FileWatcher* watcher = nullptr);

// The same, as if the file held `bytes`.
std::shared_ptr<const Cart> load_cart_from(const std::string& path, std::string_view bytes,
                                           const std::string& root = {}, FileWatcher* watcher = nullptr);

// The carts and modules that a cart may read from disk, which are those under its root.
class DiskCarts : public CartSource {
public:
    DiskCarts(const std::string& cart_path, const std::string& root);

    std::shared_ptr<const Cart> find_cart(const Cart& from, const std::string& name) override;
    std::shared_ptr<const Cart> find_module(const Cart& from, const std::string& path) override;
    std::vector<std::string> list_carts(const Cart& from, const std::string& folder) override;
    std::string real_folder(const std::string& folder) override;
    std::vector<std::string> files_in(const std::string& folder) override;

    // Has carts and modules read afresh from now on, and a watcher told of their files.
    void forget(FileWatcher* watcher);

private:
    FileWatcher* watcher_ = nullptr;
    std::string root_;
    std::map<std::string, std::shared_ptr<const Cart>> carts_;  // By path.
    std::map<std::string, std::string> real_folders_;  // Kept, since a game may be moved in mid-play.
};

}  // namespace mote
