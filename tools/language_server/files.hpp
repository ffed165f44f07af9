// The files that the server reads: the editor's text of those that it has open, and the disk's of the rest.
// Every path is a real_name.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "runtime/platform/file_info.hpp"
#include "tools/language_server/text_file.hpp"

namespace mote::lsp {

class Files {
public:
    struct OpenFile {
        std::string uri;  // As the editor spells it.
        Json version;
        std::shared_ptr<const TextFile> text;
    };

    void open(const std::string& path, const std::string& uri, const Json& version, std::string text);
    void close(const std::string& path) { open_.erase(path); }
    const std::map<std::string, OpenFile>& open_files() const { return open_; }

    // Null if the file cannot be read. It gives the same object for as long as the file stays the same.
    std::shared_ptr<const TextFile> read(const std::string& path);

    std::string uri_of(const std::string& path) const;
    Json json_of(const Location& location) const;

private:
    struct DiskFile {
        std::optional<FileInfo> info;
        std::shared_ptr<const TextFile> text;
    };

    std::map<std::string, OpenFile> open_;
    std::map<std::string, DiskFile> disk_;
};

}  // namespace mote::lsp
