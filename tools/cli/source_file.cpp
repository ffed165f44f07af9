#include "mote/host/source_file.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "mote/cart/document.hpp"
#include "mote/cart/error.hpp"
#include "mote/cart/limits.hpp"
#include "mote/cart/p8.hpp"
#include "mote/cart/p8scii.hpp"
#include "mote/cart/png.hpp"
#include "mote/cart/rom.hpp"
#include "mote/cart/text.hpp"
#include "mote/cart/tokens.hpp"
#include "mote/console/program.hpp"
#include "mote/host/files.hpp"

namespace mote {
namespace {

// Not by read_file, since looking at an output does not make it an input.
std::string start_of_file(const std::string& path, size_t size) {
    std::string bytes(std::min(size, limit::code_size.most), '\0');
    std::ifstream file(path, std::ios::binary);
    if (!file) throw FileError(path, "will not write over a file that cannot be read");
    file.read(bytes.data(), std::ssize(bytes));
    bytes.resize(file.gcount());
    return bytes;
}

bool is_cart_picture(const std::string& path, std::string_view png) {
    // Under a cart's name, a picture of a cart's size is a cart even if it is damaged or of a later version.
    constexpr std::string_view header_of_160_by_205("IHDR\0\0\0\xa0\0\0\0\xcd", 12);
    if (png.find(header_of_160_by_205) == std::string_view::npos) return false;
    if (lower_case(path).ends_with(".p8.png")) return true;
    try {
        read_png(path, png);
        return true;
    } catch (const CartError&) {
        return false;
    }
}

// A dump of two frames has the size of a ROM, and so may a WAV. A dump holds nothing but colours.
bool is_cart_image(std::string_view bytes) {
    constexpr uint8_t colours = 32;
    return has_compressed_code(bytes) ||
           (is_plain_image(bytes) && !bytes.starts_with("RIFF") &&
            std::ranges::any_of(bytes, [](uint8_t byte) { return byte >= colours; }));
}

bool is_lua(std::string_view text) {
    const std::string code = to_p8scii(text);
    if (count_tokens(code) == 0) return false;
    Script script({}, lua_bytes);
    script.open({});
    return std::holds_alternative<Value>(script.compile({code}));
}

}  // namespace

FileContent content_of_file(const std::string& path) {
    std::error_code no_regular_file;
    const uintmax_t size = std::filesystem::file_size(path, no_regular_file);
    if (no_regular_file) return FileContent::missing;

    const std::string bytes = start_of_file(path, size);
    if (is_png(bytes)) return is_cart_picture(path, bytes) ? FileContent::cart : FileContent::binary;
    if (is_cart_image(bytes)) return FileContent::cart;
    const std::string text = decode_text(bytes);
    if (is_document(text) || is_p8(text)) return FileContent::cart;
    if (text.find('\0') != std::string::npos) return FileContent::binary;
    return is_lua(text) ? FileContent::code : FileContent::text;
}

bool has_code_name(const std::string& path) {
    const std::string name = lower_case(path);
    return name.ends_with(".lua") || name.ends_with(".p8lua");
}

bool has_cart_name(const std::string& path) {
    const std::string name = lower_case(path);
    return name.ends_with(".cart") || name.ends_with(".p8") || name.ends_with(".rom");
}

}  // namespace mote
