#include "runtime/session/disk/zipped_game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <optional>

#include "runtime/base/file_error.hpp"
#include "runtime/base/limits.hpp"
#include "runtime/base/text.hpp"
#include "runtime/cart/read.hpp"
#include "runtime/platform/paths.hpp"
#include "runtime/platform/shell.hpp"
#include "runtime/session/disk/game_parts.hpp"
#include "runtime/session/disk/zip_folder.hpp"
#include "runtime/session/disk/zip_start.hpp"

namespace mote {
namespace {

// A zip with more carts is a collection. Reading them all would take seconds, so each counts as a game.
constexpr size_t most_carts_compared = 500;

bool ends_with_any(const std::string& name, std::initializer_list<std::string_view> endings) {
    return std::ranges::any_of(endings,
                               [lower = lower_case(name)](auto ending) { return lower.ends_with(ending); });
}

// Reads the carts of one zip for what they say of each other, and stops at the limit on their size.
class ZipSearch {
public:
    explicit ZipSearch(const std::string& zip_path) : top_(zip_path + "/"), files_(top_) {
        if (!files_.is_zip() || top_.size() != zip_holding(top_)->size() + 1)
            throw FileError(zip_path,
                            files_.is_zip() ? "a zip in a zip is not read; unpack it first" : "no such file");
    }

    ZipFolder& zip() const { return files_.zip(); }

    // Files that are hidden, or that are tests, start no game.
    std::vector<std::string> paths_ending(std::initializer_list<std::string_view> endings) const {
        std::vector<std::string> paths;
        for (const auto& [name, entry] : zip().files()) {
            const bool is_hidden = name.starts_with('.') || name.find("/.") != std::string::npos;
            if (!is_hidden && ends_with_any(name, endings) && !ends_with_any(name, {".test.lua"}))
                paths.push_back(top_ + name);
        }
        return paths;
    }

    // Counts files against the limit before they are unpacked, so that a bomb costs no time.
    void reserve(const std::vector<std::string>& paths) {
        for (const std::string& path : paths) {
            const uint64_t size = files_.size_in_zip(path);
            if (!limit::file_size.allows(size)) throw FileError(path, limit::file_size.excess(size));
            size_ += size;
        }
        check_size();
    }

    // Nothing if the file is no cart, or a broken one. Throws FileError if the zip does not give it up.
    std::optional<CartLinks> links_at(const std::string& path) {
        // A cart whose include is missing still starts its game, and says so when it is played.
        const auto read_include = [&](const std::string& name) -> std::optional<std::string> {
            const std::string file = files_.ignoring_case(name);
            if (!files_.is_file(file)) return "--";
            reserve({file});
            return files_.read(file);
        };
        const std::string bytes = files_.read(path);
        try {
            return links_of(read_cart(path, bytes, read_include));
        } catch (const CartError&) {
            check_size();  // An include that is past the limit has become a mistake of the cart's.
            return std::nullopt;
        }
    }

private:
    void check_size() const {
        if (!limit::zip_search_size.allows(size_))
            throw FileError(top_.substr(0, top_.size() - 1), limit::zip_search_size.excess(size_));
    }

    std::string top_;
    FileTree files_;
    size_t size_ = 0;
};

std::string why_no_cart(const ZipSearch& search) {
    if (!search.paths_ending({".zip"}).empty())
        return "the zip holds another zip, and no cart; unpack it first";
    const std::string& unsafe = search.zip().unsafe_name();
    if (unsafe.empty()) return "there is no cart in the zip";
    return fmt::format("there is no cart in the zip; {} is left out, as a link or an unsafe name",
                       quote(unsafe));
}

}  // namespace

std::vector<std::string> starting_carts(const std::string& zip_path) {
    ZipSearch search(zip_path);
    if (const auto start = start_of(search.zip())) return {zip_path + "/" + start->cart};
    const std::vector<std::string> paths = search.paths_ending({".p8", ".p8.png", ".rom", ".cart"});
    const bool compares = paths.size() <= most_carts_compared;
    if (compares) search.reserve(paths);
    std::vector<CartLinks> carts;
    carts.reserve(paths.size());
    for (const std::string& path : paths)
        carts.push_back((compares ? search.links_at(path) : std::nullopt).value_or(CartLinks{path}));

    // Plain code is mostly a cart's module, and a plain picture its artwork. But either may be the game.
    for (const std::string_view ending : {".lua", ".png"}) {
        const std::vector<std::string> others = search.paths_ending({ending});
        if (std::ranges::any_of(carts, &CartLinks::has_code) || others.size() > most_carts_compared) continue;
        search.reserve(others);
        for (const std::string& path : others) {
            if (auto links = search.links_at(path)) carts.push_back(std::move(*links));
        }
    }
    if (carts.empty()) throw FileError(zip_path, why_no_cart(search));
    return starters_among(carts);
}

std::string cart_meant_by(const std::string& path) {
    if (std::error_code ignored; !has_zip_name(path) || std::filesystem::is_directory(to_path(path), ignored))
        return path;
    const std::vector<std::string> carts = starting_carts(path);
    if (carts.size() == 1) return carts[0];
    std::string message = fmt::format("the zip holds {} games; name one of them:", carts.size());
    for (const std::string& cart : carts) message += "\n  " + shell_word(cart);
    throw FileError(path, message);
}

}  // namespace mote
