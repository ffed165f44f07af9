#include "tools/language_server/game.hpp"

#include <algorithm>
#include <utility>

#include "runtime/base/file_names.hpp"
#include "runtime/base/text.hpp"
#include "runtime/cart/tokens.hpp"
#include "runtime/console/cart_name.hpp"
#include "tools/check/game_files.hpp"
#include "tools/language_server/sections.hpp"

namespace mote::lsp {
namespace {

std::optional<std::string> text_if_open(const Files& files, const std::string& path) {
    const auto open = files.open_files().find(path);
    return open != files.open_files().end() ? std::optional(open->second.text->text()) : std::nullopt;
}

// For each use of a global function, the string that it is given, or nothing if that is computed.
std::vector<std::optional<std::string>> literals_given_to(const Unit& unit, std::string_view callee) {
    const LexedText& code = unit.code();
    std::vector<std::optional<std::string>> literals;
    for (const Unit::Mention& mention : unit.mentions()) {
        if (mention.name != callee || mention.is_field || mention.local != nullptr || mention.is_definition())
            continue;
        const size_t literal = code.literal_given_to(code.index_at(mention.span.start));
        literals.emplace_back();
        if (literal != nowhere) literals.back() = code.text_of(code.inside_of_string(literal));
    }
    return literals;
}

}  // namespace

Game::Game(std::string path, Files& files, const Game* earlier) : path_(std::move(path)), files_(files) {
    try {
        cart_ = load_unsaved_cart(path_, {}, unsaved_text());
        add_unit(*cart_, earlier);
    } catch (const std::runtime_error&) {
        const Dialect dialect = lower_case(path_).ends_with(".p8") ? Dialect::pico8 : Dialect::mote;
        cart_ = earlier != nullptr ? earlier->cart_ : std::make_shared<const Cart>(Cart{path_, dialect});
        add_unit(code_alone(path_, cart_->dialect), earlier);
    }
    asset_kinds_ = asset_kinds_in(cart_->assets);
    size_.dialect = dialect();
    if (is_test()) {
        for (const auto& name : literals_given_to(*units_.front(), "cart")) {
            if (name) tested_cart_ = real_name(folder_of(path_) + *name);
        }
    } else if (dialect() == Dialect::mote) {
        add_modules(earlier);
    }
}

std::shared_ptr<const TextFile> Game::note_input(const std::string& path) {
    return inputs_[path] = files_.read(path);
}

UnsavedText Game::unsaved_text() {
    return [this](const std::string& path) {
        note_input(path);
        return text_if_open(files_, path);
    };
}

// Reads a file that has a mistake outside Lua's grammar, as in a sprite or an #include, for its code.
Cart Game::code_alone(const std::string& path, Dialect dialect) {
    const auto read_code = [&](const std::string& name) {
        const auto file = note_input(real_name(name));
        is_whole_ &= file != nullptr;
        return file ? code_in(*file) : FileCode{"", {name, 1}};
    };
    Cart cart{path, dialect};
    try {
        // A Mote cart would refuse a curly quote.
        cart.source = paste_includes(read_code(path), Dialect::pico8, read_code);
    } catch (const std::runtime_error&) {
        is_whole_ = false;
    }
    return cart;
}

void Game::add_unit(const Cart& cart, const Game* earlier) {
    const std::string path = real_name(cart.path);
    const Unit* replaced = nullptr;
    for (size_t index = 0; earlier != nullptr && index < earlier->units_.size(); ++index) {
        if (earlier->units_[index]->path() == path) replaced = earlier->units_[index].get();
    }
    units_.push_back(std::make_unique<const Unit>(cart, files_, replaced));
    is_whole_ &= units_.back()->syntax().compiles;
    size_.tokens += count_tokens(cart.source.text);
    size_.characters += cart.source.text.size();
}

void Game::add_modules(const Game* earlier) {
    UnsavedStorage storage(path_, {}, unsaved_text());
    std::set<std::string> seen{path_};
    const auto add = [&](const std::string& file) {
        const std::string path = real_name(folder_of(path_) + file);
        if (!seen.insert(path).second) return false;
        try {
            if (const auto module = storage.find_module(*cart_, file)) add_unit(*module, earlier);
        } catch (const std::runtime_error&) {
            add_unit(code_alone(path, Dialect::mote), earlier);
        }
        return true;
    };

    bool has_computed_name = false;
    for (size_t next = 0; next < units_.size();) {  // The list grows meanwhile.
        for (const auto& name : literals_given_to(*units_[next++], "require")) {
            has_computed_name |= !name;
            if (name) add(module_file(*name));
        }
    }
    if (!has_computed_name) return;
    // The search needs code that compiles.
    std::set<std::string> guesses =
        is_whole_ || earlier == nullptr ? guessed_modules_ : earlier->guessed_modules_;
    for (const GameModule& module : find_modules(cart_, storage).modules) guesses.insert(module.name);
    for (const std::string& file : guesses) {
        if (add(file)) guessed_modules_.insert(file);
    }
}

bool Game::is_test() const {
    return is_test_path(path_);
}

std::vector<std::string> Game::paths() const {
    std::vector<std::string> paths;
    for (const auto& [path, file] : inputs_) {
        if (file) paths.push_back(path);
    }
    return paths;
}

bool Game::holds(const std::string& path) const {
    return inputs_.contains(path);
}

bool Game::is_out_of_date() const {
    return std::ranges::any_of(inputs_,
                               [&](const auto& input) { return files_.read(input.first) != input.second; });
}

std::string Game::module_path(const std::string& name) const {
    return real_name(folder_of(path_) + module_file(name));
}

const std::vector<Finding>& Game::findings(bool is_part) const {
    const auto [known, is_new] = findings_.try_emplace(is_part);
    if (!is_new) return known->second;
    const CheckOptions options{.unsaved = [&](const std::string& path) { return text_if_open(files_, path); },
                               .measures_size = false};
    known->second = check_file(path_, options, is_part).kept();
    // mote check does not follow a computed name. Such a module can only be checked for its syntax.
    for (const std::string& file : guessed_modules_) {
        const Findings module = check_file(real_name(folder_of(path_) + file), options, true);
        std::ranges::copy_if(module.kept(), std::back_inserter(known->second),
                             [](const Finding& finding) { return finding.rule == Rule::syntax; });
    }
    return known->second;
}

}  // namespace mote::lsp
