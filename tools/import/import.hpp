// The entry point of `mote import`, which adds a picture, a Tiled map or a sound file to a cart.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "tools/import/import_options.hpp"

namespace mote {

// Gives the bytes of a file that an import needs, or throws FileError.
using SourceReader = std::function<std::string(const std::string& path)>;

// What an import needs from outside.
struct ImportContext {
    SourceReader read;
    // How often the cart updates, which sets the ticks of animations. Asked only if there are any.
    std::function<int()> updates_per_second = [] { return 60; };
};

// A cart's file, of any format, as it is being changed.
struct CartFile {
    std::string path;
    std::string bytes;
};

// Adds what a picture, Tiled map or sound file holds to a cart, in place of any asset of the same name, and
// leaves the rest of the cart as it was. Returns a line for each thing done. Throws FileError or CartError,
// and then changes nothing.
std::vector<std::string> import_file(CartFile& cart, const std::string& path, const ImportOptions& options,
                                     const ImportContext& context);

// Whether a picture goes into the cart's sheet, and not into named sprites.
bool goes_into_sheet(const CartFile& cart, const ImportOptions& options);

// "1 sprite", "2 sprites".
std::string counted(size_t count, std::string_view thing);

// Gives `name`, or else the first of `name_2` and so on that is not taken. `taken` has each name that has
// been given, with the last number that was put after it.
std::string take_name(const std::string& name, std::map<std::string, int>& taken);

// At least 1, and no more than a sprite's section allows.
int ticks_for(int milliseconds, int updates_per_second);

}  // namespace mote
