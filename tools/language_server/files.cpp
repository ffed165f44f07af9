#include "tools/language_server/files.hpp"

#include <filesystem>
#include <utility>

#include "runtime/base/text.hpp"
#include "runtime/platform/files.hpp"
#include "runtime/platform/paths.hpp"

namespace mote::lsp {

void Files::open(const std::string& path, const std::string& uri, const Json& version, std::string text) {
    open_[path] = {uri, version, std::make_shared<const TextFile>(path, std::move(text))};
}

std::shared_ptr<const TextFile> Files::read(const std::string& path) {
    if (const auto open = open_.find(path); open != open_.end()) return open->second.text;
    if (std::error_code ignored; !std::filesystem::is_regular_file(to_path(path), ignored)) return nullptr;
    const auto info = file_info(path);
    DiskFile& file = disk_[path];
    if (file.text && file.info == info) return file.text;
    try {
        file = {info, std::make_shared<const TextFile>(path, from_encoding(read_file(path)))};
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
