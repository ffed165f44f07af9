#include "tools/editor/editing/backup.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <utility>
#include <vector>

#include "runtime/base/text.hpp"
#include "runtime/platform/file_lock.hpp"
#include "runtime/platform/files.hpp"
#include "runtime/platform/paths.hpp"

namespace mote::editor {
namespace {

namespace fs = std::filesystem;

std::string backup_name(const std::string& cart, int number) {
    return (number == 1 ? cart : cart + "." + std::to_string(number)) + ".unsaved";
}

// The newest first.
std::vector<std::string> backups_of(const std::string& cart_path) {
    const std::string cart = path_text(to_path(cart_path).filename());
    std::vector<std::pair<fs::file_time_type, std::string>> found;
    std::error_code ignored;
    for (const fs::directory_entry& entry :
         fs::directory_iterator(to_path(absolute_path(cart_path)).parent_path(), ignored)) {
        const fs::path name = entry.path().filename();
        const std::string suffix = path_text(name.stem().extension());
        const int number = suffix.empty() ? 1 : parse_count(suffix.substr(1)).value_or(1);
        if (path_text(name) == backup_name(cart, number) && entry.is_regular_file(ignored))
            found.emplace_back(entry.last_write_time(ignored), backup_name(cart_path, number));
    }
    std::ranges::sort(found, std::greater());
    std::vector<std::string> paths(found.size());
    std::ranges::transform(found, paths.begin(), [](const auto& each) { return each.second; });
    return paths;
}

}  // namespace

// A backup is unlocked for a moment while its editor replaces it. Both that and this hold the folder's lock,
// so that a live backup is never taken for one left behind.
bool Backup::adopt() {
    if (backups_of(cart_path_).empty()) return false;
    const FileLock lock(cart_path_);
    for (const std::string& path : backups_of(cart_path_)) {
        if (!claim_.take(path)) continue;
        path_ = path;
        return true;
    }
    return false;
}

std::string Backup::read() const {
    // A backup holds two versions of the cart, so it may be twice the size that read_file allows.
    std::ostringstream stream;
    stream << std::ifstream(to_path(path_), std::ios::binary).rdbuf();
    return stream.str();
}

void Backup::write(std::string_view bytes, std::chrono::milliseconds patience) {
    const FileLock lock(cart_path_, patience);
    std::string path = is_on_disk() ? path_ : "";
    std::error_code ignored;
    for (int number = 1; path.empty(); ++number) {
        if (!fs::is_regular_file(to_path(backup_name(cart_path_, number)), ignored))
            path = backup_name(cart_path_, number);
    }
    claim_.let_go();  // Windows cannot replace a file that is open.
    try {
        write_file(path, bytes);
    } catch (const FileError&) {
        if (path == path_) claim_.take(path);
        throw;
    }
    claim_.take(path);
    path_ = path;
}

void Backup::remove() {
    claim_.remove(std::exchange(path_, {}));
}

}  // namespace mote::editor
