#include "tools/export/game_zip.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "runtime/base/file_error.hpp"
#include "runtime/base/file_names.hpp"
#include "runtime/base/text.hpp"
#include "runtime/cart/read.hpp"
#include "runtime/console/cart_name.hpp"
#include "runtime/session/disk/code_files.hpp"
#include "runtime/session/disk/file_tree.hpp"
#include "runtime/session/disk/zip_start.hpp"
#include "tools/export/zip_writer.hpp"

namespace mote {
namespace {

constexpr const char* page_name = "index.html";

class SourceFiles {
public:
    explicit SourceFiles(const GameFiles& game)
        : root_(game.root), tree_(game.carts.begin()->second.cart->path) {
        for (const auto& [path, file] : game.carts) add_cart(file, false);
        for (const GameModule& module : game.modules) add_cart(module, true);
        for (const auto& [path, picture] : game.pictures) add(root_ + path);
        // Includes and modules may lie above the root, and then so does the top of the zip.
        for (const auto& [path, file] : files_) {
            while (path.starts_with(way_up_ + "../")) way_up_ += "../";
        }
    }

    std::string name_in_zip(const std::string& path) const { return path_from(root_ + way_up_, path); }
    void pack(std::vector<ZippedFile>& zipped, std::string& list) const;

private:
    struct File {
        std::string bytes;
        std::shared_ptr<const Cart> cart{};  // If it is a cart or a module of the game.
        bool is_module = false;
        bool runs = false;  // The game may run some of its code.
    };

    File& add(const std::string& typed_path) {
        const std::string path = tree_.ignoring_case(typed_path);
        const auto [file, is_new] = files_.try_emplace(path_from(root_, path));
        if (is_new) file->second.bytes = tree_.read(path);
        return file->second;
    }

    void add_cart(const GameFile& used, bool is_module) {
        File& file = add(used.cart->path);
        file.cart = used.cart;
        file.is_module = is_module;
        // A cart cannot be read without its includes, even for its data.
        for (const Source::LineRange& lines : used.cart->source.line_ranges) {
            if (!lines.origin.file.empty()) add(lines.origin.file).runs |= used.has_code;
        }
    }

    static std::string unused_parts_of(const std::string& name, const File& file);

    std::string root_;
    std::string way_up_;
    FileTree tree_;
    std::map<std::string, File> files_;  // By their path from the root.
};

// A page leaves these out, so the author may not expect them to be published.
std::string SourceFiles::unused_parts_of(const std::string& name, const File& file) {
    const bool is_cart = cart_file(name) == name;
    if (!file.cart && !is_cart)
        return file.runs || lower_case(name).ends_with(".png") ? "" : " (code that the game never runs)";
    if (!file.cart) return " (whole, though the game only includes code from it)";
    if (!file.runs && !trim(file.cart->source.text).empty())
        return " (with its code, though the game reads only its data)";
    std::string names;
    for (const Meta& meta : file.cart->meta) names += (names.empty() ? "" : ", ") + quote(meta.name);
    return names.empty() ? "" : " (with the notes that tools keep in it: " + names + ")";
}

void SourceFiles::pack(std::vector<ZippedFile>& zipped, std::string& list) const {
    std::set<std::string> own_names;
    for (const ZippedFile& own : zipped) own_names.insert(lower_case(own.name));
    std::map<std::string, std::string_view> by_name;
    for (const auto& [path, file] : files_) {
        const std::string name = name_in_zip(root_ + path), lower = lower_case(name);
        if (own_names.contains(lower))
            throw FileError(root_ + path, "the zip has a file of its own by this name; rename it");
        if (find_invalid_utf8(name) ||
            std::ranges::any_of(name, [](uint8_t c) { return c < ' ' || c == ':'; }))
            throw FileError(root_ + path, "a zip cannot hold a file of this name; rename it");
        by_name[lower] = file.bytes;
        zipped.push_back({name, file.bytes});
        list += fmt::format("  {}{}\n", name, unused_parts_of(name, file));
    }
    const auto read_zipped = [&](const std::string& name) {
        const auto found = by_name.find(lower_case(normal_path(name)));
        if (found == by_name.end())
            throw std::runtime_error("it would not be found in a zip; give its path from the cart's folder");
        return std::optional<std::string>(found->second);
    };
    for (const auto& [path, file] : files_) {
        if (!file.cart) continue;
        const std::string name = name_in_zip(root_ + path);
        try {
            file.is_module ? void(read_module(name, file.bytes, read_zipped))
                           : void(read_cart(name, file.bytes, read_zipped));
        } catch (const CartError& error) {
            throw FileError(root_ + path, error.cause);
        }
    }
}

}  // namespace

GameZip make_game_zip(const Gathered& gathered, std::string page, const std::vector<PageFile>& beside_page) {
    const SourceFiles sources(gathered.files);
    const std::string& root = gathered.files.root;
    const ZipStart start{sources.name_in_zip(root + gathered.bundle.carts.front()->path),
                         normal_path(sources.name_in_zip(root + "."))};
    std::vector<ZippedFile> files{{page_name, std::move(page)}, {ZipStart::file_name, to_text(start)}};
    GameZip zip{.list = fmt::format("  {} (the page)\n  {} (tells Mote which cart starts)\n", page_name,
                                    ZipStart::file_name)};
    for (const auto& [name, bytes] : beside_page) {
        files.push_back({name, bytes});
        zip.list += fmt::format("  {} (the picture for links)\n", name);
    }
    sources.pack(files, zip.list);
    zip.bytes = make_zip(files);
    return zip;
}

bool is_exported_zip(const std::string& path) {
    const FileTree files(path + "/");
    return files.is_zip() && files.is_file(path + "/" + ZipStart::file_name) &&
           files.is_file(path + "/" + page_name);
}

}  // namespace mote
