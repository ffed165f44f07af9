#include "runtime/cart/replace_rom.hpp"

#include "runtime/base/cart_error.hpp"
#include "runtime/cart/p8.hpp"
#include "runtime/cart/png.hpp"
#include "runtime/cart/rom.hpp"
#include "runtime/cart/write.hpp"

namespace mote {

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
    if (bytes.size() == image_size && (has_compressed_code(bytes) || is_plain_image(bytes)))
        return std::string(rom.begin(), rom.end()).append(bytes.substr(rom.size()));
    if (is_png(bytes)) {
        Cart changed = cart;
        changed.rom = rom;
        return write_cart(changed, Format::png);
    }

    std::string text = from_encoding(bytes);
    if (is_document(text)) {
        Document document(cart.path, bytes);
        put_rom(document, cart.rom, rom);
        return document.bytes();
    }
    if (!is_p8(text)) throw CartError::mistake(cart.path, "this file has no place for a cart's data");
    return to_encoding(with_p8_rom(cart.path, std::move(text), rom), encoding_of(bytes));
}

}  // namespace mote
