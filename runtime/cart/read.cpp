#include "runtime/cart/read.hpp"

#include <fmt/format.h>

#include "runtime/base/text.hpp"
#include "runtime/cart/includes.hpp"
#include "runtime/cart/mote_format.hpp"
#include "runtime/cart/p8.hpp"
#include "runtime/cart/pasted.hpp"
#include "runtime/cart/png.hpp"
#include "runtime/cart/rom.hpp"

namespace mote {
namespace {

enum class Content { document, p8, png, rom, other };

// Throws a helpful CartError for the kinds of file that people mistake for carts.
void refuse_foreign(const std::string& path, std::string_view bytes) {
    const auto refuse = [&](std::string_view start, std::string_view what) {
        if (bytes.starts_with(start)) throw CartError::unreadable(path, fmt::format("this is {}", what));
    };
    refuse("\xff\xd8\xff", "a JPEG picture, not a cart; a cart's data survives only in the original PNG");
    if (bytes.size() > 12 && bytes.substr(8, 4) == "WEBP")
        refuse("RIFF", "a WebP picture, not a cart; a cart's data survives only in the original PNG");
    refuse("GIF89a", "a GIF picture, not a cart");
    refuse("PK\3\4", "a zip archive, not a cart; unpack it first");
    refuse("\x1f\x8b\x08", "a gzip archive, not a cart; unpack it first");
    refuse("\x1bLua", "compiled Lua, not a cart");
    refuse("picotron cartridge", "a Picotron cart, which Mote does not run");
    const std::string start = lower_case(first_written_line(bytes).substr(0, 14));
    if (start.starts_with("<!doctype html") || start.starts_with("<html"))
        refuse("", "a web page, not a cart");
}

Content content_of(const std::string& path, std::string_view bytes, std::string_view text) {
    // A ROM starts with sprite data, which can look like any other format, so it is tested for first.
    if (has_compressed_code(bytes)) return Content::rom;
    if (is_png(bytes)) return Content::png;
    if (is_document(text)) return Content::document;
    if (is_p8(text)) return Content::p8;
    if (is_plain_image(bytes)) return Content::rom;
    refuse_foreign(path, bytes);
    return !bytes.empty() && lower_case(path).ends_with(".rom") ? Content::rom : Content::other;
}

struct File {
    Content content;
    Cart cart;  // Its includes are not pasted in yet. A file of no known format is read as code.
};

Cart read_tidied_document(const std::string& path, std::string_view text,
                          std::span<const OddCharacter> odd_characters) {
    try {
        return read_document(Document(path, text));
    } catch (const CartError& error) {
        throw CartError(error.kind, error.file, error.line,
                        typed_column(odd_characters, error.line, error.column), error.cause);
    }
}

File read_file(const std::string& path, std::string_view bytes) {
    if (!limit::file_size.allows(bytes.size()))
        throw CartError::unreadable(path, limit::file_size.excess(bytes.size()));
    std::vector<OddCharacter> odd_characters;
    const std::string text = tidy_document(from_encoding(bytes), odd_characters);
    const Content content = content_of(path, bytes, text);
    switch (content) {
        case Content::document: return {content, read_tidied_document(path, text, odd_characters)};
        case Content::p8: return {content, read_p8(path, text)};
        case Content::png: return {content, read_png(path, bytes)};
        case Content::rom: return {content, read_rom(path, bytes)};
        case Content::other: break;
    }
    return {content,
            {.path = path, .dialect = Dialect::mote, .written_code = join_lines(split_lines(path, text))}};
}

// Refuses a file of no known format unless it is plain Lua, which only the extension .lua can show.
void check_bare_code(const Cart& cart) {
    const auto refuse = [&](const char* cause) { throw CartError::unreadable(cart.path, cause); };
    if (first_written_line(cart.written_code).empty()) refuse("the file is empty");
    if (cart.written_code.find('\0') != std::string::npos)
        refuse("this is not a cart: it is no .cart, .p8, .p8.png, .p8.rom or .lua");
    if (lower_case(cart.path).ends_with(".lua")) return;
    for (const Line& line : split_lines(cart.path, cart.written_code))
        if (is_document(line.text))
            throw CartError(CartError::Kind::unreadable, cart.path, line.number, 0,
                            "a .cart must start with this line; remove what is above it");
    refuse(
        "this is not a cart: one starts with 'mote cart 1' or 'pico-8 cartridge', and plain code needs a "
        "name that ends in .lua");
}

FileCode own_code(const Cart& cart) {
    return {cart.written_code,
            cart.source.line_ranges.empty() ? Place{cart.path, 1} : cart.source.place_of(1)};
}

}  // namespace

Cart read_cart(const std::string& path, std::string_view bytes, const FileReader& read_include) {
    File file = read_file(path, bytes);
    Cart cart = std::move(file.cart);
    if (file.content == Content::other) check_bare_code(cart);

    // The binary formats had their includes pasted in when they were saved.
    if (file.content != Content::png && file.content != Content::rom) {
        size_t included_size = 0;
        cart.source = paste_includes(
            own_code(cart), cart.dialect, [&](const std::string& name) -> std::optional<FileCode> {
                const std::optional<std::string> included = read_include(name);
                if (!included) return std::nullopt;
                included_size += included->size();
                if (!limit::included_size.allows(included_size))
                    throw CartError::unreadable(name, limit::included_size.excess(included_size));
                return own_code(read_file(name, *included).cart);
            });
    }
    if (file.content != Content::document && file.content != Content::other) find_title(cart);
    return cart;
}

Cart read_cart_data(const std::string& path, std::string_view bytes) {
    File file = read_file(path, bytes);
    if (file.content == Content::other) check_bare_code(file.cart);
    return std::move(file.cart);
}

}  // namespace mote
