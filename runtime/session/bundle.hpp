// A game in the form that an exported page or program holds: its carts and modules, already parsed, with
// their includes pasted in.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/console/storage.hpp"

namespace mote {

// The version of a bundle's bytes. When they change, raise it here and in runtime/hosts/web/page/page.html.
constexpr int bundle_version = 4;

// The paths are relative to the game's root folder.
struct Bundle {
    std::vector<std::shared_ptr<const Cart>> carts;  // The game starts with the first.
    std::vector<std::shared_ptr<const Cart>> modules;
    std::map<std::string, std::shared_ptr<const SourcePicture>> pictures{};  // For `import`.
};

// Serialises a bundle, without what playing does not need, such as labels.
std::string to_bytes(const Bundle& bundle);

// Throws std::runtime_error if the bytes are cut off.
Bundle read_bundle(std::string_view bytes);

}  // namespace mote
