#include "runtime/hosts/libretro/first_cart.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "embedded/game_list.hpp"
#include "runtime/base/file_error.hpp"
#include "runtime/base/file_names.hpp"
#include "runtime/base/text.hpp"
#include "runtime/cart/p8scii.hpp"
#include "runtime/session/disk/disk_carts.hpp"
#include "runtime/session/disk/zipped_game.hpp"

namespace mote {
namespace {

std::string path_through_zip(const std::string& path) {
    const std::string lower = lower_case(path);
    for (size_t mark = path.find('#'); mark != std::string::npos; mark = path.find('#', mark + 1)) {
        const std::string archive = path.substr(0, mark);
        if (has_zip_name(archive) && is_game_file(archive)) return archive + "/" + path.substr(mark + 1);
    }
    if (lower.ends_with(".7z") || (lower.find(".7z#") != std::string::npos && !is_game_file(path)))
        throw FileError(path, "Mote reads zips, but not 7z archives; unpack it first");
    return path;
}

std::string as_lua_string(std::string_view bytes) {
    std::string text;
    for (const uint8_t byte : bytes) text += fmt::format("\\{}", byte);
    return fmt::format("'{}'", text);
}

std::shared_ptr<const Cart> game_list(const std::string& zip, const std::vector<std::string>& carts) {
    // The sorted list's first and last have in common what all have.
    const auto common_end = std::ranges::mismatch(carts.front(), carts.back()).in1;
    const std::string wrapper = folder_of(std::string(carts.front().begin(), common_end));
    std::string code =
        fmt::format("title={} games={{", as_lua_string(to_p8scii(upper_case(without_folder(zip)))));
    for (const std::string& cart : carts) {
        const std::string label = folder_of(cart).substr(wrapper.size()) + stem_of(cart);
        code += fmt::format("{{{},{}}},", as_lua_string(to_p8scii(upper_case(label))),
                            as_lua_string(fmt::format(".{}", cart.substr(zip.size()))));
    }
    // No cart of the zip can have this name, since those that start so are left out.
    return load_cart_from(zip + "/._games.lua",
                          code + "} " + std::string(embedded_game_list().front().bytes));
}

}  // namespace

std::shared_ptr<const Cart> first_cart_of(const std::string& path) {
    const std::string file = path_through_zip(path);
    if (!has_zip_name(file)) return load_cart(file);
    const std::vector<std::string> carts = starting_carts(file);
    if (carts.size() == 1) return load_cart(carts[0]);
    // A cart cannot load plain code, so for that the player gets the list as a message.
    const auto is_code = [](const std::string& cart) { return lower_case(cart).ends_with(".lua"); };
    return std::ranges::any_of(carts, is_code) ? load_cart(cart_meant_by(file)) : game_list(file, carts);
}

}  // namespace mote
