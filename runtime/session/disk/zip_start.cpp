#include "runtime/session/disk/zip_start.hpp"

#include "runtime/base/file_error.hpp"
#include "runtime/base/file_names.hpp"
#include "runtime/base/text.hpp"
#include "runtime/session/disk/zip_folder.hpp"

namespace mote {

std::string to_text(const ZipStart& start) {
    return "cart: " + start.cart + "\nroot: " + (start.root.empty() ? "." : start.root) + "\n";
}

std::optional<ZipStart> start_of(ZipFolder& zip) try {
    if (!zip.files().contains(ZipStart::file_name)) return std::nullopt;
    const std::string text = decode_text(zip.read(ZipStart::file_name));
    std::string cart;
    std::optional<std::string> root;
    for (const std::string_view line : split_at(text, '\n')) {
        const std::string_view value = trim(line.substr(line.find(':') + 1));
        if (line.starts_with("cart:")) cart = zip.ignoring_case(normal_path(value));
        if (line.starts_with("root:")) root = zip.ignoring_case(normal_path(value));
    }
    if (!zip.files().contains(cart)) return std::nullopt;
    return ZipStart{cart, root.value_or(normal_path(folder_of(cart)))};
} catch (const FileError&) {
    return std::nullopt;
}

}  // namespace mote
