#include "tools/language_server/files.hpp"

#include <utility>

#include "runtime/base/text.hpp"
#include "runtime/platform/files.hpp"

namespace mote::lsp {

void Files::open(const std::string& path, const std::string& uri, const Json& version, std::string text) {
    open_[path] = {uri, version, std::make_shared<const TextFile>(path, std::move(text))};
}

std::shared_ptr<const TextFile> Files::read(const std::string& path) {
    if (const auto open = open_.find(path); open != open_.end()) return open->second.text;
    std::error_code error;
    const uintmax_t size = std::filesystem::file_size(path, error);  // This fails for a pipe or a device.
    if (error) return nullptr;
    const auto time = std::filesystem::last_write_time(path, error);
    DiskFile& file = disk_[path];
    if (file.text && file.time == time && file.size == size) return file.text;
    try {
        file = {time, size, std::make_shared<const TextFile>(path, from_encoding(read_file(path)))};
    } catch (const FileError&) {
        file = {};
    }
    return file.text;
}

std::string Files::uri_of(const std::string& path) const {
    const auto open = open_.find(path);
    return open != open_.end() ? open->second.uri : uri_of_path(path);
}

Json Files::json_of(const Location& location) const {
    return {{"uri", uri_of(location.path)}, {"range", location.range}};
}

}  // namespace mote::lsp
