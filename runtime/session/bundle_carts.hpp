#pragma once

#include <utility>

#include "runtime/console/storage.hpp"
#include "runtime/session/bundle.hpp"

namespace mote {

// Answers as the disk would, if it held nothing but the bundle.
class BundleCarts : public CartSource {
public:
    explicit BundleCarts(Bundle bundle) : bundle_(std::move(bundle)) {}

    const std::shared_ptr<const Cart>& first_cart() const { return bundle_.carts.front(); }

    std::shared_ptr<const Cart> find_cart(const Cart& from, const std::string& name) override;
    std::shared_ptr<const Cart> find_module(const Cart& from, const std::string& path) override;
    std::vector<std::string> list_carts(const Cart& from, const std::string& folder) override;
    std::vector<std::string> files_in(const std::string& folder) override;

private:
    Bundle bundle_;
};

// The path that a bundle has for what the cart at `cart_path` calls `path`.
std::string path_beside(std::string_view cart_path, std::string_view path);

}  // namespace mote
