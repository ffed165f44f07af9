// A zip as a read-only folder. Names here are from the top of the zip, in UTF-8, with forward slashes.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "runtime/session/disk/zip_reader.hpp"

namespace mote {

class ZipFolder {
public:
    // Throws FileError.
    explicit ZipFolder(const std::string& path);

    // It holds no links, no names that lead out of it, and none of what macOS adds.
    const std::map<std::string, ZipEntry>& files() const { return files_; }
    // The name of an entry that was left out as a link or as unsafe, if any was.
    const std::string& unsafe_name() const { return unsafe_name_; }

    bool has_folder(const std::string& name) const;
    // A folder's files and subfolders, sorted. The top folder's name is empty.
    std::vector<std::string> names_in(const std::string& folder) const;
    // The name as the zip spells it, as far as it has one that differs only in letter case.
    std::string ignoring_case(const std::string& name) const;

    // Throws FileError.
    std::string read(const std::string& name);

private:
    std::string path_;
    ZipReader reader_;
    std::map<std::string, ZipEntry> files_;
    std::string unsafe_name_;
    // For each folder that has been searched, its names by their lower case.
    mutable std::map<std::string, std::map<std::string, std::string>> spellings_;
};

}  // namespace mote
