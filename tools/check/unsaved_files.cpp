#include "tools/check/unsaved_files.hpp"

#include <utility>

#include "runtime/cart/read.hpp"
#include "runtime/platform/paths.hpp"
#include "runtime/session/disk/code_files.hpp"

namespace mote {
namespace {

// It refuses what the running cart could not include, whether or not an editor has the file open.
FileReader unsaved_reader(const std::string& root, const UnsavedText& unsaved) {
    return [=](const std::string& name) -> std::optional<std::string> {
        const FileTree files(root);
        const std::string path = files.reaches(name) ? real_name(name) : name;
        check_may_include(files, path, root);
        if (auto text = unsaved(path)) return text;
        return files.is_file(path) ? std::optional(files.read(path)) : std::nullopt;
    };
}

}  // namespace

std::string real_name(const std::string& path) {
    const FileTree files(path);
    return files.real_path(files.ignoring_case(path));
}

std::shared_ptr<const Cart> load_unsaved_cart(const std::string& path, const std::string& root,
                                              const UnsavedText& unsaved) {
    const std::optional<std::string> text = unsaved(real_name(path));
    return std::make_shared<const Cart>(
        read_cart(path, text ? *text : read_game_file(path),
                  unsaved_reader(FileTree(path).root_for(path, root), unsaved)));
}

UnsavedStorage::UnsavedStorage(const std::string& cart_path, const std::string& root, UnsavedText unsaved)
    : DiskStorage(cart_path, root, {}),
      root_(FileTree(cart_path).root_for(cart_path, root)),
      unsaved_(std::move(unsaved)) {}

std::shared_ptr<const Cart> UnsavedStorage::find_module(const Cart& from, const std::string& path) {
    if (!unsaved_) return DiskStorage::find_module(from, path);
    const std::string file = tidy_path(to_path(from.path).parent_path() / to_path(path));
    const FileReader reader = unsaved_reader(root_, unsaved_);
    const std::optional<std::string> bytes = reader(file);
    return bytes ? read_module(file, *bytes, reader) : nullptr;
}

}  // namespace mote
