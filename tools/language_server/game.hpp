// A cart or a test file, with all the code that it includes and requires, as the editor has it at one moment.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tools/check/asset_kinds.hpp"
#include "tools/check/check.hpp"
#include "tools/language_server/unit.hpp"

namespace mote::lsp {

class Game {
public:
    // `earlier` is the game that this one replaces, or null. What is broken now is taken from it.
    Game(std::string path, Files& files, const Game* earlier);

    const std::string& path() const { return path_; }
    bool is_test() const;
    Dialect dialect() const { return cart_->dialect; }
    const Assets& assets() const { return cart_->assets; }
    const std::vector<AssetKind>& asset_kinds() const { return asset_kinds_; }
    const CodeSize& size() const { return size_; }  // Without the compressed size.

    // Its own, and then those of its modules.
    const std::vector<std::unique_ptr<const Unit>>& units() const { return units_; }
    const std::string& tested_cart() const { return tested_cart_; }  // Empty if it is no test, or names none.

    std::vector<std::string> paths() const;  // Of all its files that exist.
    bool holds(const std::string& path) const;
    bool is_whole() const { return is_whole_; }  // Whether all of its code could be read, and compiles.
    bool is_out_of_date() const;

    // The file that require(name) reads.
    std::string module_path(const std::string& name) const;

    // What mote check finds. See check_file for `is_part`.
    const std::vector<Finding>& findings(bool is_part) const;

private:
    std::shared_ptr<const TextFile> note_input(const std::string& path);
    UnsavedText unsaved_text();
    Cart code_alone(const std::string& path, Dialect dialect);
    void add_unit(const Cart& cart, const Game* earlier);
    void add_modules(const Game* earlier);

    std::string path_;
    Files& files_;
    std::map<std::string, std::shared_ptr<const TextFile>> inputs_;  // Null for a file that was missing.
    std::shared_ptr<const Cart> cart_;                               // The last that could be read.
    std::vector<AssetKind> asset_kinds_;
    std::vector<std::unique_ptr<const Unit>> units_;
    std::set<std::string> guessed_modules_;  // Those that only a computed name may mean.
    std::string tested_cart_;
    CodeSize size_;
    bool is_whole_ = true;
    mutable std::map<bool, std::vector<Finding>> findings_;
};

}  // namespace mote::lsp
