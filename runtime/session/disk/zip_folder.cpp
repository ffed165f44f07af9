#include "runtime/session/disk/zip_folder.hpp"

#include <algorithm>
#include <string_view>

#include "runtime/base/file_error.hpp"
#include "runtime/base/file_names.hpp"
#include "runtime/base/text.hpp"

namespace mote {
namespace {

bool is_unsafe_name(std::string_view name) {
    const bool has_drive = name.size() >= 2 && name[1] == ':';
    return name.starts_with('/') || has_drive || std::ranges::count(split_at(name, '/'), "..") > 0 ||
           std::ranges::any_of(name, [](uint8_t c) { return c < ' ' || c == 127; });
}

bool is_mac_litter(std::string_view name) {
    return std::ranges::any_of(split_at(name, '/'), [](std::string_view part) {
        return part.starts_with("._") || lower_case(part) == "__macosx";
    });
}

}  // namespace

ZipFolder::ZipFolder(const std::string& path) : path_(path), reader_(path) {
    const auto refuse_twice = [&](const std::string& name) {
        throw FileError(path, "the zip holds two different things named " + quote(name));
    };
    for (const ZipEntry& entry : reader_.entries()) {
        const std::string written = replace_all(entry.name, "\\", "/"), name = normal_path(written);
        if (written.ends_with('/') || name.empty() || is_mac_litter(written)) continue;
        if (entry.is_link || is_unsafe_name(written)) {
            unsafe_name_ = written;
            continue;
        }
        const ZipEntry& kept = files_.try_emplace(name, entry).first->second;
        if (kept.crc != entry.crc || kept.size != entry.size) refuse_twice(name);
    }
    // Some programs write a folder as an empty file with no final slash.
    std::erase_if(files_, [&](const auto& file) {
        const bool is_folder = has_folder(file.first);
        if (is_folder && file.second.size > 0) refuse_twice(file.first);
        return is_folder;
    });
}

bool ZipFolder::has_folder(const std::string& name) const {
    const auto first = files_.lower_bound(name + "/");
    return name.empty() || (first != files_.end() && first->first.starts_with(name + "/"));
}

std::vector<std::string> ZipFolder::names_in(const std::string& folder) const {
    const std::string prefix = folder.empty() ? "" : folder + "/";
    std::vector<std::string> names;
    for (auto file = files_.lower_bound(prefix); file != files_.end() && file->first.starts_with(prefix);) {
        const size_t slash = file->first.find('/', prefix.size());
        const std::string path = file->first.substr(0, slash);
        names.push_back(path.substr(prefix.size()));
        // Step over all that a subfolder holds: '0' is the character after the slash.
        file = slash == std::string::npos ? std::next(file) : files_.lower_bound(path + "0");
    }
    std::ranges::sort(names);
    return names;
}

std::string ZipFolder::ignoring_case(const std::string& name) const {
    if (files_.contains(name)) return name;
    std::string found;
    for (const std::string_view part : split_at(name, '/')) {
        const std::string start = found.empty() ? "" : found + "/", typed = start + std::string(part);
        if (files_.contains(typed) || has_folder(typed)) {
            found = typed;
            continue;
        }
        const auto [spellings, is_new] = spellings_.try_emplace(found);
        if (is_new) {
            for (const std::string& each : names_in(found))
                spellings->second.try_emplace(lower_case(each), each);
        }
        const auto match = spellings->second.find(lower_case(part));
        if (match == spellings->second.end()) break;
        found = start + match->second;
    }
    return found + name.substr(found.size());
}

std::string ZipFolder::read(const std::string& name) {
    const std::string path = path_ + "/" + name;
    const auto file = files_.find(name);
    if (file == files_.end()) throw FileError(path, "no such file");
    return reader_.read(file->second, path);
}

}  // namespace mote
