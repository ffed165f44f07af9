#include "tools/check/game_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <filesystem>

#include "api/command_line.hpp"
#include "runtime/base/file_names.hpp"
#include "runtime/base/text.hpp"
#include "runtime/console/cart_name.hpp"
#include "runtime/console/failure.hpp"
#include "runtime/platform/files.hpp"
#include "runtime/platform/paths.hpp"
#include "runtime/session/bundle_carts.hpp"
#include "runtime/session/disk/file_tree.hpp"
#include "tools/check/hints.hpp"
#include "tools/check/rules.hpp"

namespace mote {
namespace {

constexpr int deepest_guess = 4;  // In folders. Links may lead in a circle.

enum class Use : uint8_t { run, read, write, require };

// A builtin that takes the name of a file.
struct Naming {
    std::string_view callee;
    int position;
    Use use;
};

constexpr Naming requiring{"require", 0, Use::require};
constexpr Naming namings[] = {
    {"load", 0, Use::run}, {"reload", 3, Use::read}, {"cstore", 3, Use::write}, requiring};

// A cart that may run, with the modules that it requires.
struct StartedCart {
    std::shared_ptr<const Cart> cart;
    Program program;
    std::map<std::string, size_t> modules;  // By path, their places in GameFiles::modules.

    bool lists_carts() const {
        return std::ranges::any_of(program.parts, [&](const Code& code) {
            return std::ranges::any_of(code.usage.reads, [&](const Mention& read) {
                return (read.name == "ls" || read.name == "dir") && program.is_builtin(read.name);
            });
        });
    }
};

// Finds a call whose file name is not a literal, or else a use of the builtin as a value, which may be called
// with any.
std::optional<Mention> find_computed(const Usage& usage, const Naming& naming) {
    std::multiset<int> called;
    for (const Usage::Call& call : usage.calls) {
        if (call.callee.name != naming.callee) continue;
        if ((call.computed >> naming.position & 1) != 0) return call.callee;
        called.insert(call.callee.line);
    }
    for (const Mention& read : usage.reads) {
        if (read.name == naming.callee && !called.extract(read.line)) return read;
    }
    return std::nullopt;
}

class Gatherer {
public:
    Gatherer(const std::shared_ptr<const Cart>& cart, Storage& storage, const std::string& root,
             bool guesses = true)
        : storage_(storage),
          guesses_(guesses),
          found_{.root = root.empty() ? folder_of(cart->path) : root + "/"} {
        add_cart(cart, Use::run, true);
    }

    void add_extra(const std::string& file);
    GameFiles finish(std::span<const Naming> followed);

private:
    struct PendingDoubt {
        Doubt doubt;
        std::string unless_stored;  // A cart need not exist if cstore makes it.
    };

    void add_cart(const std::shared_ptr<const Cart>& cart, Use use, bool is_sure);
    bool add_module(StartedCart& game, const std::string& file, bool is_sure);
    void add_code(StartedCart& game, const std::shared_ptr<const Cart>& file, bool is_sure);
    bool add_picture(const Cart& from, const std::string& name);
    void follow_other_calls(const StartedCart& game, const Code& code);
    void follow(StartedCart& game, const Code& code, const Naming& naming);
    void follow_literal(StartedCart& game, const Code& code, const Mention& literal, Use use);
    void guess(StartedCart& game, Use use, const Cart& from, const std::string& folder, bool takes_all,
               int depth);
    std::vector<std::string> modules_in(const std::string& folder) const;
    void doubt(const Remark& remark);
    void doubt(const Code& code, Code::Target target, const Mention& mention, const std::string& message,
               const std::string& unless_stored = {});

    Storage& storage_;
    bool guesses_;
    GameFiles found_;
    std::deque<StartedCart> games_;
    size_t parts_ = 0;  // How many files of code have been compiled in all.
    Hints hints_;
    std::vector<PendingDoubt> doubts_;
    std::set<std::string> stored_;
};

void Gatherer::add_cart(const std::shared_ptr<const Cart>& cart, Use use, bool is_sure) {
    GameFile& file =
        found_.carts.try_emplace(path_from(found_.root, cart->path), GameFile{cart}).first->second;
    file.is_sure |= is_sure;
    if (use != Use::run || std::exchange(file.has_code, true)) return;
    games_.push_back({file.cart, {.builtins = cart_vocabulary(cart->dialect)}});
    add_code(games_.back(), file.cart, is_sure);
}

bool Gatherer::add_module(StartedCart& game, const std::string& file, bool is_sure) {
    const auto module = storage_.find_module(*game.cart, file);
    if (!module) return false;
    const auto [known, is_new] = game.modules.try_emplace(module->path, found_.modules.size());
    if (is_new) {
        const GameFile code{module, true};
        found_.modules.push_back({code, game.cart, file});
        add_code(game, module, is_sure);
    }
    found_.modules[known->second].is_sure |= is_sure;
    return true;
}

void Gatherer::add_code(StartedCart& game, const std::shared_ptr<const Cart>& file, bool is_sure) {
    Findings findings(file->path);
    auto code = compile_code(file, FileKind::cart, findings);
    if (!code) {
        const Remark& error = findings.kept().front();
        if (!is_sure) return doubt(error);
        if (!found_.mistake)
            found_.mistake.emplace(CartError::Kind::mistake, error.place.file, error.place.line, error.column,
                                   error.message);
        return;
    }
    hints_.read(file->source.text);
    game.program.add(std::move(*code));
    ++parts_;
}

void Gatherer::add_extra(const std::string& file) {
    read_game_file(file);
    StartedCart& game = games_.front();
    const std::string name = path_from(folder_of(game.cart->path), file);
    if (lower_case(file).ends_with(".lua")) {
        try {
            add_module(game, name, true);
        } catch (const CartError&) {
            throw;
        } catch (const std::runtime_error& error) {
            throw FileError(file, error.what());
        }
        return;
    }
    const auto cart = storage_.find_cart(*game.cart, name);
    if (const FileTree files(file); cart && files.real_path(cart->path) == files.real_path(file))
        return add_cart(cart, Use::run, true);
    if (!add_picture(*game.cart, name))
        throw FileError(file,
                        "this is not a .lua file, nor a cart or a PNG under the game's folder or --root");
}

bool Gatherer::add_picture(const Cart& from, const std::string& name) {
    const auto picture = storage_.find_picture(from, name);
    if (picture) found_.pictures[path_beside(path_from(found_.root, from.path), name)] = picture;
    return picture != nullptr;
}

// Carts also pass these builtins around as functions that do nothing, so only calls count.
void Gatherer::follow_other_calls(const StartedCart& game, const Code& code) {
    for (const Usage::Call& call : code.usage.calls) {
        const std::string& callee = call.callee.name;
        const bool lists = callee == "ls" || callee == "dir";
        const bool imports_any = callee == "import" && (call.computed & 1) != 0;
        if (!(lists || imports_any) || !game.program.is_builtin(callee)) continue;
        doubt(code, Code::Target::variable, call.callee,
              lists ? callee + " will list only the carts that are exported"
                    : "import may be given a computed name");
        doubts_.back().doubt.may_be_any_cart = lists;
    }
    for (const auto& [callee, position, text] : code.usage.literals) {
        if (position != 0 || !game.program.is_builtin(callee)) continue;
        if (callee == "cartdata" && found_.cartdata_id.empty()) found_.cartdata_id = readable(text.name);
        const std::string name = callee == "import" ? CommandLine(readable(text.name)).file : "";
        if (!name.empty() && !add_picture(*game.cart, name))
            doubt(code, Code::Target::literal, text,
                  quote(name) + " is left out: there is no such picture that the game may read");
    }
}

void Gatherer::follow(StartedCart& game, const Code& code, const Naming& naming) {
    const std::string callee(naming.callee);
    if (!game.program.is_builtin(callee)) return;
    for (const Usage::Literal& literal : code.usage.literals) {
        if (literal.callee == callee && literal.position == naming.position && !literal.text.name.empty())
            follow_literal(game, code, literal.text, naming.use);
    }

    const auto computed = find_computed(code.usage, naming);
    if (!computed) return;
    doubt(code, Code::Target::variable, *computed, callee + " may be given a computed name");
    doubts_.back().doubt.may_be_any_cart = naming.use == Use::run;
    if (!guesses_) return;
    guess(game, naming.use, *game.cart, "", naming.use == Use::run && game.lists_carts(), 0);
    if (naming.use != Use::require) guess(game, naming.use, {.path = found_.root}, "", false, 0);
}

void Gatherer::follow_literal(StartedCart& game, const Code& code, const Mention& literal, Use use) {
    const std::string name =
        use == Use::require ? module_file(readable(literal.name)) : readable(literal.name);
    const bool is_sure = found_.carts.at(path_from(found_.root, game.cart->path)).is_sure;
    std::string why = "there is no such file that the game may read";
    try {
        if (use == Use::require) {
            if (add_module(game, name, is_sure)) return;
        } else if (const auto cart = storage_.find_cart(*game.cart, name)) {
            return add_cart(cart, use, is_sure);
        }
    } catch (const CartError& error) {
        if (is_sure && !found_.mistake) found_.mistake = error;
        why = error.what();
    } catch (const std::runtime_error& error) {
        why = error.what();
    }
    if (use == Use::write) {
        stored_.insert(stem_of(name));
    } else {
        doubt(code, Code::Target::literal, literal, fmt::format("{} is left out: {}", quote(name), why),
              use == Use::read ? stem_of(name) : "");
    }
}

void Gatherer::guess(StartedCart& game, Use use, const Cart& from, const std::string& folder, bool takes_all,
                     int depth) {
    std::vector<std::string> names = storage_.list_carts(from, folder);
    if (use == Use::require) {
        std::erase_if(names, [](const std::string& name) { return !name.ends_with('/'); });
        std::ranges::copy(modules_in(folder_of(from.path) + folder), std::back_inserter(names));
    }
    for (const std::string& name : names) {
        if (name.ends_with('/')) {
            const std::string_view bare(name.data(), name.size() - 1);
            if (depth < deepest_guess && hints_.suggest(bare))
                guess(game, use, from, folder + name, hints_.suggest_all_in(bare), depth + 1);
            continue;
        }
        if (!takes_all && !hints_.suggest(name)) continue;
        try {
            if (use == Use::require) {
                add_module(game, folder + name, false);
            } else if (const auto cart = storage_.find_cart(from, folder + name)) {
                add_cart(cart, use, false);
            }
        } catch (const std::runtime_error& error) {
            const Place place{game.cart->path};
            doubt({place, 0, fmt::format("{} is left out: {}", quote(folder + name), error.what())});
        }
    }
}

std::vector<std::string> Gatherer::modules_in(const std::string& folder) const {
    std::vector<std::string> names;
    const FileTree files(folder);
    for (const std::string& name : files.names_in(folder)) {
        const std::string lower = lower_case(name);
        if (lower.ends_with(".lua") && !lower.ends_with(".test.lua") && !name.starts_with('.') &&
            files.real_path(folder + name) != files.real_path(games_.front().cart->path))
            names.push_back(name);
    }
    return names;
}

void Gatherer::doubt(const Remark& remark) {
    doubts_.push_back({{[remark] { return remark; }}});
}

void Gatherer::doubt(const Code& code, Code::Target target, const Mention& mention,
                     const std::string& message, const std::string& unless_stored) {
    const auto describe = [=, file = code.file] { return Code{file}.remark(target, mention, message); };
    const Doubt found{describe, target == Code::Target::variable};
    doubts_.push_back({found, unless_stored});
}

GameFiles Gatherer::finish(std::span<const Naming> followed) {
    // New code has new strings, which may change what an earlier computed name can mean.
    for (size_t before = 0; std::exchange(before, parts_) != parts_;) {
        for (size_t next = 0; next < games_.size();) {
            StartedCart& game = games_[next++];  // Both lists grow meanwhile.
            for (size_t part = 0; part < game.program.parts.size();) {
                const Code code = game.program.parts[part++];
                for (const Naming& naming : followed) follow(game, code, naming);
                if (!guesses_) follow_other_calls(game, code);
            }
        }
    }
    for (PendingDoubt& each : doubts_) {
        if (!stored_.contains(each.unless_stored)) found_.doubts.push_back(std::move(each.doubt));
    }
    return std::move(found_);
}

}  // namespace

GameFiles find_game_files(const std::shared_ptr<const Cart>& cart, Storage& storage, const std::string& root,
                          const std::vector<std::string>& extra_files) {
    Gatherer gatherer(cart, storage, root);
    for (const std::string& file : extra_files) gatherer.add_extra(file);
    return gatherer.finish(namings);
}

GameFiles find_named_files(const std::shared_ptr<const Cart>& cart, Storage& storage, const std::string& root,
                           const std::vector<std::string>& extra_files) {
    Gatherer gatherer(cart, storage, root, false);
    for (const std::string& file : extra_files) gatherer.add_extra(file);
    return gatherer.finish(namings);
}

GameFiles find_modules(const std::shared_ptr<const Cart>& cart, Storage& storage) {
    return Gatherer(cart, storage, {}).finish({&requiring, 1});
}

std::vector<std::string> warnings_of(const GameFiles& game, const std::string& advice) {
    std::vector<std::string> warnings;
    std::set<std::string> seen;
    for (const Doubt& doubt : game.doubts) {
        Remark remark = doubt.describe();
        if (doubt.is_computed) remark.message += "; " + advice;
        const std::string text = as_text(Finding{remark, Severity::warning, Rule::module});
        if (seen.insert(text).second) warnings.push_back(text);
    }
    return warnings;
}

std::string path_from(const std::string& folder, const std::string& path) {
    const auto whole = [](const std::string& name) {
        return to_path(absolute_path(name)).lexically_normal();
    };
    return path_text(whole(path).lexically_proximate(whole(folder)));
}

}  // namespace mote
