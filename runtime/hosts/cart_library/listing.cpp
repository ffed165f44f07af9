#include "runtime/hosts/cart_library/listing.hpp"

#include <algorithm>
#include <deque>
#include <filesystem>
#include <fstream>
#include <set>
#include <tuple>

#include "runtime/base/file_error.hpp"
#include "runtime/base/file_names.hpp"
#include "runtime/base/text.hpp"
#include "runtime/hosts/menu/overlay.hpp"
#include "runtime/platform/paths.hpp"
#include "runtime/session/disk/disk_carts.hpp"
#include "runtime/session/disk/zipped_game.hpp"

namespace mote {
namespace {

namespace fs = std::filesystem;

constexpr size_t most_files_searched = 500'000;
constexpr int most_pictures_tried = 200;  // In one folder.

// Some carts have lost the ".p8" of their name. They are told from artwork by their size, of 160 by 205.
bool has_size_of_cartridge(const fs::path& path) {
    constexpr std::string_view size{"IHDR\0\0\0\xa0\0\0\0\xcd", 12};
    std::string start(2 * size.size(), '\0');
    std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
    return start.ends_with(size);
}

bool is_cart_name(const std::string& lower) {
    // A browser names a second download "game.p8 (1).png".
    const bool has_p8 = lower.find(".p8") != std::string::npos;
    return lower.ends_with(".p8") || lower.ends_with(".cart") || lower.ends_with(".rom") ||
           has_zip_name(lower) || (has_p8 && lower.ends_with(".png"));
}

// Returns how many files it has looked at.
size_t add_files_in(const std::string& folder, std::vector<ListedFile>& files, std::error_code& error) {
    size_t count = 0;
    int pictures = 0;
    for (fs::directory_iterator entry(to_path(folder), error); !error && entry != fs::directory_iterator();
         entry.increment(error), ++count) {
        const std::string name = path_text(entry->path().filename());
        if (name.starts_with('.') || name == "__MACOSX" || name == output_folder ||
            name.ends_with(".goldens"))
            continue;
        const std::string lower = lower_case(name);
        std::error_code unknown;
        const bool is_folder = entry->is_directory(unknown);
        if (!is_folder && !entry->is_regular_file(unknown)) continue;  // Reading a pipe would never end.
        if (is_folder || is_cart_name(lower) ||
            (lower.ends_with(".png") && ++pictures <= most_pictures_tried && has_size_of_cartridge(*entry)))
            files.push_back(listed(path_text(entry->path()), is_folder));
    }
    return count;
}

// Each number gets its length in front, so that numbers sort by their values.
std::string sort_key(const std::string& name) {
    std::string key;
    const std::string stem = stem_of(name);
    for (std::string_view rest = stem; !rest.empty();) {
        const size_t digits = std::min(rest.find_first_not_of("0123456789"), rest.size());
        if (digits > 0) key += {'0', static_cast<char>(digits)};
        key += rest.substr(0, std::max<size_t>(digits, 1));
        rest.remove_prefix(std::max<size_t>(digits, 1));
    }
    return key;
}

std::vector<ListedFile> sorted(std::vector<ListedFile> files) {
    std::vector<std::tuple<bool, std::string, std::string_view, size_t>> order;
    order.reserve(files.size());
    for (const ListedFile& file : files)
        order.emplace_back(!file.is_folder, sort_key(file.search_text), file.path, order.size());
    std::ranges::sort(order);
    std::vector<ListedFile> result;
    result.reserve(files.size());
    for (const auto& place : order) result.push_back(std::move(files[std::get<size_t>(place)]));
    return result;
}

}  // namespace

ListedFile listed(const std::string& path, bool is_folder, std::string name) {
    if (name.empty()) name = path.ends_with('/') ? path : without_folder(path);
    std::string search_text = plain_letters(name);
    return {path, std::move(name), is_folder, std::move(search_text)};
}

std::string full_path(const std::string& path) {
    fs::path full = to_path(absolute_path(path));
    // After a link, ".." does not lead back to the folder that is named before it.
    if (std::ranges::count(full, "..") > 0) full = to_path(canonical_path(path));
    full = to_path(tidy_path(full));
    return path_text(full.has_filename() ? full : full.parent_path());
}

std::vector<ListedFile> list_folder(const std::string& folder) {
    std::vector<ListedFile> files;
    std::error_code error;
    if (has_zip_name(folder) && !fs::is_directory(to_path(folder), error)) {
        for (const std::string& cart : starting_carts(folder)) files.push_back(listed(cart, false));
        return sorted(std::move(files));
    }
    add_files_in(folder, files, error);
    if (error) throw FileError(folder, "cannot read: " + error.message());
    return sorted(std::move(files));
}

bool has_carts(const std::string& folder) {
    std::vector<ListedFile> files;
    std::error_code ignored;
    add_files_in(folder, files, ignored);
    return std::ranges::any_of(
        files, [](const ListedFile& file) { return !file.is_folder && !has_zip_name(file.name); });
}

bool is_folder_of_games(const std::string& path) {
    std::error_code ignored;
    return fs::is_directory(to_path(path), ignored) ||
           (has_zip_name(path) && starting_carts(path).size() > 1);
}

FoundCarts carts_under(const std::vector<std::string>& folders, const std::function<bool()>& should_stop) {
    FoundCarts found;
    std::set<std::string> seen;
    std::deque<std::string> waiting(folders.begin(), folders.end());
    for (size_t count = 0; !waiting.empty() && !should_stop(); waiting.pop_front()) {
        found.is_complete = count < most_files_searched;
        if (!found.is_complete) break;
        std::error_code ignored;
        if (!seen.insert(canonical_path(waiting.front())).second) continue;
        std::vector<ListedFile> files;
        count += add_files_in(waiting.front(), files, ignored);
        for (ListedFile& file : files) {
            if (!file.is_folder) {
                found.carts.push_back(std::move(file));
            } else if (!is_link(file.path)) {
                waiting.push_back(file.path);
            }
        }
    }
    found.carts = sorted(std::move(found.carts));
    return found;
}

}  // namespace mote
