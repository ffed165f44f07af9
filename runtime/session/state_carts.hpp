#pragma once

#include <utility>

#include "runtime/console/storage.hpp"
#include "runtime/replay/state_file.hpp"

namespace mote {

// Serves the carts and modules that a state carries, and asks another source for the rest. So a state that is
// opened alone can still be reset, and can load and require what it holds.
class StateCarts : public CartSource {
public:
    // `others` must outlive it. `root` is the folder from which a name that starts with a slash is sought; if
    // it is empty, that is the game's own.
    explicit StateCarts(CartSource& others, std::string root = {})
        : others_(others), root_(std::move(root)) {}

    // From now on it serves this state's files, in place of any earlier state's.
    void carry(const SavedState& state);

    std::shared_ptr<const Cart> find_cart(const Cart& from, const std::string& name) override;
    std::shared_ptr<const Cart> find_module(const Cart& from, const std::string& path) override;
    std::vector<std::string> list_carts(const Cart& from, const std::string& folder) override;

    std::shared_ptr<const SourcePicture> find_picture(const Cart& from, const std::string& path) override {
        return others_.find_picture(from, path);
    }
    std::string real_folder(const std::string& folder) override { return others_.real_folder(folder); }
    std::vector<std::string> files_in(const std::string& folder) override { return others_.files_in(folder); }

private:
    std::string root() const { return root_.empty() ? home_ : root_ + "/"; }

    CartSource& others_;
    std::string root_;
    std::string home_;  // The folder of the game's first cart.
    std::vector<std::shared_ptr<const Cart>> carts_;
    std::vector<std::shared_ptr<const Cart>> modules_;
};

}  // namespace mote
