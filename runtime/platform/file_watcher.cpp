#include "runtime/platform/file_watcher.hpp"

#include <algorithm>

#include "runtime/platform/file_info.hpp"

#include "runtime/platform/files.hpp"

namespace mote {
namespace {

constexpr int looks_when_saved = 2;
constexpr int looks_when_gone = 15;

}  // namespace

FileWatcher::Stamp FileWatcher::stamp_of(const std::string& path) {
    const auto info = file_info(path);
    return info ? Stamp{info->time, info->size, info->number} : Stamp{};
}

void FileWatcher::watch(const std::string& path) {
    if (files_.contains(path)) return;
    const Stamp stamp = stamp_of(path);
    files_[path] = {stamp, stamp};
}

std::vector<std::string> FileWatcher::poll() {
    std::vector<std::string> changed;
    for (auto& [path, file] : files_) {
        const Stamp now = stamp_of(path);
        file.looks = now == file.seen ? std::min(file.looks + 1, looks_when_gone) : 1;
        file.seen = now;
        if (now == file.told || file.looks < (now.size > 0 ? looks_when_saved : looks_when_gone)) continue;
        file.told = now;
        changed.push_back(path);
    }
    return changed;
}

void FileWatcher::overlook(const std::string& path, const std::function<void()>& write) {
    const Stamp before = stamp_of(path);
    write();
    // A file may be watched under several names.
    for (auto& [name, file] : files_) {
        if (file.told == before && is_same_file(name, path)) file.told = file.seen = stamp_of(name);
    }
}

}  // namespace mote
