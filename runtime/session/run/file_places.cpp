#include "runtime/session/run/file_places.hpp"

#include <algorithm>
#include <filesystem>

#include "runtime/base/file_names.hpp"
#include "runtime/base/text.hpp"
#include "runtime/platform/files.hpp"
#include "runtime/platform/paths.hpp"
#include "runtime/platform/windows_names.hpp"
#include "runtime/session/disk/disk_carts.hpp"

namespace mote {
namespace {

// `relative` is a normal path. The folder itself is the user's choice, so it may be a link.
std::string path_under(const std::string& folder, const std::string& relative) {
    const auto is_forbidden = [](uint8_t c) { return c < ' ' || c == ':'; };
    std::filesystem::path path = to_path(folder);
    for (const std::string_view part : split_at(relative, '/')) {
        if (part == "..") throw FileError(relative, "a cart may write only under its root");
        if (part.starts_with('.') || std::ranges::any_of(part, is_forbidden))
            throw FileError(relative, "a cart may not write a file of this name");
        if (const auto objection = objection_to(std::string(part))) throw FileError(relative, *objection);
        path /= to_path(part);
        if (is_link(path_text(path)))
            throw FileError(path_text(path), "this is a link, and a cart's files may not be");
    }
    if (is_stream(path_text(path))) throw FileError(path_text(path), "this is not an ordinary file");
    return path_text(path);
}

}  // namespace

FilePlaces::FilePlaces(FilePlace place, std::string save_folder, std::string desktop)
    : place_(place), save_folder_(std::move(save_folder)), desktop_(std::move(desktop)) {}

void FilePlaces::follow_new_game(const std::string& cart_path, const std::string& root) {
    const FileTree files(cart_path);
    root_ = root.empty() ? folder_of(cart_path) : files.root_for(cart_path, root);
    game_folder_ = relative_path(files.real_path(root_), files.real_path(folder_of(cart_path)));
}

std::string FilePlaces::from_root(const std::string& in_game) const {
    return normal_path(
        std::string("./").append(in_game.starts_with('/') ? "" : game_folder_ + "/").append(in_game));
}

std::string FilePlaces::path_in_root(const std::string& in_game) const {
    return path_under(root_, from_root(in_game));
}

std::optional<std::string> FilePlaces::path_of(const FileName& name) {
    const auto first_free = [&](const std::string& path) {
        return first_free_path(path, last_numbers_[path]);
    };
    const auto first_free_under = [&](const std::string& folder, const std::string& relative) {
        const std::string free = without_folder(first_free(path_under(folder, relative)));
        return path_under(folder, folder_of(relative) + free);
    };
    if (name.is_for_desktop && !desktop_.empty())
        return first_free_under(desktop_, to_stored_name(without_folder(name.in_save_folder)));

    if (place_ == FilePlace::save_folder || name.in_game.empty()) {
        const std::string& folder = save_folder_.path();
        if (folder.empty()) return std::nullopt;
        return save_folder_.path_of(
            first_free(save_folder_.path_of(name.in_save_folder)).substr(folder.size() + 1));
    }

    const std::string relative = from_root(name.in_game);
    if (place_ == FilePlace::in_place) {
        refuse_writing_in_zip(path_under(root_, relative));
        return first_free_under(root_, relative);
    }

    // Only this run's files count as taken, so that every run gives the same names.
    const std::string pattern = without_folder(relative);
    for (int& number = last_numbers_[relative];; ++number) {
        const std::string file = replace_all(pattern, "%d", std::to_string(number));
        std::string path = path_under("", std::string(output_folder) + "/" + folder_of(relative) + file);
        if (file == pattern || !was_written(path)) return path;
    }
}

}  // namespace mote
