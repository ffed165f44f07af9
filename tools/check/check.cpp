#include "tools/check/check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/cart_error.hpp"
#include "runtime/base/limits.hpp"
#include "runtime/base/text.hpp"
#include "runtime/cart/compression.hpp"
#include "runtime/cart/tokens.hpp"
#include "runtime/console/cart_name.hpp"
#include "runtime/console/failure.hpp"
#include "runtime/platform/files.hpp"
#include "runtime/platform/paths.hpp"
#include "runtime/session/disk/disk_storage.hpp"
#include "runtime/session/disk/zipped_game.hpp"
#include "tools/check/game_files.hpp"
#include "tools/check/live_code.hpp"

namespace mote {
namespace {

Remark remark_of(const CartError& error) {
    return {{error.file, error.line}, error.column, error.cause};
}

void check_size(const Cart& cart, std::span<const GameModule> modules, Dialect dialect, Findings& findings) {
    std::string code = cart.source.text;
    size_t tokens = count_tokens(code);
    for (const GameModule& module : modules) {
        code += module.cart->source.text;
        tokens += count_tokens(module.cart->source.text);
    }
    CodeSize size{tokens, code.size(), {}, dialect};
    if (limit::pico8_characters.allows(code.size())) size.compressed = compress_code(code).size();
    findings.size = size;
    if (dialect != Dialect::pico8) return;

    const auto hold = [&](size_t amount, const Limit& limit, Severity severity, const std::string& start) {
        if (limit.allows(amount)) return;
        findings.add(severity, Rule::limit,
                     [&] { return Remark{{cart.path}, 0, start + limit.excess(amount)}; });
    };
    hold(size.tokens, limit::pico8_tokens, Severity::error, "too large for PICO-8: ");
    hold(size.characters, limit::pico8_characters, Severity::error, "too large for PICO-8: ");
    hold(size.compressed.value_or(0), limit::pico8_compressed, Severity::warning,
         "too large for a .p8.png or .p8.rom: ");
}

std::shared_ptr<const Cart> find_module(Storage& storage, const Cart& cart, const Code& from,
                                        const Mention& name, Findings& findings) {
    const std::string file = module_file(readable(name.name));
    std::string why = fmt::format("there is no {} beside the cart to require", quote(file));
    try {
        if (auto module = storage.find_module(cart, file)) return module;
    } catch (const CartError& error) {
        findings.add(Severity::error, Rule::cart, [&] { return remark_of(error); });
        return nullptr;
    } catch (const std::runtime_error& error) {
        why = fmt::format("cannot require {}: {}", quote(file), error.what());
    }
    findings.add(Severity::error, Rule::module,
                 [&] { return from.remark(Code::Target::literal, name, why); });
    return nullptr;
}

void follow_requires(Program& program, Storage& storage, const Cart& cart, Findings& findings) {
    Names seen;
    for (size_t next = 0; next < program.parts.size() && program.is_builtin("require"); ++next) {
        const Code from = program.parts[next];  // A copy, since the list grows in this loop.
        auto unfollowed = std::ranges::count(from.usage.reads, "require", &Mention::name);
        for (const Usage::Literal& literal : from.usage.literals) {
            if (literal.callee != "require" || literal.position != 0) continue;
            const auto module = find_module(storage, cart, from, literal.text, findings);
            if (!module) continue;
            if (seen.insert(module->path).second) {
                auto code = compile_code(module, FileKind::cart, findings);
                if (!code) continue;
                program.add(std::move(*code));
            }
            --unfollowed;
        }
        program.is_partial |= unfollowed > 0;
    }
}

void check_names(const Program& program, Findings& findings) {
    for (const Code& code : program.parts) {
        for (const Source::LineRange& lines : code.file->source.line_ranges) {
            if (lines.origin.file != findings.path) findings.other_sources.insert(lines.origin.file);
        }
    }
    const LiveCode live = find_live_code(program);
    check_globals(program, live, findings);
    check_methods(program, live, findings);
}

// With no storage, modules are not followed. `is_part` says that another file includes or requires this one.
void check_cart(const std::shared_ptr<const Cart>& cart, Dialect dialect, Storage* storage, bool is_part,
                Findings& findings) {
    check_pasted_text(*cart, findings);
    auto code = compile_code(cart, FileKind::cart, findings);
    if (!code) return;

    Program program{.builtins = cart_vocabulary(dialect), .is_partial = is_part};
    std::ranges::set_difference(cart_vocabulary(Dialect::mote), program.builtins,
                                std::inserter(program.mote_only, program.mote_only.end()));
    program.add(std::move(*code));
    if (storage != nullptr) follow_requires(program, *storage, *cart, findings);
    check_names(program, findings);
    check_callbacks(program, findings);
    check_asset_names(program, *cart, dialect, findings);
    if (dialect == Dialect::mote) check_numbers(program, findings);
}

void check_test(const std::shared_ptr<const Cart>& file, bool is_part, Findings& findings) {
    auto code = compile_code(file, FileKind::test, findings);
    if (!code) return;
    Program program{.builtins = test_vocabulary(), .is_partial = is_part};
    program.add(std::move(*code));
    check_names(program, findings);
    check_numbers(program, findings);
}

// A zip stands for its starting carts. One that has none stays, for check_file to say why.
std::vector<std::string> with_zips_opened(const std::vector<std::string>& paths) {
    std::vector<std::string> carts;
    for (const std::string& path : paths) {
        try {
            std::ranges::copy(has_zip_name(path) ? starting_carts(path) : std::vector{path},
                              std::back_inserter(carts));
        } catch (const FileError&) {
            carts.push_back(path);
        }
    }
    return carts;
}

}  // namespace

Findings check_file(const std::string& path, const CheckOptions& options, bool is_part) {
    const auto& [root, allowed, unsaved, measures_size] = options;
    Findings findings(path, [off = allowed](Severity, Rule rule) { return !off.contains(rule); });
    try {
        const std::shared_ptr<const Cart> cart =
            unsaved ? load_unsaved_cart(path, root, unsaved) : load_cart(cart_meant_by(path), root);
        if (lower_case(path).ends_with(".test.lua")) {
            check_test(cart, is_part, findings);
        } else {
            UnsavedStorage storage(path, root, unsaved);
            if (cart->dialect == Dialect::pico8) {
                check_size(*cart, {}, Dialect::pico8, findings);
            } else if (measures_size) {
                check_size(*cart, find_modules(cart, storage).modules, Dialect::mote, findings);
            }
            check_cart(cart, cart->dialect, &storage, is_part, findings);
        }
    } catch (const CartError& error) {
        findings.add(Severity::error, error.kind == CartError::Kind::mistake ? Rule::cart : Rule::unreadable,
                     [&] { return remark_of(error); });
    } catch (const FileError& error) {
        const std::string cause = replace_all(error.what(), path + ": ", "");
        findings.add(Severity::error, Rule::unreadable, [&] { return Remark{{path}, 0, cause}; });
    }
    return findings;
}

std::vector<Findings> check_files(const std::vector<std::string>& paths, const CheckOptions& options) {
    std::vector<Findings> files;
    std::set<std::string> parts;
    for (const std::string& path : with_zips_opened(paths)) {
        for (const std::string& source : files.emplace_back(check_file(path, options, false)).other_sources) {
            if (canonical_path(source) != canonical_path(path)) parts.insert(canonical_path(source));
        }
    }
    // `mote check *.p8` names included files too. Alone, they lack the globals that the rest of their game
    // sets.
    for (Findings& file : files) {
        if (file.count(Severity::error) > 0 && parts.contains(canonical_path(file.path)))
            file = check_file(file.path, options, true);
    }
    return files;
}

Findings obstacles_to_pico8(const Cart& cart) {
    // A mistake that the cart makes in both dialects is no obstacle. A syntax error is, as it hides the rest.
    Findings obstacles(cart.path, [](Severity severity, Rule rule) {
        return rule == Rule::mote_only || rule == Rule::syntax ||
               (rule == Rule::limit && severity == Severity::error);
    });
    check_size(cart, {}, Dialect::pico8, obstacles);
    check_cart(std::make_shared<const Cart>(cart), Dialect::pico8, nullptr, false, obstacles);
    return obstacles;
}

}  // namespace mote
