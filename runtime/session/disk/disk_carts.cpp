#include "runtime/session/disk/disk_carts.hpp"

#include <algorithm>
#include <filesystem>

#include "runtime/base/cart_error.hpp"
#include "runtime/base/text.hpp"
#include "runtime/cart/read.hpp"
#include "runtime/platform/files.hpp"
#include "runtime/session/disk/source_picture.hpp"

namespace mote {
namespace {

namespace fs = std::filesystem;

fs::path real_path(const fs::path& path) {
    std::error_code error;
    return fs::weakly_canonical(fs::absolute(path.empty() ? "." : path, error), error);
}

fs::path root_of(const std::string& cart_path, const std::string& root) {
    return root.empty() ? fs::path(cart_path).parent_path() : fs::path(root);
}

bool is_inside(const fs::path& path, const fs::path& root) {
    const fs::path relative = real_path(path).lexically_relative(real_path(root));
    return !relative.empty() && *relative.begin() != "..";
}

std::string extension_of(const fs::path& path) {
    return lower_case(path.extension().string());
}

// Some carts have lost the ".p8" of their name, but most such files are a game's artwork.
bool may_be_picture(const fs::path& path) {
    return extension_of(path) == ".png" && extension_of(path.stem()) != ".p8";
}

bool is_file(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

// Sorted, so that every host finds the same one first.
std::vector<std::string> names_in(const fs::path& folder) {
    std::vector<std::string> names;
    std::error_code error;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error);
         !error && entry != fs::directory_iterator(); entry.increment(error)) {
        names.push_back(entry->path().filename().string());
    }
    std::ranges::sort(names);
    return names;
}

// Carts are often written on systems that ignore letter case, and with either kind of slash.
fs::path ignoring_case(const std::string& path) {
    fs::path found;
    for (const fs::path& part : fs::path(replace_all(path, "\\", "/"))) {
        std::error_code ignored;
        const auto names = fs::exists(found / part, ignored) ? std::vector<std::string>() : names_in(found);
        const auto match = std::ranges::find(names, lower_case(part.string()), lower_case);
        found /= match != names.end() ? fs::path(*match) : part;
    }
    return found;
}

std::optional<std::string> read_include(const std::string& name, const fs::path& root, FileWatcher* watcher) {
    const fs::path path = ignoring_case(name);
    if (watcher != nullptr) watcher->watch(path.string());
    const std::string extension = extension_of(real_path(path));
    if (!is_inside(path, root) && extension != ".lua" && extension != ".p8" && extension != ".p8lua") {
        throw std::runtime_error(
            "outside the cart's folder, only .lua, .p8 and .p8lua files may be included");
    }
    return is_file(path) ? read_file_if_present(path.string()) : std::nullopt;
}

}  // namespace

std::shared_ptr<const Cart> load_cart(const std::string& path, const std::string& root,
                                      FileWatcher* watcher) {
    if (watcher != nullptr) watcher->watch(path);
    return load_cart_from(path, read_file(path), root, watcher);
}

std::shared_ptr<const Cart> load_cart_from(const std::string& path, std::string_view bytes,
                                           const std::string& root, FileWatcher* watcher) {
    const auto reader = [&](const std::string& name) {
        return read_include(name, root_of(path, root), watcher);
    };
    return std::make_shared<const Cart>(read_cart(path, bytes, reader));
}

DiskCarts::DiskCarts(const std::string& cart_path, const std::string& root)
    : root_(root_of(cart_path, root).string()) {}

void DiskCarts::keep_as_it_is(const std::string& path) {
    const std::string real = real_path(path).string();
    if (!kept_.contains(real)) kept_[real] = read_file_if_present(path);
}

bool DiskCarts::has_file(const std::string& path) const {
    const auto kept = kept_.empty() ? kept_.end() : kept_.find(real_path(path).string());
    return kept != kept_.end() ? kept->second.has_value() : is_file(path);
}

std::string DiskCarts::bytes_of(const std::string& path) const {
    if (watcher_ != nullptr) watcher_->watch(path);
    const auto kept = kept_.find(real_path(path).string());
    return kept != kept_.end() ? kept->second.value_or("") : read_file(path);
}

std::optional<std::string> DiskCarts::best_cart_in(const std::string& folder, const CartName& wanted) {
    // No other file can be better than one of the exact name, so that needs no new search of the folder.
    std::vector<std::string>& files = listings_[folder];
    const fs::path exact = fs::path(folder) / wanted.file();
    if (std::ranges::binary_search(files, wanted.file()) && wanted.rank(wanted.file()) &&
        has_file(exact.string()))
        return exact.lexically_normal().string();

    files = names_in(folder);
    std::optional<std::pair<int, fs::path>> best;
    for (const std::string& file : files) {
        const auto order = wanted.rank(file);
        if (!order || (best && *order >= best->first)) continue;
        if (const fs::path path = fs::path(folder) / file; has_file(path.string())) best = {*order, path};
    }
    return best ? std::optional(best->second.lexically_normal().string()) : std::nullopt;
}

std::shared_ptr<const Cart> DiskCarts::find_cart(const Cart& from, const std::string& name) {
    const CartName wanted(name);
    for (const std::string& guess : wanted.folders(from.path, root_)) {
        // Tidied before it is checked: after a link, taking out a .. changes where a path leads.
        const fs::path folder = ignoring_case(guess).lexically_normal();
        if (!is_inside(folder, root_)) continue;
        const auto path = best_cart_in(folder.string(), wanted);
        if (!path || !is_inside(*path, root_)) continue;
        auto& cart = carts_[*path];
        try {
            if (!cart) cart = load_cart_from(*path, bytes_of(*path), root_.empty() ? "." : root_, watcher_);
            return cart;
        } catch (const CartError&) {
            if (!may_be_picture(*path)) throw;
        }
    }
    return nullptr;
}

std::shared_ptr<const Cart> DiskCarts::find_module(const Cart& from, const std::string& path) {
    const std::string file = (fs::path(from.path).parent_path() / path).lexically_normal().string();
    if (const auto known = carts_.find(file); known != carts_.end()) return known->second;
    const auto reader = [&](const std::string& name) { return read_include(name, root_, watcher_); };
    const auto bytes = reader(file);
    if (!bytes) return nullptr;
    // A module may well be empty, which a cart may not.
    return carts_[file] = std::make_shared<const Cart>(
               read_cart(file, first_written_line(decode_text(*bytes)).empty() ? "--" : *bytes, reader));
}

std::shared_ptr<const SourcePicture> DiskCarts::find_picture(const Cart& from, const std::string& path) {
    const fs::path start = path.starts_with('/') ? fs::path(root_) : fs::path(from.path).parent_path();
    const std::string file =
        ignoring_case((start / fs::path(path).relative_path()).string()).lexically_normal().string();
    if (extension_of(file) != ".png" || !is_inside(file, root_) || !has_file(file)) return nullptr;
    auto& picture = pictures_[real_path(file).string()];
    if (!picture) picture = std::make_shared<const SourcePicture>(read_source_picture(file, bytes_of(file)));
    return picture;
}

std::vector<std::string> DiskCarts::list_carts(const Cart& from, const std::string& folder) {
    const fs::path start = folder.starts_with('/') ? fs::path(root_) : fs::path(from.path).parent_path();
    const fs::path path = ignoring_case((start / fs::path(folder).relative_path()).string());
    if (!is_inside(path, root_)) return {};

    std::vector<std::string> listed;
    for (const std::string& name : names_in(path)) {
        std::error_code ignored;
        if (name.starts_with('.') || name == output_folder) continue;
        if (fs::is_symlink(path / name, ignored) && !is_inside(path / name, root_)) continue;
        if (fs::is_directory(path / name, ignored)) {
            listed.push_back(name + "/");
        } else if (CartName(name).rank(name) && !may_be_picture(name) && has_file((path / name).string())) {
            listed.push_back(name);
        }
    }
    return listed;
}

void DiskCarts::forget(FileWatcher* watcher) {
    carts_.clear();
    pictures_.clear();
    watcher_ = watcher;
}

std::string DiskCarts::real_folder(const std::string& folder) {
    std::string& real = real_folders_[folder];
    if (real.empty()) real = (real_path(folder) / "").generic_string();
    return real;
}

std::vector<std::string> DiskCarts::files_in(const std::string& folder) {
    return names_in(folder);
}

}  // namespace mote
