// Reads each function's instructions once, in order, keeping track of what its temporary registers may hold.
#include "runtime/inspect/usage.hpp"

#include <algorithm>
#include <map>

#include "runtime/script/lua.hpp"

extern "C" {
#include "lopcodes.h"
}

namespace mote {
namespace {

constexpr int no_upvalue = -1;
constexpr size_t most_guesses = 16;

struct Guess {
    enum class Kind { unknown, text, global, changed_global, function };

    Kind kind = Kind::unknown;
    std::string_view name;
    int line = 0;

    bool operator==(const Guess&) const = default;
};

// What a register may hold. There is at least one guess, and there are more where branches meet.
using Guesses = std::vector<Guess>;

std::string_view view_of(const TString* text) {
    return {getstr(text), text->tsv.len};
}

class Walk {
public:
    // `globals` is the function's upvalue that holds them.
    Walk(Usage& usage, const Proto& function, int globals)
        : usage_(usage),
          function_(function),
          globals_(globals),
          registers_(function.maxstacksize, Guesses(1)) {}

    void run() {
        std::vector<int> new_locals(function_.sizecode + 1);
        for (const LocVar& local : std::span(function_.locvars, function_.sizelocvars)) {
            usage_.locals.emplace(view_of(local.varname));
            ++new_locals[local.startpc];
            --new_locals[local.endpc];
        }
        for (pc_ = 0; pc_ < function_.sizecode; ++pc_) {
            locals_ += new_locals[pc_];
            if (const auto arrival = jumps_.extract(pc_)) merge(registers_, arrival.mapped());
            step(function_.code[pc_]);
        }
        for (const Proto* inner : std::span(function_.p, function_.sizep))
            Walk(usage_, *inner, globals_of(*inner)).run();
    }

private:
    using Kind = Guess::Kind;
    using Registers = std::vector<Guesses>;

    void step(Instruction i) {
        const OpCode op = GET_OPCODE(i);
        const int a = GETARG_A(i), b = GETARG_B(i), c = GETARG_C(i);
        switch (op) {
            case OP_LOADK: return put(a, constant(GETARG_Bx(i)));
            case OP_LOADKX: return put(a, constant(GETARG_Ax(function_.code[pc_ + 1])));
            case OP_LOADNIL: return forget(a, a + b + 1);
            case OP_CLOSURE: return put(a, {Kind::function});
            case OP_GETUPVAL:
            case OP_SETUPVAL: usage_.exposes_globals |= b == globals_; return put(a, {});
            case OP_GETTABUP: return put(a, b == globals_ ? read_global(only(c)) : Guess());
            case OP_GETTABLE: read_field(only(b), only(c)); return put(a, {});
            case OP_SETTABUP:
                return a == globals_ ? write_global(only(b), only(c)) : write_field({}, only(b));
            case OP_SETTABLE: return write_field(only(a), only(b));
            case OP_SELF: note_method(only(b), only(c)); return forget(a, a + 2);
            case OP_JMP: return jump(pc_ + 1 + GETARG_sBx(i));
            case OP_CALL:
            case OP_TAILCALL: note_call(a, b != 0 ? a + b : open_results_, b == 0); [[fallthrough]];
            case OP_VARARG: open_results_ = a; return forget(a, function_.maxstacksize);
            default:
                if ((op >= OP_ADD && op <= OP_ROTR) || op == OP_CONCAT) return put(a, changed(only(b)));
                if (testAMode(op)) put(a, {});
        }
    }

    Guess read_global(const Guess& key) {
        if (key.kind != Kind::text) return {};
        usage_.reads.push_back(mention(key));
        return {Kind::global, key.name, line()};
    }

    void write_global(const Guess& key, const Guess& value) {
        usage_.exposes_globals |= key.kind != Kind::text;
        if (key.kind != Kind::text || (value.kind == Kind::changed_global && value.name == key.name)) return;
        usage_.writes.push_back(mention(key));
        if (value.kind == Kind::function)
            (is_top_level() ? usage_.functions : usage_.inner_functions).push_back(mention(key));
    }

    void read_field(const Guess& table, const Guess& key) {
        if (table.kind == Kind::global && key.kind == Kind::text) usage_.reads.push_back(dotted(table, key));
    }

    void write_field(const Guess& table, const Guess& key) {
        if (key.kind != Kind::text) return;
        usage_.fields.emplace(key.name);
        if (table.kind == Kind::global) usage_.writes.push_back(dotted(table, key));
    }

    void note_method(const Guess& object, const Guess& key) {
        (object.kind == Kind::text ? usage_.string_methods : usage_.methods).push_back(mention(key));
    }

    // An open call is one whose last argument is a call or `...`, and so stands for any number of values.
    void note_call(int first, int end, bool is_open) {
        const Guess callee = only(first);
        if (callee.kind != Kind::global) return;
        usage_.has_top_level_call |= is_top_level();
        const auto bit_of = [&](int index) { return uint64_t{1} << std::min(index - first - 1, 63); };
        Usage::Call call{{std::string(callee.name), callee.line}, is_open ? ~(bit_of(end) - 1) : 0};
        for (int index = first + 1; index < end; ++index) {
            for (const Guess& argument : registers_[index]) {
                if (argument.kind == Kind::text) {
                    usage_.literals.push_back(
                        {call.callee.name, index - first - 1, {std::string(argument.name), argument.line}});
                } else {
                    call.computed |= bit_of(index);
                }
            }
        }
        usage_.calls.push_back(std::move(call));
    }

    static Guess changed(const Guess& operand) {
        const bool is_from_global = operand.kind == Kind::global || operand.kind == Kind::changed_global;
        return is_from_global ? Guess{Kind::changed_global, operand.name} : Guess();
    }

    // A temporary never lives across a jump backwards.
    void jump(int target) {
        if (target <= pc_) return;
        const auto [waiting, is_first] = jumps_.try_emplace(target, registers_);
        if (!is_first) merge(waiting->second, registers_);
    }

    static void merge(Registers& into, const Registers& more) {
        for (size_t index = 0; index < into.size(); ++index) {
            Guesses& guesses = into[index];
            for (const Guess& guess : more[index]) {
                if (guesses.size() < most_guesses && std::ranges::count(guesses, guess) == 0)
                    guesses.push_back(guess);
            }
        }
    }

    // The one thing that a register or a constant holds. A local is unknown, since a loop or another function
    // may change it.
    Guess only(int operand) const {
        if (ISK(operand)) return constant(INDEXK(operand));
        return operand >= locals_ && registers_[operand].size() == 1 ? registers_[operand][0] : Guess();
    }

    Guess constant(int index) const {
        const Value value = value_of(&function_.k[index]);
        return value.is_string() ? Guess{Kind::text, value.string(), line()} : Guess();
    }

    void put(int index, const Guess& guess) { registers_[index] = {guess}; }

    void forget(int first, int end) {
        for (int index = first; index < end; ++index) put(index, {});
    }

    int globals_of(const Proto& inner) const {
        for (int index = 0; index < inner.sizeupvalues; ++index) {
            if (inner.upvalues[index].instack == 0 && inner.upvalues[index].idx == globals_) return index;
        }
        return no_upvalue;
    }

    bool is_top_level() const { return function_.linedefined == 0; }
    int line() const { return function_.lineinfo[pc_]; }
    Usage::Mention mention(const Guess& key) const { return {std::string(key.name), line()}; }
    Usage::Mention dotted(const Guess& table, const Guess& key) const {
        return {std::string(table.name).append(".").append(key.name), line()};
    }

    Usage& usage_;
    const Proto& function_;
    int globals_;
    Registers registers_;
    std::map<int, Registers> jumps_;  // By where they land.
    int pc_ = 0;
    int locals_ = 0;        // They take the lowest registers.
    int open_results_ = 0;  // Where the results of the last call or ... start.
};

}  // namespace

Usage usage_of(Value chunk) {
    Usage usage;
    const Proto& top = *clLvalue(to_lua(&chunk))->p;
    Walk(usage, top, 0).run();
    for (const LocVar& local : std::span(top.locvars, top.sizelocvars)) {
        const int before = local.startpc - 1;
        if (before >= 0 && GET_OPCODE(top.code[before]) == OP_CLOSURE)
            usage.local_functions.push_back({std::string(view_of(local.varname)), top.lineinfo[before]});
    }
    return usage;
}

}  // namespace mote
