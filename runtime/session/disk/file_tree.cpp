#include "runtime/session/disk/file_tree.hpp"

#include <algorithm>
#include <filesystem>

#include "runtime/base/text.hpp"
#include "runtime/platform/files.hpp"
#include "runtime/platform/paths.hpp"
#include "runtime/platform/windows_names.hpp"
#include "runtime/session/disk/zip_folder.hpp"
#include "runtime/session/disk/zip_start.hpp"

namespace mote {
namespace {

namespace fs = std::filesystem;

bool is_on_disk(const std::string& path) {
    std::error_code ignored;
    return !objection_to(path) && fs::is_regular_file(to_path(path), ignored);
}

// The rest of `path` after `folder`, if it starts so. Both are normal.
std::optional<std::string> path_below(const std::string& folder, const std::string& path) {
    const fs::path relative = to_path(path).lexically_relative(to_path(folder));
    if (relative.empty() || *relative.begin() == "..") return std::nullopt;
    std::string rest = relative == "." ? "" : path_text(relative);
    if (rest.ends_with('/')) rest.pop_back();
    return rest;
}

}  // namespace

bool has_zip_name(std::string_view path) {
    return lower_case(path).ends_with(".zip");
}

std::optional<std::string> zip_holding(const std::string& path) {
    const std::string lower = replace_all(lower_case(path), "\\", "/");
    constexpr std::string_view ending = ".zip/";
    for (size_t at = lower.find(ending); at != std::string::npos; at = lower.find(ending, at + 1)) {
        if (std::string zip = path.substr(0, at + ending.size() - 1); is_on_disk(zip)) return zip;
    }
    return std::nullopt;
}

FileTree::FileTree(const std::string& path)
    : start_(with_slashes(path)),
      zip_path_(zip_holding(start_).value_or("")),
      real_zip_path_(is_zip() ? canonical_path(zip_path_) : "") {}

// A zip holds no links, so the words of a path say where it leads.
std::optional<std::string> FileTree::member_at(const std::string& path) const {
    const auto whole_of = [](const std::string& each) {
        return tidy_path(to_path(absolute_path(replace_all(each, "\\", "/"))));
    };
    const std::string whole = whole_of(path);
    auto member = path_below(whole_of(zip_path_), whole);
    return member ? member : path_below(real_zip_path_, whole);
}

bool FileTree::reaches(const std::string& path) const {
    if (is_zip()) return member_at(path).has_value();
    const std::string share = lower_case(network_share_of(path));
    return share.empty() || share == lower_case(network_share_of(start_)) ||
           share == lower_case(network_share_of(canonical_path(start_)));
}

std::string FileTree::root_for(const std::string& cart_path, const std::string& root) const {
    if (const auto start = root.empty() && is_zip() && zip_if_sound() ? start_of(zip()) : std::nullopt) {
        std::string named = start->root.empty() ? zip_path_ : zip_path_ + "/" + start->root;
        if (reaches(named) && is_inside(cart_path, named)) return named;
    }
    if (root.empty()) return path_text(to_path(cart_path).parent_path());
    return !is_zip() || reaches(root) ? with_slashes(root) : zip_path_;
}

std::string FileTree::real_path(const std::string& path) const {
    const auto member = is_zip() ? member_at(path) : std::nullopt;
    if (!member) return canonical_path(path);
    return member->empty() ? real_zip_path_ : real_zip_path_ + "/" + *member;
}

bool FileTree::is_inside(const std::string& path, const std::string& folder) const {
    return reaches(path) && path_below(real_path(folder), real_path(path));
}

bool FileTree::is_file(const std::string& path) const {
    if (!is_zip()) return reaches(path) && is_on_disk(path);
    const auto member = member_at(path);
    return member && zip_if_sound() != nullptr && zip_->files().contains(*member);
}

bool FileTree::is_folder(const std::string& path) const {
    if (std::error_code ignored; !is_zip()) return reaches(path) && fs::is_directory(to_path(path), ignored);
    const auto member = member_at(path);
    return member && zip_if_sound() != nullptr && zip_->has_folder(*member);
}

std::vector<std::string> FileTree::names_in(const std::string& folder) const {
    std::vector<std::string> names;
    if (is_zip()) {
        const auto member = member_at(folder);
        return member && zip_if_sound() != nullptr ? zip_->names_in(*member) : names;
    }
    std::error_code error;
    for (fs::directory_iterator entry(to_path(folder.empty() ? "." : folder), error);
         !error && entry != fs::directory_iterator(); entry.increment(error)) {
        names.push_back(path_text(entry->path().filename()));
    }
    std::ranges::sort(names);
    return names;
}

std::string FileTree::ignoring_case(const std::string& path) const {
    if (is_zip()) {
        const auto member = member_at(path);
        return member && zip_if_sound() != nullptr ? zip_path_ + "/" + zip_->ignoring_case(*member) : path;
    }
    if (!reaches(path) || objection_to(path)) return path;
    const std::string whole = replace_all(path, "\\", "/");
    std::string found = network_share_of(whole);
    const fs::path rest = to_path(whole.substr(found.size()));
    for (const fs::path& part : found.empty() ? rest : rest.relative_path()) {
        const std::string typed = path_text(to_path(found) / part);
        if (std::error_code ignored; fs::exists(to_path(typed), ignored)) {
            // The way to the first cart stays as its user spelt it.
            found = start_.starts_with(typed + "/") ? typed : spelt_as_on_disk(typed);
        } else {
            const auto names = names_in(found);
            const auto match = std::ranges::find(names, lower_case(path_text(part)), lower_case);
            found = match != names.end() ? path_text(to_path(found) / to_path(*match)) : typed;
        }
    }
    return found;
}

std::string FileTree::read(const std::string& path) const {
    if (!is_zip()) return read_file(path);
    const auto member = member_at(path);
    if (!member) throw FileError(path, "this leads out of the zip");
    return zip().read(*member);
}

void FileTree::watch(FileWatcher* watcher, const std::string& path) const {
    if (watcher != nullptr) watcher->watch(is_zip() ? zip_path_ : path);
}

ZipFolder& FileTree::zip() const {
    if (!zip_) zip_ = std::make_shared<ZipFolder>(zip_path_);
    return *zip_;
}

uint64_t FileTree::size_in_zip(const std::string& path) const {
    const ZipEntry& entry = zip().files().at(member_at(path).value());
    return std::max(entry.size, entry.packed_size);
}

const ZipFolder* FileTree::zip_if_sound() const try { return &zip(); } catch (const FileError&) {
    return nullptr;
}

void FileTree::forget() {
    zip_.reset();
}

bool is_game_file(const std::string& path) {
    return FileTree(path).is_file(path);
}

std::string read_game_file(const std::string& path) {
    return FileTree(path).read(path);
}

void refuse_writing_in_zip(const std::string& path) {
    if (zip_holding(path + "/"))
        throw FileError(path, "a zip is only read, and never changed; unpack it first");
}

}  // namespace mote
