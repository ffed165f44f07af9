// The rules about names: globals that are never set, methods that do not exist, and misspelt callbacks.
#include <fmt/format.h>

#include <algorithm>

#include "runtime/console/program.hpp"
#include "tools/check/live_code.hpp"

namespace mote {
namespace {

using Target = Code::Target;

// Suggests a known name that differs in at most a third of its letters.
std::string suggestion(const std::string& name, const Names& known) {
    const size_t dot = name.find('.');
    const std::string library = dot == std::string::npos ? "" : name.substr(0, dot + 1);
    std::vector<std::string> candidates;
    for (const std::string& each : known) {
        if (each.starts_with(library) && each.find('.', library.size()) == std::string::npos)
            candidates.push_back(each);
    }
    const auto near = near_name(name, candidates, static_cast<int>(name.size() - library.size()) / 3);
    return near ? "; did you mean " + quote_name(*near) + "?" : "";
}

std::string only_in_mote(const std::string& what) {
    return what + " is only for Mote carts; PICO-8 does not have it";
}

std::string never_set(const std::string& name, const Program& program, const Code& code) {
    const std::string start = quote_name(name) + " is read but never set";
    if (code.usage.locals.contains(name)) return start + "; the local of that name is not in scope here";
    Names known = code.usage.locals;
    known.insert(program.set.begin(), program.set.end());
    known.insert(program.builtins.begin(), program.builtins.end());
    const std::string hint = suggestion(name, known);
    return start + (hint.empty() ? "; if that is meant, list it in a '-- globals:' comment" : hint);
}

// Points at `floor` in math.floor.
Remark remark_on(const Code& code, const Mention& read, std::string message) {
    const size_t dot = read.name.find('.');
    return code.remark(dot == std::string::npos ? Target::variable : Target::field,
                       {read.name.substr(dot + 1), read.line}, std::move(message));
}

// Keys that the program may put in a table, whether written as fields or parsed out of strings.
Names possible_keys(const Program& program) {
    Names keys;
    for (const Code& code : program.parts) {
        keys.merge(code.words_in_strings());
        keys.insert(code.usage.fields.begin(), code.usage.fields.end());
    }
    return keys;
}

bool exposes_globals(const Program& program) {
    return std::ranges::any_of(program.parts, [&](const Code& code) {
        return code.usage.exposes_globals || (program.builtins.contains("_G") &&
                                              std::ranges::count(code.usage.reads, "_G", &Mention::name) > 0);
    });
}

// If globals can be set in ways that the check cannot see, it can be sure of no mistake.
Severity severity_in(const Program& program) {
    return program.is_partial || exposes_globals(program) ? Severity::warning : Severity::error;
}

// The callbacks that a program lacks, of the four. Either _update or _update60 stands for both.
std::vector<std::string> missing_callbacks(const Program& program) {
    const auto has = [&](Callback callback) {
        const std::string name(name_of(callback));
        return program.set.contains(name) || program.parts[0].usage.locals.contains(name);
    };
    std::vector<std::string> missing;
    for (const Callback callback : {Callback::init, Callback::update, Callback::update60, Callback::draw}) {
        const bool is_update = callback == Callback::update || callback == Callback::update60;
        if (is_update ? !has(Callback::update) && !has(Callback::update60) : !has(callback))
            missing.emplace_back(name_of(callback));
    }
    return missing;
}

}  // namespace

void Program::add(Code code) {
    declared.merge(code.declared_globals());
    set.merge(code.declared_globals());
    for (const Mention& write : code.usage.writes) set.insert(write.name);
    parts.push_back(std::move(code));
}

bool Program::is_never_set(const std::string& name) const {
    if (builtins.contains(name) || set.contains(name)) return false;
    const size_t dot = name.find('.');
    if (dot == std::string::npos) return true;
    const std::string table = name.substr(0, dot);
    const auto field = builtins.upper_bound(table);
    return is_builtin(table) && field != builtins.end() && field->starts_with(table + ".");
}

void check_globals(const Program& program, const LiveCode& live, Findings& findings) {
    const Names maybe_set = exposes_globals(program) ? possible_keys(program) : Names();
    const Severity if_it_fails = severity_in(program);
    for (size_t part = 0; part < program.parts.size(); ++part) {
        const Code& code = program.parts[part];
        std::vector<Mention> reads = code.usage.reads;
        std::ranges::stable_sort(reads, {}, &Mention::line);
        Names seen;
        for (const Mention& read : reads) {
            const std::string& name = read.name;
            if (!program.is_never_set(name) || maybe_set.contains(name) || !seen.insert(name).second)
                continue;
            const auto failure = live.failures[part].find(name);
            const bool fails = failure != live.failures[part].end();
            const bool is_mote_only = program.mote_only.contains(name);
            findings.add(
                fails ? if_it_fails : Severity::warning, is_mote_only ? Rule::mote_only : Rule::global, [&] {
                    return remark_on(
                        code, {name, fails ? failure->second : read.line},
                        is_mote_only ? only_in_mote(quote_name(name)) : never_set(name, program, code));
                });
        }
    }
}

void check_methods(const Program& program, const LiveCode& live, Findings& findings) {
    const Names keys = possible_keys(program);
    for (const Code& code : program.parts) {
        Names seen;
        const auto check = [&](const Mention& method, bool is_on_string) {
            const std::string name = "string." + method.name;
            const bool is_mote_only = program.mote_only.contains(name);
            const bool is_unknown = !program.builtins.contains(name) && !program.set.contains(name);
            if (!(is_mote_only || (is_on_string && is_unknown)) || !seen.insert(name).second) return;
            const Severity severity = live.uses.contains(method.name) ? Severity::error : Severity::warning;
            findings.add(severity, is_mote_only ? Rule::mote_only : Rule::global, [&] {
                const std::string quoted = quote_name(method.name);
                return code.remark(
                    Target::field, method,
                    is_mote_only ? only_in_mote("the string method " + quoted)
                                 : "strings have no method " + quoted + suggestion(name, program.builtins));
            });
        };
        for (const Mention& method : code.usage.string_methods) check(method, true);
        // If no table can have such a method, it is being called on a string.
        for (const Mention& method : code.usage.methods) {
            if (!keys.contains(method.name) && !program.set.contains(method.name)) check(method, false);
        }
    }
}

void check_callbacks(const Program& program, Findings& findings) {
    const std::vector<std::string> missing = missing_callbacks(program);
    const auto counts = program.parts[0].variable_counts();
    Names used = program.declared;
    for (const Code& code : program.parts) {
        for (const Mention& read : code.usage.reads) used.insert(read.name);
    }
    // A cart that does its work in top-level code needs no callback, so its `draw` may be just a spare
    // function.
    const bool needs_no_callback = missing.size() == 4 && program.parts[0].usage.has_top_level_call;
    const Severity at_top_level = severity_in(program);
    const auto is_repeated = [&](std::string_view name) {
        return counts.contains(name) && counts.at(name) > 1;
    };
    const auto check = [&](const Code& code, const Mention& function, bool is_local, Severity severity) {
        const std::string& name = function.name;
        const auto meant = near_name(name, missing, name.starts_with('_') ? 2 : 1);
        if (!meant || (is_local ? is_repeated(name) : used.contains(name))) return;
        findings.add(needs_no_callback && !name.starts_with('_') ? Severity::warning : severity,
                     Rule::callback, [&] {
                         return code.remark(
                             Target::variable, function,
                             fmt::format("{} is never called; did you mean '{}'?", quote_name(name), *meant));
                     });
    };
    for (const Code& code : program.parts) {
        for (const Mention& function : code.usage.functions) check(code, function, false, at_top_level);
        for (const Mention& function : code.usage.inner_functions)
            check(code, function, false, Severity::warning);
    }
    for (const Mention& function : program.parts[0].usage.local_functions)
        check(program.parts[0], function, true, at_top_level);
}

}  // namespace mote
