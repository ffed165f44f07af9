#include "runtime/cart/write.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "runtime/base/text.hpp"
#include "runtime/cart/cartridge.hpp"
#include "runtime/cart/mote_format.hpp"
#include "runtime/cart/p8.hpp"
#include "runtime/cart/p8scii.hpp"
#include "runtime/cart/pasted.hpp"
#include "runtime/cart/png.hpp"
#include "runtime/cart/rom.hpp"
#include "runtime/cart/sections.hpp"
#include "runtime/media/png.hpp"

namespace mote {
namespace {

void check_no_named_assets(const Cart& cart) {
    std::vector<std::string> found;
    const auto list = [&](std::string_view kind, const auto& assets) {
        if (assets.empty()) return;
        found.push_back(fmt::format("{} '{}'", kind, assets[0].name));
        if (assets.size() > 1) found.back() += fmt::format(" and {} more", assets.size() - 1);
    };
    list("sprite", cart.assets.sprites);
    list("map", cart.assets.maps);
    list("sound", cart.assets.sounds);
    list("music", cart.assets.songs);
    list("sample", cart.assets.samples);
    if (found.empty()) return;
    throw CartError::mistake(
        cart.path, fmt::format("PICO-8's formats have no place for named assets, and this cart has {}",
                               fmt::join(found, ", ")));
}

// The code to put in a text format. It is the author's own text where possible, since a trip through P8SCII
// would garble accented letters and the like.
std::string code_as_text(const Cart& cart, Format format, Includes includes) {
    std::vector<OddCharacter> own_odd_characters;
    const bool is_mote = cart.dialect == Dialect::mote;
    const std::string tidied = is_mote ? tidy_code(cart.written_code, own_odd_characters) : cart.written_code;
    // PICO-8 would misread pasted text, in the cart's own code or in a file that it includes.
    const bool must_tidy = is_mote && format == Format::p8;
    const bool must_paste = includes == Includes::paste ||
                            (must_tidy && cart.source.odd_characters.size() > own_odd_characters.size());
    if (must_paste && to_p8scii(tidied) != cart.source.text) return to_utf8(cart.source.text);
    if (find_invalid_utf8(cart.written_code)) return to_utf8(to_p8scii(tidied));
    return must_tidy ? tidied : cart.written_code;
}

}  // namespace

std::optional<Format> format_of(std::string_view path) {
    const std::string name = lower_case(path);
    if (name.ends_with(".cart")) return Format::cart;
    if (name.ends_with(".p8")) return Format::p8;
    if (name.ends_with(".png")) return Format::png;
    if (name.ends_with(".rom")) return Format::rom;
    return std::nullopt;
}

std::string write_cart(const Cart& cart, Format format, Includes includes) {
    if (format == Format::cart) return write_document(cart, code_as_text(cart, format, includes));
    check_no_named_assets(cart);
    if (format == Format::p8) return write_p8(cart, code_as_text(cart, format, includes));
    return format == Format::png ? encode_png(cartridge_pixels(cart), Cartridge::width, 4) : write_rom(cart);
}

std::string convert_cart(const Cart& cart, std::string_view original, Format format, Includes includes) {
    const std::string text = tidy_document(from_encoding(original));
    if (format != Format::cart || !is_document(text)) return write_cart(cart, format, includes);
    Document document(cart.path, to_encoding(text, encoding_of(original)));
    if (const std::string code = code_as_text(cart, format, includes); code != cart.written_code)
        document.put(write_code(code));
    return document.bytes();
}

}  // namespace mote
