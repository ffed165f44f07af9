// The files of a game: its first cart, and the carts and modules that its code mentions. Each has its
// includes pasted in. Only what the running cart could read is taken.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "runtime/base/cart_error.hpp"
#include "runtime/console/storage.hpp"
#include "tools/check/findings.hpp"

namespace mote {

struct GameFile {
    std::shared_ptr<const Cart> cart;
    bool has_code = false;  // False for a cart that is only read as data.
    bool is_sure = false;   // False if only a computed name may need it.
};

struct GameModule : GameFile {
    std::shared_ptr<const Cart> owner;  // The cart that requires it.
    std::string name;                   // Its path from that cart's folder.
};

// A file name in the code that names no file, or that is computed, so the list of files may be incomplete.
struct Doubt {
    std::function<Remark()> describe;  // Finding its place takes time, and few callers need it.
    bool is_computed = false;
    bool may_be_any_cart = false;  // It is of `load` or `ls`.
};

struct GameFiles {
    std::string root;
    std::map<std::string, GameFile> carts;  // By their path from the root.
    std::vector<GameModule> modules;
    std::map<std::string, std::shared_ptr<const SourcePicture>> pictures;  // By their path from the root.

    // The error in the first broken file that the game certainly needs. The search goes on without that file.
    std::optional<CartError> mistake;

    std::vector<Doubt> doubts;
    std::string cartdata_id;  // The first that the code spells out. Only find_named_files looks for it.
};

// `storage` is the cart's, and `root` as for load_cart. `extra_files` are taken whatever the code says;
// one that the game could not read throws FileError.
GameFiles find_game_files(const std::shared_ptr<const Cart>& cart, Storage& storage, const std::string& root,
                          const std::vector<std::string>& extra_files = {});

// The same with no guess at what a computed name may mean, and with the pictures that the game imports.
GameFiles find_named_files(const std::shared_ptr<const Cart>& cart, Storage& storage, const std::string& root,
                           const std::vector<std::string>& extra_files);

// Finds only the modules of this one cart, and reads no other cart.
GameFiles find_modules(const std::shared_ptr<const Cart>& cart, Storage& storage);

// Each of the doubts once, as mote check words a warning. One about a computed name ends with `advice`.
std::vector<std::string> warnings_of(const GameFiles& game, const std::string& advice);

// The lines that hold code, in each file that the game may run. A cart that was only guessed is left out,
// since a menu may load every game in its folder.
std::map<std::string, std::set<int>> lines_of_code(const GameFiles& game);

// The relative path from a folder to a file, with forward slashes.
std::string path_from(const std::string& folder, const std::string& path);

}  // namespace mote
