#include "runtime/session/run/cart_backup.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "runtime/base/limits.hpp"
#include "runtime/base/sha1.hpp"
#include "runtime/platform/files.hpp"
#include "runtime/platform/input_stream.hpp"
#include "runtime/platform/paths.hpp"

namespace mote {

std::optional<std::string> back_up(const std::string& path, std::string_view new_bytes,
                                   const std::string& data_folder) {
    std::error_code no_regular_file;
    const uintmax_t size = std::filesystem::file_size(to_path(path), no_regular_file);
    if (no_regular_file || size == 0 || is_stream(path)) return std::nullopt;
    if (!limit::file_size.allows(size)) throw FileError(path, limit::file_size.excess(size));

    // Not by read_file, which would make it an input of the command.
    std::string old(size, '\0');
    if (!open_input_stream(path).read(old.data(), std::ssize(old)))
        throw FileError(path, "cannot read it to keep a copy");
    if (old == new_bytes) return std::nullopt;

    // Named by its content, so that no copy replaces a different one.
    const std::string name = path_text(to_path(path).filename());
    const size_t dot = std::min(name.find('.'), name.size());
    const Sha1 hash = sha1(old);
    std::string copy = fmt::format("{}/backups/{}-{:02x}{}", data_folder, name.substr(0, dot),
                                   fmt::join(hash.begin(), hash.begin() + 6, ""), name.substr(dot));
    make_parent_folders(copy);
    write_file(copy, old);
    return copy;
}

}  // namespace mote
