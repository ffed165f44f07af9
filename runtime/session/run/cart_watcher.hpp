#pragma once

#include <memory>
#include <optional>
#include <string>

#include "runtime/cart/cart.hpp"
#include "runtime/platform/file_watcher.hpp"

namespace mote {

// Reads a cart again whenever it, or a file that it uses, is saved.
class CartWatcher {
public:
    struct Change {
        std::shared_ptr<const Cart> cart;  // Null if it has a mistake.
        bool has_only_new_assets = false;
    };

    // Null if the cart has a mistake, which is then reported, and shown by `mistake` until it is mended.
    std::shared_ptr<const Cart> load(const std::string& path, const std::string& root);

    // Call once a frame, with the version of the cart that is running.
    std::optional<Change> poll(const Cart& running, const std::string& root);

    // For a caller that reads the files itself: whether one has been saved. Call once a frame.
    bool has_saved_file() { return !files_.poll().empty(); }

    const std::optional<Picture>& mistake() const { return mistake_; }
    void forget_mistake() { mistake_.reset(); }
    FileWatcher& files() { return files_; }

private:
    FileWatcher files_;
    std::optional<Picture> mistake_;
    bool has_stale_code_ = false;  // A file other than the cart's own has been saved.
};

}  // namespace mote
