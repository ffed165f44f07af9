#include "runtime/cart/replace_rom.hpp"

#include "runtime/base/cart_error.hpp"
#include "runtime/cart/cartridge.hpp"
#include "runtime/cart/p8.hpp"
#include "runtime/cart/png.hpp"
#include "runtime/cart/rom.hpp"
#include "runtime/media/png.hpp"

namespace mote {
namespace {

bool is_whole_image(std::string_view bytes) {
    return bytes.size() == image_size && (has_compressed_code(bytes) || is_plain_image(bytes));
}

}  // namespace

void put_rom(Document& document, const Rom& old, const Rom& rom) {
    for (const Region& region : regions) {
        if (!differ(old, rom, region)) continue;
        const std::string kind(region.cart_name);
        if (document.find(kind) == nullptr) document.put(std::string("== ").append(kind).append(" ==\n"));
        const Section& section = *document.find(kind);
        document.replace(section, revise_rows(region, section, old, rom));
    }
}

std::string replace_rom(const Cart& cart, std::string_view bytes, const Rom& rom) {
    if (rom == cart.rom) return std::string(bytes);
    if (is_whole_image(bytes)) return std::string(rom.begin(), rom.end()).append(bytes.substr(rom.size()));
    if (is_png(bytes)) return encode_png(cartridge_pixels_with(cart.path, bytes, rom), Cartridge::width, 4);

    std::string text = from_encoding(bytes);
    if (is_document(text)) {
        Document document(cart.path, bytes);
        put_rom(document, cart.rom, rom);
        return document.bytes();
    }
    if (!is_p8(text)) throw CartError::mistake(cart.path, "this file has no place for a cart's data");
    return to_encoding(with_p8_rom(cart.path, std::move(text), rom), encoding_of(bytes));
}

std::string replace_label(const Cart& cart, std::string_view bytes, const Picture& label) {
    if (cart.label == label) return std::string(bytes);
    if (is_png(bytes)) return encode_png(cartridge_pixels_with(cart.path, bytes, label), Cartridge::width, 4);

    std::string text = from_encoding(bytes);
    if (is_document(text)) {
        Document document(cart.path, bytes);
        if (document.find("label") == nullptr) document.put("== label ==\n");
        const Section& section = *document.find("label");
        document.replace(section, revise_label(section, label));
        return document.bytes();
    }
    if (is_whole_image(bytes) || !is_p8(text))
        throw CartError::mistake(cart.path, "only a .cart, .p8 or .p8.png has a label");
    return to_encoding(with_p8_label(cart.path, std::move(text), label), encoding_of(bytes));
}

}  // namespace mote
