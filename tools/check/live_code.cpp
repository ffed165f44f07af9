// Top-level code runs. A function can run if code that can run defines it, and either it is anonymous or its
// name is used: by such code, in a string, or by the console. Functions are matched by name alone, whatever
// their table.
#include "tools/check/live_code.hpp"

#include <algorithm>

#include "runtime/console/program.hpp"

namespace mote {
namespace {

using Flows = std::vector<std::vector<FunctionFlow>>;  // For each of the program's parts.
using Switches = std::map<std::string, GlobalState>;

Flows flows_of(const Program& program, const Switches& switches) {
    const GlobalLookup lookup = [&](const std::string& name) {
        if (program.is_builtin(name)) return GlobalState::builtin;
        if (program.is_never_set(name)) return GlobalState::never_set;
        return switches.contains(name) ? switches.at(name) : GlobalState::unknown;
    };
    Flows flows;
    for (const Code& code : program.parts) flows.push_back(code.flow(lookup));
    return flows;
}

// Finds the globals that always test the same way: those that are never given a true value, as with
// `debug = false`, and those that the top-level code gives one for good.
Switches fixed_switches(const Program& program) {
    Names on, off, on_at_top_level;
    for (const std::vector<FunctionFlow>& part : flows_of(program, {})) {
        on_at_top_level.insert(part.front().may_turn_on.begin(), part.front().may_turn_on.end());
        for (const FunctionFlow& function : part) {
            on.insert(function.may_turn_on.begin(), function.may_turn_on.end());
            off.insert(function.may_turn_off.begin(), function.may_turn_off.end());
        }
    }
    Switches switches;
    for (const std::string& name : program.set) {
        if (name.find('.') != std::string::npos || program.builtins.contains(name) ||
            program.declared.contains(name))
            continue;
        if (!on.contains(name)) switches[name] = GlobalState::never_true;
        if (on_at_top_level.contains(name) && !off.contains(name)) switches[name] = GlobalState::always_true;
    }
    return switches;
}

// The names by which a function may be called although no code reads them.
Names entry_points(const Program& program) {
    Names names = program.declared;
    for (const Code& code : program.parts) names.merge(code.words_in_strings());
    for (const Callback callback :
         {Callback::init, Callback::update, Callback::update60, Callback::draw, Callback::mainloop})
        names.emplace(name_of(callback));
    return names;
}

}  // namespace

LiveCode find_live_code(const Program& program) {
    struct FunctionId {
        size_t part = 0;
        size_t index = 0;
    };

    const Flows flows = flows_of(program, fixed_switches(program));
    const Names entries = entry_points(program);
    LiveCode live{.failures = std::vector<std::map<std::string, int>>(flows.size())};
    std::multimap<std::string, FunctionId> unused;  // Defined, and waiting for a use of their name.
    std::vector<FunctionId> to_visit(flows.size());
    for (size_t part = 0; part < flows.size(); ++part) to_visit[part] = {part, 0};

    while (!to_visit.empty()) {
        const auto [part, index] = to_visit.back();
        to_visit.pop_back();
        const FunctionFlow& function = flows[part][index];
        for (const Mention& failure : function.failures) {
            int& line = live.failures[part].try_emplace(failure.name, failure.line).first->second;
            line = std::min(line, failure.line);
        }
        for (const std::string& name : function.uses) {
            live.uses.insert(name);
            while (const auto woken = unused.extract(name)) to_visit.push_back(woken.mapped());
        }
        for (const size_t inner : function.inner) {
            if (flows[part][inner].is_protected) continue;
            const std::string& name = flows[part][inner].name;
            const bool is_metamethod = name.starts_with("__");
            if (name.empty() || is_metamethod || entries.contains(name) || live.uses.contains(name)) {
                to_visit.push_back({part, inner});
            } else {
                unused.emplace(name, FunctionId{part, inner});
            }
        }
    }
    return live;
}

}  // namespace mote
