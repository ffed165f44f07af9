#include "runtime/session/disk/code_files.hpp"

#include <stdexcept>

#include "runtime/base/text.hpp"
#include "runtime/platform/paths.hpp"

namespace mote {

void check_may_include(const FileTree& files, const std::string& path, const std::string& root) {
    if (!files.reaches(path)) {
        throw std::runtime_error(files.is_zip() ? "a cart in a zip may read only what is in the zip"
                                                : "a cart may not read from another computer");
    }
    const std::string extension = lower_case(path_text(to_path(files.real_path(path)).extension()));
    if (!files.is_inside(path, root) && extension != ".lua" && extension != ".p8" && extension != ".p8lua") {
        throw std::runtime_error(
            "outside the cart's folder, only .lua, .p8 and .p8lua files may be included");
    }
}

std::shared_ptr<const Cart> read_module(const std::string& path, std::string_view bytes,
                                        const FileReader& reader) {
    const bool is_empty = first_written_line(decode_text(bytes)).empty();
    return std::make_shared<const Cart>(read_cart(path, is_empty ? "--" : bytes, reader));
}

}  // namespace mote
