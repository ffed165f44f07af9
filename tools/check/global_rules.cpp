// Names that nothing gives a value, and functions that nothing calls for want of the right name.
#include <fmt/format.h>

#include <algorithm>

#include "runtime/console/program.hpp"
#include "tools/check/rules.hpp"

namespace mote {
namespace {

using Target = Code::Target;

// A third of the name may be wrong.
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

// Where globals come and go unseen, what looks wrong may be right.
Severity severity_in(const Program& program) {
    return program.is_partial || exposes_globals(program) ? Severity::warning : Severity::error;
}

// The callbacks that a program lacks. One update is enough.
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
    set.merge(code.declared_globals());
    for (const Mention& write : code.usage.writes) set.insert(write.name);
    parts.push_back(std::move(code));
}

void check_globals(const Program& program, Findings& findings) {
    const Names maybe_set = exposes_globals(program) ? possible_keys(program) : Names();
    const Severity severity = severity_in(program);
    for (const Code& code : program.parts) {
        std::vector<Mention> reads = code.usage.reads;
        std::ranges::stable_sort(reads, {}, &Mention::line);
        Names seen;
        for (const Mention& read : reads) {
            const std::string& name = read.name;
            if (program.builtins.contains(name) || program.set.contains(name) || maybe_set.contains(name))
                continue;
            const size_t dot = name.find('.');
            if (dot != std::string::npos) {
                const std::string table = name.substr(0, dot);
                const auto field = program.builtins.upper_bound(table);
                if (!program.is_builtin(table) || field == program.builtins.end() ||
                    !field->starts_with(table + "."))
                    continue;  // Only a library's fields are known.
            }
            if (!seen.insert(name).second) continue;
            const bool is_mote_only = program.mote_only.contains(name);
            findings.add(severity, is_mote_only ? Rule::mote_only : Rule::global, [&] {
                return remark_on(
                    code, read,
                    is_mote_only ? only_in_mote(quote_name(name)) : never_set(name, program, code));
            });
        }
    }
}

void check_methods(const Program& program, Findings& findings) {
    const Names keys = possible_keys(program);
    for (const Code& code : program.parts) {
        Names seen;
        const auto check = [&](const Mention& method, bool is_on_string) {
            const std::string name = "string." + method.name;
            const bool is_mote_only = program.mote_only.contains(name);
            const bool is_unknown = !program.builtins.contains(name) && !program.set.contains(name);
            if (!(is_mote_only || (is_on_string && is_unknown)) || !seen.insert(name).second) return;
            findings.add(Severity::error, is_mote_only ? Rule::mote_only : Rule::global, [&] {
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
    Names used;
    for (const Code& code : program.parts) {
        used.merge(code.declared_globals());
        for (const Mention& read : code.usage.reads) used.insert(read.name);
    }
    const Severity severity = severity_in(program);
    const auto check = [&](const Code& code, const Mention& function, bool is_local) {
        const std::string& name = function.name;
        const auto meant = near_name(name, missing, name.starts_with('_') ? 2 : 1);
        if (!meant || (is_local ? code.count_variable(name) > 1 : used.contains(name))) return;
        findings.add(severity, Rule::callback, [&] {
            return code.remark(
                Target::variable, function,
                fmt::format("{} is never called; did you mean '{}'?", quote_name(name), *meant));
        });
    };
    for (const Code& code : program.parts) {
        for (const Mention& function : code.usage.functions) check(code, function, false);
    }
    for (const Mention& function : program.parts[0].usage.local_functions)
        check(program.parts[0], function, true);
}

}  // namespace mote
