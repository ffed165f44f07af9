#include "runtime/console/cart_name.hpp"

#include <algorithm>

#include "runtime/base/text.hpp"

namespace mote {
namespace {

// The order in which extensions are tried for a name that has none.
constexpr std::array<std::string_view, 5> cart_extensions = {".p8", ".p8.png", ".rom", ".cart", ".png"};

// A cart downloaded from PICO-8's forum, which load names as "#game", has a revision after its id: "game-3".
std::string without_revision(const std::string& stem) {
    const size_t dash = stem.find_last_not_of("0123456789");
    return dash != std::string::npos && stem[dash] == '-' ? stem.substr(0, dash) : stem;
}

}  // namespace

CartName::CartName(std::string_view name) : is_download_(name.starts_with('#')) {
    const std::string path = replace_all(name.substr(is_download_ ? 1 : 0), "\\", "/");
    folder_ = folder_of(path);
    file_ = path.substr(folder_.size());
    folder_.erase(0, folder_.find_first_not_of('/'));
}

// A path that starts with a slash is from the root of its author's PICO-8 drive. The files may be laid out
// differently here, so the cart's own folder is tried too.
std::array<std::string, 3> CartName::folders(std::string_view from_path, const std::string& root) const {
    const std::string beside = folder_of(from_path);
    return {beside + folder_, root.empty() ? folder_ : root + "/" + folder_, beside};
}

std::optional<int> CartName::rank(const std::string& file) const {
    const auto* extension = std::ranges::find_if(
        cart_extensions,
        [name = lower_case(file)](std::string_view ending) { return name.ends_with(ending); });
    if (extension == cart_extensions.end()) return std::nullopt;
    if (file == file_) return 0;
    if (lower_case(file) == lower_case(file_)) return 1;

    const int by_extension = 2 + static_cast<int>(extension - cart_extensions.begin());
    if (stem_of(file) == stem_of(file_)) return by_extension;
    if (!is_download_ || without_revision(stem_of(file)) != without_revision(stem_of(file_)))
        return std::nullopt;
    return by_extension + static_cast<int>(cart_extensions.size());
}

std::string cart_file(const std::string& name) {
    for (const std::string_view ending : {".p8", ".p8.png", ".rom", ".cart"}) {
        if (lower_case(name).ends_with(ending)) return name;
    }
    return name + ".p8";
}

// As in Lua, "levels.cave" is levels/cave.lua. A path may be written out too.
std::string module_file(const std::string& name) {
    if (lower_case(name).ends_with(".lua")) return name;
    return (name.find('/') == std::string::npos ? replace_all(name, ".", "/") : name) + ".lua";
}

}  // namespace mote
