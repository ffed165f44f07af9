#include "runtime/replay/save_migration.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/file_names.hpp"
#include "runtime/base/hash.hpp"

namespace mote {
namespace {

// The first format's names had an underscore for each byte outside ASCII.
std::string ascii_stem(std::string_view path) {
    std::string stem = stem_of(path);
    std::ranges::replace_if(stem, [](uint8_t byte) { return byte >= 0x80; }, '_');
    return safe_file_name(stem);
}

}  // namespace

std::string whole_cstore_name(const SaveId& id, std::string_view game_path) {
    return fmt::format("carts/{}/{}-{:016x}.cstore", ascii_stem(game_path), ascii_stem(id.cart_path()),
                       hash_of(Save(id).original));
}

std::optional<std::string> migrate_whole_cstore(const SaveId& id, std::string_view bytes) {
    Save save(id);
    if (bytes.size() != save.original.size()) return std::nullopt;
    for (size_t start = 0, end = 0; start < bytes.size(); start = end + 1) {
        for (end = start; end < bytes.size() && bytes[end] != save.original[end];) ++end;
        save.store(start, bytes.substr(start, end - start));
    }
    return to_text(id, save);
}

}  // namespace mote
