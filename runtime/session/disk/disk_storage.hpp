#pragma once

#include "runtime/session/disk/disk_carts.hpp"
#include "runtime/session/disk/save_folder.hpp"
#include "runtime/session/disk/standard_input.hpp"
#include "runtime/session/save_finder.hpp"

namespace mote {

// A base class, so that the parts are made before the storage that they are composed into.
struct DiskStorageParts {
    DiskCarts carts;
    SaveFolder folder;
    SaveReader saves{folder, carts};
    StandardInput input{};
};

// The usual storage: the other carts under a cart's root, the saves in a folder, and standard input.
class DiskStorage : private DiskStorageParts, public ComposedStorage {
public:
    // With an empty `root`, it is the cart's folder. With an empty `save_folder`, there are no saves.
    DiskStorage(const std::string& cart_path, const std::string& root, const std::string& save_folder)
        : DiskStorageParts{{cart_path, root}, SaveFolder(save_folder)},
          ComposedStorage(carts, save_folder.empty() ? empty_storage() : static_cast<SaveSource&>(saves),
                          input) {}
    DiskStorage(const DiskStorage&) = delete;
    DiskStorage& operator=(const DiskStorage&) = delete;
};

}  // namespace mote
