// The part of game_parts.hpp that compares carts. Each cart points at those that it names. A game starts at a
// cart that nothing points at or, where carts load each other, at one of a ring that nothing else points at.
#include "runtime/session/disk/game_parts.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <tuple>
#include <utility>

#include "runtime/base/file_names.hpp"
#include "runtime/base/text.hpp"
#include "runtime/console/cart_name.hpp"

namespace mote {
namespace {

using Arrows = std::vector<std::vector<size_t>>;  // For each cart, those that it points at.

std::string folder_key(std::string_view folder) {
    const std::string normal = lower_case(normal_path(folder));
    return normal.empty() || normal == "/" ? normal : normal + "/";
}

// "level" for level_12, and "game" for the download game-3.
std::string without_number(const std::string& stem) {
    return stem.substr(0, stem.find_last_not_of("0123456789_-") + 1);
}

// One game that is there in several formats counts once, in the format that load would choose.
std::vector<const CartLinks*> without_twins(const std::vector<CartLinks>& carts) {
    const auto order = [](const CartLinks* cart) {
        const int format = CartName(stem_of(cart->path)).rank(without_folder(cart->path)).value_or(100);
        return std::tuple(cart->code_size == 0, format, cart->path);
    };
    std::map<std::string, const CartLinks*> best;
    for (const CartLinks& cart : carts) {
        const CartLinks*& kept = best[folder_of(cart.path) + stem_of(cart.path)];
        if (kept == nullptr || order(&cart) < order(kept)) kept = &cart;
    }
    std::vector<const CartLinks*> chosen;
    chosen.reserve(best.size());
    for (const auto& entry : best) chosen.push_back(entry.second);
    return chosen;
}

// Finds the carts that a name or a hint may mean, without going through them all.
class CartIndex {
public:
    explicit CartIndex(const std::vector<const CartLinks*>& carts) : carts_(carts) {
        for (size_t i = 0; i < carts.size(); ++i) {
            const std::string folder = folder_key(folder_of(carts[i]->path)), stem = stem_of(carts[i]->path);
            folders_.push_back(folder);
            by_path_[folder + stem] = i;
            by_word_[stem].push_back(i);
            if (const std::string word = without_number(stem); word != stem) {
                by_word_[word].push_back(i);
                by_start_[folder + word].push_back(i);
            }
        }
    }

    std::optional<size_t> named(size_t from, const std::string& name) const {
        const CartName wanted(name);
        const std::string& path = carts_[from]->path;
        const std::string stem = stem_of(wanted.file());
        const std::string beside = folder_of(path);
        for (const std::string& guess : wanted.folders(path, beside.empty() ? "" : beside + ".")) {
            const std::string folder = folder_key(guess);
            if (const auto exact = by_path_.find(folder + stem); exact != by_path_.end())
                return exact->second;
            if (!name.starts_with('#')) continue;
            const auto revisions = by_start_.find(folder + without_number(stem));
            if (revisions == by_start_.end()) continue;
            for (const size_t cart : revisions->second) {
                if (wanted.rank(without_folder(carts_[cart]->path))) return cart;
            }
        }
        return std::nullopt;
    }

    // An include names its file exactly, so main.lua does not mean main.p8.
    std::optional<size_t> included(size_t from, const std::string& name) const {
        const auto cart = named(from, name);
        const bool is_exact =
            cart && lower_case(without_folder(carts_[*cart]->path)) == lower_case(without_folder(name));
        return is_exact ? cart : std::nullopt;
    }

    // A computed name may be the hint itself, the hint and a number, or anything after a hint such as "map_".
    // It is looked for in the cart's folder and below.
    std::vector<size_t> hinted(size_t from, const std::vector<std::string>& hints) const {
        std::vector<size_t> found;
        for (const std::string& hint : hints) {
            const bool is_open = hint.size() > 1 && (hint.ends_with('_') || hint.ends_with('-'));
            for (auto word = by_word_.lower_bound(hint);
                 word != by_word_.end() && (is_open ? word->first.starts_with(hint) : word->first == hint);
                 ++word) {
                for (const size_t cart : word->second) {
                    if (folders_[cart].starts_with(folders_[from])) found.push_back(cart);
                }
            }
        }
        return found;
    }

private:
    const std::vector<const CartLinks*>& carts_;
    std::vector<std::string> folders_;
    std::map<std::string, size_t> by_path_;  // Without extensions.
    std::map<std::string, std::vector<size_t>> by_start_;
    std::map<std::string, std::vector<size_t>> by_word_;
};

Arrows arrows_between(const std::vector<const CartLinks*>& carts) {
    const CartIndex index(carts);
    Arrows arrows(carts.size());
    std::vector<size_t> last_pointer(carts.size(), carts.size());  // So that no arrow is kept twice.
    for (size_t from = 0; from < carts.size(); ++from) {
        const CartLinks& cart = *carts[from];
        const auto point = [&](std::optional<size_t> to, bool is_for_data) {
            if (!to || *to == from) return;
            // A small tool that reads or writes the data of a game does not make that game a part of it.
            if (is_for_data && carts[*to]->has_game_loop && carts[*to]->code_size > cart.code_size) return;
            if (std::exchange(last_pointer[*to], from) != from) arrows[from].push_back(*to);
        };
        for (const std::string& name : cart.loads) point(index.named(from, name), false);
        for (const std::string& name : cart.includes) point(index.included(from, name), false);
        for (const std::string& name : cart.data) point(index.named(from, name), true);
        for (const size_t to : index.hinted(from, cart.load_hints)) point(to, false);
        for (const size_t to : index.hinted(from, cart.data_hints)) point(to, true);
    }
    return arrows;
}

// Adds to `finished` each cart that can be reached from `start` and is not yet seen, after all that it leads
// to.
void walk_from(size_t start, const Arrows& arrows, std::vector<bool>& seen, std::vector<size_t>& finished) {
    if (seen[start]) return;
    seen[start] = true;
    for (std::vector<std::pair<size_t, size_t>> way{{start, 0}}; !way.empty();) {
        auto& [cart, followed] = way.back();
        if (followed == arrows[cart].size()) {
            finished.push_back(cart);
            way.pop_back();
        } else if (const size_t next = arrows[cart][followed++]; !seen[next]) {
            seen[next] = true;
            way.emplace_back(next, 0);
        }
    }
}

// The groups of carts that all lead to each other, and that no other cart leads to. This is Kosaraju's
// algorithm.
std::vector<std::vector<size_t>> first_rings(const Arrows& arrows) {
    Arrows back(arrows.size());
    std::vector<bool> seen(arrows.size());
    std::vector<size_t> order;
    for (size_t cart = 0; cart < arrows.size(); ++cart) {
        for (const size_t to : arrows[cart]) back[to].push_back(cart);
        walk_from(cart, arrows, seen, order);
    }
    std::vector<std::vector<size_t>> rings;
    seen.assign(seen.size(), false);
    std::vector<bool> is_led_to(arrows.size());
    std::ranges::reverse(order);
    for (const size_t cart : order) {
        std::vector<size_t> ring;
        walk_from(cart, back, seen, ring);
        if (!ring.empty() && std::ranges::none_of(ring, [&](size_t each) { return is_led_to[each]; }))
            rings.push_back(ring);
        for (const size_t each : ring) {
            for (const size_t to : arrows[each]) is_led_to[to] = true;
        }
    }
    return rings;
}

// How much a cart's name says that it comes first. Less is better.
size_t name_order(const std::string& path) {
    constexpr std::array first_words{"boot", "launcher", "start", "intro", "title", "menu", "index", "main"};
    std::string words = stem_of(path);
    std::string folder = lower_case(without_folder(normal_path(folder_of(path))));
    if (folder.ends_with(".zip")) folder.resize(folder.size() - 4);
    if (words == folder) return 0;
    std::ranges::replace_if(words, [](char c) { return c < 'a' || c > 'z'; }, ' ');
    const auto parts = split_at(words, ' ');
    return 1 + (std::ranges::find_first_of(first_words, parts) - first_words.begin());
}

}  // namespace

std::vector<std::string> starters_among(const std::vector<CartLinks>& all_carts) {
    const std::vector<const CartLinks*> carts = without_twins(all_carts);
    const bool has_any_code = std::ranges::any_of(carts, &CartLinks::has_code);
    std::vector<std::string> paths;
    for (const std::vector<size_t>& ring : first_rings(arrows_between(carts))) {
        const auto order = [&](size_t cart) { return name_order(carts[cart]->path); };
        const size_t best = order(std::ranges::min(ring, {}, order));
        for (const size_t cart : ring) {
            if (order(cart) == best && (carts[cart]->has_code || !has_any_code))
                paths.push_back(carts[cart]->path);
        }
    }
    std::ranges::sort(paths);
    return paths;
}

}  // namespace mote
