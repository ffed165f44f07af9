#include "runtime/session/run/source_file.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "runtime/base/cart_error.hpp"
#include "runtime/base/file_names.hpp"
#include "runtime/base/limits.hpp"
#include "runtime/base/text.hpp"
#include "runtime/cart/document.hpp"
#include "runtime/cart/p8.hpp"
#include "runtime/cart/p8scii.hpp"
#include "runtime/cart/png.hpp"
#include "runtime/cart/rom.hpp"
#include "runtime/cart/tokens.hpp"
#include "runtime/console/program.hpp"
#include "runtime/platform/files.hpp"
#include "runtime/platform/input_stream.hpp"
#include "runtime/platform/paths.hpp"
#include "runtime/replay/state_file.hpp"
#include "runtime/session/disk/file_tree.hpp"

namespace mote {
namespace {

// Not by read_file, since looking at an output does not make it an input.
std::string start_of_file(const std::string& path, size_t size) {
    std::string bytes(std::min(size, limit::code_size.most), '\0');
    std::ifstream file = open_input_stream(path);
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
    const uintmax_t size = std::filesystem::file_size(to_path(path), no_regular_file);
    if (no_regular_file) return FileContent::missing;

    const std::string bytes = start_of_file(path, size);
    if (is_png(bytes)) return is_cart_picture(path, bytes) ? FileContent::cart : FileContent::binary;
    if (bytes.starts_with(StateStart::signature)) return FileContent::state;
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

void refuse_source(const Output& output) {
    const std::string& path = output.path;
    const std::string target = follow_links(path);
    if (has_zip_name(target) && content_of_file(target) == FileContent::binary) refuse_output(path, "a zip");
    refuse_writing_in_zip(folder_of(path));
    const bool leads_to_code = has_code_name(target) && !has_code_name(path);
    if (output.is_source && !leads_to_code) return;

    const FileContent content = content_of_file(target);
    if (content == FileContent::cart) refuse_output(path, "a cart");
    if (content == FileContent::code) refuse_output(path, "code");
    if (content == FileContent::state && !output.is_state) refuse_output(path, "a saved state");
    for (const std::string& name : {path, target}) {
        if (has_cart_name(name) || has_code_name(name))
            throw FileError(path, "this name is for a cart or code; give another name");
    }
}

}  // namespace mote
