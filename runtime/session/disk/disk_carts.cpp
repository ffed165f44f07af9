#include "runtime/session/disk/disk_carts.hpp"

#include <algorithm>
#include <filesystem>

#include "runtime/base/cart_error.hpp"
#include "runtime/base/text.hpp"
#include "runtime/cart/read.hpp"
#include "runtime/platform/files.hpp"
#include "runtime/platform/paths.hpp"
#include "runtime/session/disk/code_files.hpp"
#include "runtime/session/disk/source_picture.hpp"

namespace mote {
namespace {

namespace fs = std::filesystem;

std::string extension_of(const std::string& path) {
    return lower_case(path_text(to_path(path).extension()));
}

// Some carts have lost the ".p8" of their name, but most such files are a game's artwork.
bool may_be_picture(const std::string& path) {
    return extension_of(path) == ".png" && extension_of(path_text(to_path(path).stem())) != ".p8";
}

std::optional<std::string> read_include(const FileTree& files, const std::string& name,
                                        const std::string& root, FileWatcher* watcher) {
    const std::string path = files.ignoring_case(name);
    check_may_include(files, path, root);
    files.watch(watcher, path);
    return files.is_file(path) ? std::optional(files.read(path)) : std::nullopt;
}

std::shared_ptr<const Cart> read_cart_in(const FileTree& files, const std::string& path,
                                         std::string_view bytes, const std::string& root,
                                         FileWatcher* watcher) {
    const auto reader = [&](const std::string& name) { return read_include(files, name, root, watcher); };
    return std::make_shared<const Cart>(read_cart(with_slashes(path), bytes, reader));
}

}  // namespace

std::shared_ptr<const Cart> load_cart(const std::string& path, const std::string& root,
                                      FileWatcher* watcher) {
    const FileTree files(path);
    files.watch(watcher, path);
    return read_cart_in(files, path, files.read(path), files.root_for(path, root), watcher);
}

std::shared_ptr<const Cart> load_cart_from(const std::string& path, std::string_view bytes,
                                           const std::string& root, FileWatcher* watcher) {
    const FileTree files(path);
    return read_cart_in(files, path, bytes, files.root_for(path, root), watcher);
}

DiskCarts::DiskCarts(const std::string& cart_path, const std::string& root)
    : files_(cart_path), root_(files_.root_for(cart_path, root)) {}

void DiskCarts::keep_as_it_is(const std::string& path) {
    const std::string real = files_.real_path(path);
    if (!kept_.contains(real)) kept_[real] = read_file_if_present(path);
}

bool DiskCarts::has_file(const std::string& path) const {
    const auto kept = kept_.empty() ? kept_.end() : kept_.find(files_.real_path(path));
    return kept != kept_.end() ? kept->second.has_value() : files_.is_file(path);
}

std::string DiskCarts::bytes_of(const std::string& path) const {
    files_.watch(watcher_, path);
    const auto kept = kept_.find(files_.real_path(path));
    return kept != kept_.end() ? kept->second.value_or("") : files_.read(path);
}

std::optional<std::string> DiskCarts::best_cart_in(const std::string& folder, const CartName& wanted) {
    // No other file can be better than one of the exact name, so that needs no new search of the folder.
    std::vector<std::string>& files = listings_[folder];
    const fs::path exact = to_path(folder) / to_path(wanted.file());
    if (std::ranges::binary_search(files, wanted.file()) && wanted.rank(wanted.file()) &&
        has_file(path_text(exact)))
        return tidy_path(exact);

    files = files_.names_in(folder);
    std::optional<std::pair<int, fs::path>> best;
    for (const std::string& file : files) {
        const auto order = wanted.rank(file);
        if (!order || (best && *order >= best->first)) continue;
        if (const fs::path path = to_path(folder) / to_path(file); has_file(path_text(path)))
            best = {*order, path};
    }
    return best ? std::optional(tidy_path(best->second)) : std::nullopt;
}

std::shared_ptr<const Cart> DiskCarts::find_cart(const Cart& from, const std::string& name) {
    const CartName wanted(name);
    for (const std::string& guess : wanted.folders(from.path, root_)) {
        // Tidied before it is checked: after a link, taking out a .. changes where a path leads.
        const std::string folder = tidy_path(to_path(files_.ignoring_case(guess)));
        if (!files_.is_inside(folder, root_)) continue;
        const auto path = best_cart_in(folder, wanted);
        if (!path || !files_.is_inside(*path, root_)) continue;
        auto& cart = carts_[*path];
        try {
            if (!cart) cart = read_cart_in(files_, *path, bytes_of(*path), root_, watcher_);
            return cart;
        } catch (const CartError&) {
            if (!may_be_picture(*path)) throw;
        }
    }
    return nullptr;
}

std::shared_ptr<const Cart> DiskCarts::find_module(const Cart& from, const std::string& path) {
    const std::string file = tidy_path(to_path(from.path).parent_path() / to_path(path));
    if (const auto known = carts_.find(file); known != carts_.end()) return known->second;
    const auto reader = [&](const std::string& name) { return read_include(files_, name, root_, watcher_); };
    const auto bytes = reader(file);
    if (!bytes) return nullptr;
    return carts_[file] = read_module(file, *bytes, reader);
}

std::shared_ptr<const SourcePicture> DiskCarts::find_picture(const Cart& from, const std::string& path) {
    const fs::path start = path.starts_with('/') ? to_path(root_) : to_path(from.path).parent_path();
    const std::string found = files_.ignoring_case(path_text(start / to_path(path).relative_path()));
    const std::string file = tidy_path(to_path(found));
    if (extension_of(file) != ".png" || !files_.is_inside(file, root_) || !has_file(file)) return nullptr;
    auto& picture = pictures_[files_.real_path(file)];
    if (!picture) picture = std::make_shared<const SourcePicture>(read_source_picture(file, bytes_of(file)));
    return picture;
}

std::vector<std::string> DiskCarts::list_carts(const Cart& from, const std::string& folder) {
    const fs::path start = folder.starts_with('/') ? to_path(root_) : to_path(from.path).parent_path();
    const std::string path = files_.ignoring_case(path_text(start / to_path(folder).relative_path()));
    if (!files_.is_inside(path, root_)) return {};

    std::vector<std::string> listed;
    for (const std::string& name : files_.names_in(path)) {
        const std::string file = path_text(to_path(path) / to_path(name));
        if (name.starts_with('.') || name == output_folder) continue;
        if (is_link(file) && !files_.is_inside(file, root_)) continue;
        if (files_.is_folder(file)) {
            listed.push_back(name + "/");
        } else if (CartName(name).rank(name) && !may_be_picture(name) && has_file(file)) {
            listed.push_back(name);
        }
    }
    return listed;
}

void DiskCarts::forget(FileWatcher* watcher) {
    carts_.clear();
    pictures_.clear();
    listings_.clear();
    files_.forget();
    watcher_ = watcher;
}

std::string DiskCarts::real_folder(const std::string& folder) {
    std::string& real = real_folders_[folder];
    if (real.empty()) real = path_text(to_path(files_.real_path(folder)) / "");
    return real;
}

std::vector<std::string> DiskCarts::files_in(const std::string& folder) {
    // This may be where the game was before it moved, in another zip or in none.
    return FileTree(folder).names_in(folder);
}

}  // namespace mote
