#include "runtime/inspect/statements.hpp"

#include <utility>

#include "runtime/inspect/value_text.hpp"
#include "runtime/script/script.hpp"

#include "runtime/script/lua.hpp"

namespace mote {
namespace {

enum Mark : uint8_t { no_start, later_start, first_start };

bool is_of_cart(const Proto& function) {
    return getstr(function.source) + 1 == cart_chunk;
}

std::vector<uint8_t> starts_in(const Proto& function) {
    std::vector<uint8_t> marks(function.sizecode, no_start);
    if (!is_of_cart(function)) return marks;
    std::set<int> lines;
    for (int pc = 0; pc < function.sizecode; ++pc) {
        const Instruction instruction = function.code[pc];
        const OpCode op = GET_OPCODE(instruction);
        const int target = pc + 1 + GETARG_sBx(instruction);
        // A loop on one line stops once in each round. One on several also stops at its first line.
        if (getOpMode(op) == iAsBx && target <= pc) {
            const int test = op == OP_TFORLOOP ? pc - 1 : pc;
            const bool has_own_line = op != OP_JMP && function.lineinfo[test] != function.lineinfo[target];
            if (uint8_t& mark = marks[has_own_line ? test : target]; mark == no_start) mark = later_start;
        }
        // A test's jump is taken with the test. A function is made on its last line, which would mislead.
        const bool follows_test = op == OP_JMP && pc > 0 && testTMode(GET_OPCODE(function.code[pc - 1]));
        if (follows_test || op == OP_CLOSURE || op == OP_EXTRAARG) continue;
        if (lines.insert(function.lineinfo[pc]).second)
            marks[pc] = lines.size() == 1 ? first_start : later_start;
    }
    return marks;
}

void add_lines(const Proto& function, std::set<int>& lines) {
    const std::vector<uint8_t> marks = starts_in(function);
    for (int pc = 0; pc < function.sizecode; ++pc) {
        if (marks[pc] != no_start) lines.insert(function.lineinfo[pc]);
    }
    for (const Proto* inner : std::span(function.p, function.sizep)) add_lines(*inner, lines);
}

CallDepth depth_in(const lua_State* thread, const CallInfo* call) {
    CallDepth place{thread->serial};
    for (; call->previous != nullptr; call = call->previous) ++place.depth;
    return place;
}

}  // namespace

Statements::Start Statements::at(lua_State* thread) {
    const Proto& function = *ci_func(thread->ci)->p;
    if (const FunctionId id{function.text, function.number}; id != last_id_) {
        const auto [known, is_new] = known_.try_emplace(id);
        if (is_new) known->second = starts_in(function);
        last_id_ = id;
        last_ = &known->second;
    }
    const int pc = pcRel(thread->ci->u.l.savedpc, &function);
    const uint8_t mark = (*last_)[pc];
    return mark == no_start ? Start{} : Start{function.lineinfo[pc], mark == first_start};
}

std::set<int> statement_lines(std::string_view code, int first_line) {
    constexpr int room = 2 << 20;
    Script scratch({}, room);
    scratch.open({});
    std::set<int> lines;
    const auto compiled = scratch.compile({code, first_line});
    if (const auto* top = std::get_if<Value>(&compiled)) add_lines(*getproto(to_lua(top)), lines);
    return lines;
}

bool CallDepth::is_in_coroutine() const {
    return thread > Script::last_builtin_serial;
}

CallDepth Statements::depth_at(lua_State* thread) {
    if (std::exchange(collections_, G(thread)->shared.collections) != G(thread)->shared.collections)
        counted_ = nullptr;
    const CallInfo* last = std::exchange(counted_, thread->ci);
    constexpr int farthest = 4;
    const CallInfo *outer = thread->ci, *inner = thread->ci;
    for (int distance = 0; last != nullptr && distance <= farthest; ++distance) {
        if (outer == last || inner == last) {
            counted_depth_.depth += outer == last ? distance : -distance;
            return counted_depth_;
        }
        outer = outer != nullptr ? outer->previous : nullptr;
        inner = inner != nullptr ? inner->next : nullptr;
    }
    return counted_depth_ = depth_in(thread, thread->ci);
}

CallDepth depth_of(const LiveCall& call) {
    return depth_in(call.thread, call.call);
}

int line_of(lua_State* thread) {
    const Proto& function = *ci_func(thread->ci)->p;
    return is_of_cart(function) ? function.lineinfo[pcRel(thread->ci->u.l.savedpc, &function)] : 0;
}

const std::string* CoroutineFailures::follow(lua_State* thread) {
    const lua_State* last = std::exchange(last_, thread);
    // After a collection, the last thread may be gone.
    const bool is_still_there =
        std::exchange(collections_, G(thread)->shared.collections) == G(thread)->shared.collections;
    if (last == nullptr || last == thread || !is_still_there || last->status <= LUA_YIELD) return nullptr;
    const Value error = value_of(last->top);  // coresume has just taken it off.
    message_ = error.is_string() ? std::string(error.string()) : brief_text(error, 100);
    return &message_;
}

}  // namespace mote
