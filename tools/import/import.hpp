// The entry point of `mote import`, which adds a picture, a Tiled map or a sound file to a .cart.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "runtime/cart/document.hpp"
#include "runtime/machine/geometry.hpp"

namespace mote {

struct ImportOptions {
    std::string name;
    std::optional<Point> frame_size;  // For a picture.
    // How often the cart updates, which sets the ticks of a map's animated tiles. Asked only if there are
    // any.
    std::function<int()> updates_per_second = [] { return 60; };
};

// Adds what a picture, Tiled map or sound file holds to a cart, in place of any asset of the same name, and
// leaves the rest of its text as it was. Returns a line for each thing done. Throws FileError or CartError.
std::vector<std::string> import_file(Document& cart, const std::string& path, const ImportOptions& options);

// "1 sprite", "2 sprites".
std::string counted(size_t count, std::string_view thing);

}  // namespace mote
