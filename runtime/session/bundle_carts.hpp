#pragma once

#include <utility>

#include "runtime/console/storage.hpp"
#include "runtime/session/bundle.hpp"

namespace mote {

// Finds carts and modules in a bundle, by the same rules as on a disk that held only the bundle's files.
class BundleCarts : public CartSource {
public:
    explicit BundleCarts(Bundle bundle) : bundle_(std::move(bundle)) {}

    const std::shared_ptr<const Cart>& first_cart() const { return bundle_.carts.front(); }

    std::shared_ptr<const Cart> find_cart(const Cart& from, const std::string& name) override;
    std::shared_ptr<const Cart> find_module(const Cart& from, const std::string& path) override;
    std::shared_ptr<const SourcePicture> find_picture(const Cart& from, const std::string& path) override;
    std::vector<std::string> list_carts(const Cart& from, const std::string& folder) override;
    std::vector<std::string> files_in(const std::string& folder) override;

private:
    Bundle bundle_;
};

// Turns a `path` that the cart at `cart_path` gives into a path from the bundle's root.
std::string path_beside(std::string_view cart_path, std::string_view path);

}  // namespace mote
