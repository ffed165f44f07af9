#include "runtime/cart/rom.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/cart_error.hpp"
#include "runtime/base/limits.hpp"
#include "runtime/cart/compression.hpp"
#include "runtime/cart/p8scii.hpp"

namespace mote {
namespace {

constexpr size_t code_area_size = image_size - rom_size;
static_assert(code_area_size == limit::pico8_compressed.most);

std::string_view code_area(std::string_view bytes) {
    return bytes.size() <= code_area_size ? bytes : bytes.substr(std::min<size_t>(rom_size, bytes.size()));
}

bool is_plain_code(std::string_view area) {
    return area.find_first_not_of('\0', area.find('\0')) == std::string_view::npos;
}

std::string pack_code(const Cart& cart) {
    const std::string& code = cart.source.text;
    const auto refuse = [&](const Limit& limit, size_t amount) {
        throw CartError::mistake(cart.path, "too large for a .p8.png or .p8.rom: " + limit.excess(amount));
    };
    if (!limit::pico8_characters.allows(code.size())) refuse(limit::pico8_characters, code.size());
    if (code.empty()) return code;

    std::string packed = compress_code(code);
    if (limit::pico8_compressed.allows(packed.size())) return packed;
    if (code.size() > code_area_size || code.find('\0') != std::string::npos)
        refuse(limit::pico8_compressed, packed.size());
    return code;
}

}  // namespace

bool has_compressed_code(std::string_view bytes) {
    return bytes.size() <= image_size && is_compressed(code_area(bytes));
}

bool is_plain_image(std::string_view bytes) {
    return bytes.size() == image_size && bytes.back() == '\0' && is_plain_code(code_area(bytes));
}

Cart read_rom(const std::string& path, std::string_view bytes) {
    if (bytes.size() > image_size)
        throw CartError::unreadable(
            path, fmt::format("this is not a cart: a .p8.rom has {} bytes, and this has {}", image_size,
                              bytes.size()));

    Cart cart{.path = path};
    const std::string_view area = code_area(bytes);
    if (bytes.size() > code_area_size) {
        cart.rom = {};
        std::copy_n(bytes.begin(), std::min(bytes.size(), cart.rom.size()), cart.rom.begin());
    } else if (!is_compressed(area) && (!is_plain_code(area) || area.starts_with('\0'))) {
        throw CartError::unreadable(
            path,
            fmt::format("the cart is cut off: it has {} of a .p8.rom's {} bytes", bytes.size(), image_size));
    }

    const std::optional<std::string> code = unpack_code(area);
    if (!code) throw CartError::unreadable(path, "the cart's compressed code is damaged or cut off");
    cart.source = {*code, {{.origin = {path, 1}}}};
    cart.written_code = to_utf8(*code);
    return cart;
}

std::string write_rom(const Cart& cart) {
    std::string image = std::string(cart.rom.begin(), cart.rom.end()) + pack_code(cart);
    image.resize(image_size);
    return image;
}

}  // namespace mote
