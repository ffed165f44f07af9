// A global that nothing sets is always nil, so every test of it has a known outcome. This file runs through
// each function's instructions with that knowledge, and takes only the branches that can be taken. That one
// rule covers every way to write a guard: `if f then f() end`, `x and x.y`, an early return, `type(x) ==
// "table"`.
//
// Only temporaries and locals that are never reassigned are followed. A jump backwards cannot change either,
// so one pass in order is enough, and the cost grows with the length of the code.
#include "runtime/inspect/nil_flow.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "runtime/script/lua.hpp"

extern "C" {
#include "lopcodes.h"
}

namespace mote {
namespace {

// What is certain about the value in a register.
struct Fact {
    enum class Kind : uint8_t {
        unknown,
        never_set,  // The nil of the global `name`, read at line `number`.
        nil,
        falsy,  // Nil or false.
        truthy,
        text,          // The string `name`.
        builtin,       // The console's function or library `name`.
        function,      // The function that has the index `number`.
        coroutine,     // A new coroutine for that function.
        builtin_type,  // What type() gives for a builtin. Carts ask it to tell which platform they are on.
        globals,       // The table of globals.
    };

    Kind kind = Kind::unknown;
    std::string_view name;
    int number = 0;

    bool operator==(const Fact&) const = default;
    bool is_nil() const { return kind == Kind::never_set || kind == Kind::nil; }

    std::optional<bool> truth() const {
        if (kind == Kind::unknown) return std::nullopt;
        return !is_nil() && kind != Kind::falsy;
    }

    static Fact with_truth(std::optional<bool> truth) {
        return {!truth ? Kind::unknown : *truth ? Kind::truthy : Kind::falsy};
    }

    // What still holds where two branches meet.
    static Fact either(const Fact& a, const Fact& b) {
        return a == b ? a : a.truth() == b.truth() ? with_truth(a.truth()) : Fact();
    }

    static std::optional<bool> are_equal(const Fact& a, const Fact& b) {
        if (a.is_nil() && b.is_nil()) return true;
        if (a.kind == Kind::text && b.kind == Kind::text) return a.name == b.name;
        if (a.kind == Kind::builtin_type && (b.name == "function" || b.name == "nil") && b.kind == Kind::text)
            return b.name == "function";
        if (a.truth() && b.truth() && a.truth() != b.truth()) return false;
        return std::nullopt;
    }
};

using Facts = std::vector<Fact>;

std::string_view text_in(const TString* text) {
    return {getstr(text), text->tsv.len};
}

// The locals in scope at an instruction. They hold the lowest registers, in order.
class Scope {
public:
    explicit Scope(const Proto& function) : waiting_(function.locvars, function.sizelocvars) {}

    // Call for each instruction in turn.
    void move_to(int pc) {
        while (!active_.empty() && active_.back()->endpc <= pc) active_.pop_back();
        for (; !waiting_.empty() && waiting_.front().startpc <= pc; waiting_ = waiting_.subspan(1)) {
            if (waiting_.front().endpc > pc) active_.push_back(&waiting_.front());
        }
    }

    // Null if the register holds a temporary.
    const LocVar* local_in(int index) const { return index < std::ssize(active_) ? active_[index] : nullptr; }

private:
    std::span<const LocVar> waiting_;
    std::vector<const LocVar*> active_;
};

// Finds the locals that are assigned to after their declaration. `captured` has the local behind each
// upvalue.
void find_reassigned(const Proto& function, const std::vector<const LocVar*>& captured,
                     std::set<const LocVar*>& found) {
    Scope scope(function);
    for (int pc = 0; pc < function.sizecode; ++pc) {
        scope.move_to(pc);
        const Instruction i = function.code[pc];
        const OpCode op = GET_OPCODE(i);
        if (op == OP_SETUPVAL) found.insert(captured[GETARG_B(i)]);
        if (testAMode(op)) {
            const int last = GETARG_A(i) + (op == OP_LOADNIL ? GETARG_B(i) : 0);
            for (int index = GETARG_A(i); index <= last; ++index) found.insert(scope.local_in(index));
        }
        if (op != OP_CLOSURE) continue;
        const Proto& inner = *function.p[GETARG_Bx(i)];
        std::vector<const LocVar*> locals;
        for (const Upvaldesc& upvalue : std::span(inner.upvalues, inner.sizeupvalues))
            locals.push_back(upvalue.instack != 0 ? scope.local_in(upvalue.idx) : captured[upvalue.idx]);
        find_reassigned(inner, locals, found);
    }
}

// What the walks of one chunk's functions share.
struct ChunkFlow {
    const GlobalLookup& lookup;
    std::set<const LocVar*> reassigned;
    std::set<std::string> dotted_names;  // Owns those that facts point to.
    std::vector<FunctionFlow> functions;
};

class FlowWalk {
public:
    FlowWalk(ChunkFlow& chunk, const Proto& function, Facts upvalues)
        : chunk_(chunk),
          function_(function),
          index_(chunk.functions.size()),
          scope_(function),
          upvalues_(std::move(upvalues)),
          registers_(function.maxstacksize) {
        chunk.functions.emplace_back();
    }

    void run() {
        for (pc_ = 0; pc_ < function_.sizecode; ++pc_) {
            scope_.move_to(pc_);
            if (auto arrival = jumps_.extract(pc_)) {
                if (is_reached_) merge(arrival.mapped());
                registers_ = std::move(arrival.mapped());
                is_reached_ = true;
            }
            if (!is_reached_) continue;
            name_new_local_function();
            step(function_.code[pc_]);
        }
    }

private:
    using Kind = Fact::Kind;

    void step(Instruction i) {
        const OpCode op = GET_OPCODE(i);
        const int a = GETARG_A(i), b = GETARG_B(i), c = GETARG_C(i);
        switch (op) {
            case OP_MOVE: return put(a, read(b));
            case OP_LOADK: return put(a, constant(GETARG_Bx(i)));
            case OP_LOADKX: return put(a, constant(GETARG_Ax(function_.code[pc_ + 1])));
            case OP_LOADNIL: return fill(a, a + b + 1, {Kind::nil});
            case OP_LOADBOOL: put(a, Fact::with_truth(b != 0)); return c != 0 ? jump(pc_ + 2) : void();
            case OP_NEWTABLE: return put(a, {Kind::truthy});
            case OP_CLOSURE: return define(a, *function_.p[GETARG_Bx(i)]);
            case OP_VARARG: return fill(a, function_.maxstacksize, {});

            case OP_GETUPVAL: return put(a, read_upvalue(b));
            case OP_SETUPVAL: read(a); return;
            case OP_GETTABUP: return put(a, get(read_upvalue(b), read(c)));
            case OP_GETTABLE: return put(a, get(read(b), read(c)));
            case OP_SETTABUP: return set(read_upvalue(a), read(b), c);
            case OP_SETTABLE: return set(read(a), read(b), c);
            case OP_SELF: get(read(b), read(c)); return fill(a, a + 2, {});

            case OP_NOT: {
                const std::optional<bool> truth = read(b).truth();
                return put(a, truth ? Fact::with_truth(!*truth) : Fact());
            }
            case OP_EQ: {
                const std::optional<bool> equal = Fact::are_equal(read(b), read(c));
                return branch(equal ? std::optional(*equal == (a != 0)) : std::nullopt);
            }
            case OP_LT:
            case OP_LE:
                need(read(b));
                need(read(c));
                return branch(std::nullopt);
            case OP_TEST: return test(a, a, c != 0);
            case OP_TESTSET: return test(a, b, c != 0);
            case OP_JMP: return jump_or_enter_loop(pc_ + 1 + GETARG_sBx(i));
            case OP_FORPREP:
                for (int index = a; index < a + 3; ++index) need(registers_[index]);
                fill(a, a + 4, {});
                return may_arrive_at(pc_ + 1 + GETARG_sBx(i));
            case OP_RETURN:
                if (b == 2) read(a);
                is_reached_ = false;
                return;
            case OP_CALL:
            case OP_TAILCALL: return call(a, b != 1);

            case OP_CONCAT:
                for (int index = b; index <= c; ++index) need(read(index));
                return put(a, {});
            default:
                if (op >= OP_ADD && op <= OP_LEN) need(read(b));
                if (op >= OP_ADD && op < OP_UNM) need(read(c));
                if (testAMode(op)) put(a, {});
        }
    }

    // The instruction fails if this value is nil.
    void need(const Fact& value) {
        if (value.kind == Kind::never_set) flow().failures.push_back({std::string(value.name), value.number});
    }

    Fact get(const Fact& table, const Fact& key) {
        need(table);
        if (key.kind != Kind::text) return {};
        flow().uses.emplace(key.name);
        if (table.kind == Kind::globals) return global(key.name);
        if (table.kind != Kind::builtin) return {};
        return global(
            *chunk_.dotted_names.insert(std::string(table.name).append(".").append(key.name)).first);
    }

    Fact global(std::string_view name) const {
        switch (chunk_.lookup(std::string(name))) {
            case GlobalState::never_set: return {Kind::never_set, name, function_.lineinfo[pc_]};
            case GlobalState::never_true: return {Kind::falsy};
            case GlobalState::always_true: return {Kind::truthy};
            case GlobalState::builtin: return {Kind::builtin, name};
            default: return {};
        }
    }

    void set(const Fact& table, const Fact& key, int operand) {
        need(table);
        need(key);
        const Fact value = read(operand);
        if (key.kind != Kind::text) return;
        if (table.kind == Kind::globals && value.truth() != false) flow().may_turn_on.emplace(key.name);
        if (table.kind == Kind::globals && value.truth() != true) flow().may_turn_off.emplace(key.name);
        if (value.kind == Kind::function) chunk_.functions[value.number].name = key.name;
    }

    void call(int first, bool has_argument) {
        const Fact callee = registers_[first];
        const Fact argument = has_argument ? registers_[first + 1] : Fact();
        need(callee);
        fill(first, function_.maxstacksize, {});
        if (callee.kind != Kind::builtin) return;

        const std::string_view name = callee.name;
        if (name == "type" && argument.is_nil()) put(first, {Kind::text, "nil"});
        if (name == "type" && argument.kind == Kind::builtin) put(first, {Kind::builtin_type});
        if (name == "cocreate" && argument.kind == Kind::function)
            put(first, {Kind::coroutine, {}, argument.number});
        if (name == "stop" || name == "error" || (name == "assert" && argument.truth() == false))
            is_reached_ = false;
        if (((name == "pcall" || name == "xpcall") && argument.kind == Kind::function) ||
            (name == "coresume" && argument.kind == Kind::coroutine))
            chunk_.functions[argument.number].is_protected = true;
    }

    void define(int target, const Proto& inner) {
        const size_t index = chunk_.functions.size();
        flow().inner.push_back(index);
        put(target, {Kind::truthy});  // A local function captures itself.
        Facts captured;
        for (const Upvaldesc& upvalue : std::span(inner.upvalues, inner.sizeupvalues)) {
            captured.push_back(upvalue.instack != 0 ? lasting_fact(upvalue.idx) : upvalues_[upvalue.idx]);
        }
        FlowWalk(chunk_, inner, std::move(captured)).run();
        put(target, {Kind::function, {}, static_cast<int>(index)});
    }

    // A function that has just been put in a local goes by that local's name, wherever it is copied to.
    void name_new_local_function() {
        if (pc_ == 0 || GET_OPCODE(function_.code[pc_ - 1]) != OP_CLOSURE) return;
        const int index = GETARG_A(function_.code[pc_ - 1]);
        const LocVar* const local = scope_.local_in(index);
        if (registers_[index].kind != Kind::function || local == nullptr) return;
        chunk_.functions[registers_[index].number].name = text_in(local->varname);
        put(index, {Kind::truthy});
    }

    // If the truth of `source` is `jumps_if`, it is copied to `target`, and the jump that follows is taken.
    void test(int target, int source, bool jumps_if) {
        const Fact value = read(source);
        const std::optional<bool> truth = value.truth();
        branch(truth ? std::optional(*truth == jumps_if) : std::nullopt);
        put(target, truth ? value : Fact::with_truth(jumps_if));
    }

    // A test is followed by a jump, which it either takes or skips.
    void branch(std::optional<bool> jumps) {
        if (jumps != true) may_arrive_at(pc_ + 2);
        if (jumps == false) is_reached_ = false;
    }

    // `for ... in` starts with a jump over its body, to the call of its iterator.
    void jump_or_enter_loop(int target) {
        const Instruction there = function_.code[target];
        const bool is_entry = target > pc_ && GET_OPCODE(there) == OP_TFORCALL &&
                              target + 2 + GETARG_sBx(function_.code[target + 1]) == pc_ + 1;
        if (!is_entry) return jump(target);
        need(registers_[GETARG_A(there)]);
        fill(GETARG_A(there), function_.maxstacksize, {});
        may_arrive_at(target);
    }

    void jump(int target) {
        may_arrive_at(target);
        is_reached_ = false;
    }

    void may_arrive_at(int target) {
        if (target <= pc_) return;
        const auto [waiting, is_first] = jumps_.try_emplace(target, registers_);
        if (!is_first) merge(waiting->second);
    }

    void merge(Facts& into) const { std::ranges::transform(into, registers_, into.begin(), Fact::either); }

    // Of a register or a constant.
    Fact read(int operand) {
        if (ISK(operand)) return constant(INDEXK(operand));
        if (const LocVar* const local = scope_.local_in(operand))
            flow().uses.emplace(text_in(local->varname));
        return lasting_fact(operand);
    }

    // Nothing is known of a local that is reassigned, since a loop or another function may have changed it.
    Fact lasting_fact(int index) const {
        const LocVar* const local = scope_.local_in(index);
        if (local == nullptr) return registers_[index];
        if (chunk_.reassigned.contains(local)) return {};
        // A coroutine that is kept is part of the game, and not a way to catch an error.
        return registers_[index].kind == Kind::coroutine ? Fact{Kind::truthy} : registers_[index];
    }

    Fact read_upvalue(int index) {
        flow().uses.emplace(text_in(function_.upvalues[index].name));
        return upvalues_[index];
    }

    Fact constant(int index) const {
        const Value value = value_of(&function_.k[index]);
        if (value.is_string()) return {Kind::text, value.string()};
        return value.is_nil() ? Fact{Kind::nil} : Fact::with_truth(value.truthy());
    }

    void put(int index, const Fact& fact) { registers_[index] = fact; }

    void fill(int first, int end, const Fact& fact) {
        for (int index = first; index < std::min<int>(end, function_.maxstacksize); ++index) put(index, fact);
    }

    FunctionFlow& flow() { return chunk_.functions[index_]; }

    ChunkFlow& chunk_;
    const Proto& function_;
    size_t index_;
    Scope scope_;
    Facts upvalues_;
    Facts registers_;
    std::map<int, Facts> jumps_;  // The registers that forward jumps bring, by where they land.
    int pc_ = 0;
    bool is_reached_ = true;
};

}  // namespace

std::vector<FunctionFlow> flow_of(Value chunk, const GlobalLookup& lookup) {
    const Proto& top = *clLvalue(to_lua(&chunk))->p;
    ChunkFlow flow{lookup};
    find_reassigned(top, {nullptr}, flow.reassigned);
    FlowWalk(flow, top, {{Fact::Kind::globals}}).run();
    return std::move(flow.functions);
}

}  // namespace mote
