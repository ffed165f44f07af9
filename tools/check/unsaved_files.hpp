// Reads carts as they are in an editor, whose text for a file may be newer than the disk's.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "runtime/session/disk/disk_storage.hpp"

namespace mote {

// Is asked about each file that is to be read, by its real_name. It gives nothing if the disk's is to be
// used.
using UnsavedText = std::function<std::optional<std::string>(const std::string& real_name)>;

// One spelling for all the ways in which a cart may name a file, which need not exist.
std::string real_name(const std::string& path);

// As load_cart.
std::shared_ptr<const Cart> load_unsaved_cart(const std::string& path, const std::string& root,
                                              const UnsavedText& unsaved);

// A cart's storage with no saves, whose modules may be unsaved.
class UnsavedStorage : public DiskStorage {
public:
    UnsavedStorage(const std::string& cart_path, const std::string& root, UnsavedText unsaved);

    std::shared_ptr<const Cart> find_module(const Cart& from, const std::string& path) override;

private:
    std::string root_;
    UnsavedText unsaved_;
};

}  // namespace mote
