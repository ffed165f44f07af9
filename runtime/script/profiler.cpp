#include "runtime/script/profiler.hpp"

#include <algorithm>
#include <utility>

#include "runtime/script/traceback.hpp"

#include "runtime/script/lua.hpp"

namespace mote {
namespace {

constexpr size_t deepest_chain = 48;  // Of a deeper one, the innermost calls are kept.
constexpr size_t most_nodes = 100'000;

}  // namespace

void Profiler::begin_program(Namer namer) {
    namer_ = std::move(namer);
    function_names_.clear();
    called_names_.clear();
    called_ = nullptr;
}

void Profiler::begin_run(lua_State* thread) {
    cycles_left_ = G(thread)->shared.cycles;
    system_cycles_ = 0;
    call_ = nullptr;
}

void Profiler::book(lua_State* thread) {
    const mote_Shared& shared = G(thread)->shared;
    const int32_t left = shared.cycles + shared.banked_cycles;
    const int32_t spent = std::exchange(cycles_left_, left) - left;
    const int32_t charged = shared.system_cycles - std::exchange(system_cycles_, shared.system_cycles);
    const int32_t by_builtin = called_ != nullptr ? charged : 0;
    nodes_[node_].cycles += spent - by_builtin;
    if (by_builtin != 0) nodes_[callee(node_, *called_)].cycles += by_builtin;
}

void Profiler::before_step(lua_State* thread) {
    book(thread);
    const CallInfo* call = thread->ci;
    const Proto* function = ci_func(call)->p;
    if (call != call_ || function != function_) node_ = node_for(thread);
    call_ = call;
    function_ = function;

    called_ = nullptr;
    if (const OpCode op = GET_OPCODE(mote_last_instruction(call)); op == OP_CALL || op == OP_TAILCALL) {
        const auto [entry, is_new] = called_names_.try_emplace(call->u.l.savedpc, "?");
        if (const char* name = is_new ? mote_called_name(thread) : nullptr) entry->second = name;
        called_ = &entry->second;
    }
}

size_t Profiler::callee(size_t caller, const std::string& name) {
    if (const auto known = nodes_[caller].callees.find(name); known != nodes_[caller].callees.end()) {
        return known->second;
    }
    if (nodes_.size() == most_nodes) return caller;
    nodes_.push_back({name});
    return nodes_[caller].callees[name] = nodes_.size() - 1;
}

size_t Profiler::node_for(lua_State* thread) {
    std::vector<int> lines;
    for (const CallInfo* call = thread->ci; call != nullptr && lines.size() < deepest_chain;
         call = call->previous) {
        if (isLua(call) && getstr(ci_func(call)->p->source) + 1 == cart_chunk)
            lines.push_back(ci_func(call)->p->linedefined);
    }
    size_t node = 0;
    std::ranges::reverse(lines);
    for (const int line : lines) {
        const auto [entry, is_new] = function_names_.try_emplace(line);
        if (is_new) entry->second = namer_(line);
        node = callee(node, entry->second);
    }
    return node;
}

}  // namespace mote
