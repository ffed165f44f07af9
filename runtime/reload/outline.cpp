#include "runtime/reload/outline.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "runtime/base/hash.hpp"
#include "runtime/base/text.hpp"
#include "runtime/console/program.hpp"
#include "runtime/reload/function_names.hpp"

#include "runtime/script/lua.hpp"

namespace mote::reload {
namespace {

void mix(uint64_t& hash, uint64_t number) {
    hash = hash_of({reinterpret_cast<const char*>(&number), sizeof number}, hash);
}

uint64_t hash_of_constant(const TValue& constant) {
    return ttisstring(&constant) ? hash_of(value_of(&constant).string()) : constant.bits;
}

bool is_operator(OpCode op) {
    return op >= OP_ADD && op < OP_UNM;
}

// Leaves out the operands that a call under way cannot depend on: the constants, and what is read.
Instruction shape_of(Instruction i) {
    const OpCode op = GET_OPCODE(i);
    if (is_operator(op)) return CREATE_ABC(OP_ADD, GETARG_A(i), 0, 0);
    switch (op) {
        case OP_SETTABUP:
        case OP_EQ:
        case OP_LT:
        case OP_LE: return CREATE_ABC(op, 0, 0, 0);
        case OP_LOADBOOL: return CREATE_ABC(op, GETARG_A(i), 0, GETARG_C(i));
        case OP_LOADK:
        case OP_GETUPVAL:
        case OP_SETUPVAL:
        case OP_GETTABUP:
        case OP_GETTABLE:
        case OP_SETTABLE:
        case OP_SELF: return CREATE_ABC(op, GETARG_A(i), 0, 0);
        default: return i;
    }
}

// Reads one function, and those inside it.
class Reader {
public:
    Reader(const Proto& proto, Outline& outline) : proto_(proto), outline_(outline) {}

    void read(std::string name, std::vector<Outline::Upvalue> upvalues) {
        function_ = {.name = std::move(name),
                     .upvalues = std::move(upvalues),
                     .first_line = proto_.linedefined,
                     .last_line = proto_.lastlinedefined,
                     .lines = {proto_.lineinfo, proto_.lineinfo + proto_.sizelineinfo}};
        outline_.functions.emplace_back();
        find_loops();
        list_locals();
        names_ = names_of_inner_functions(proto_, function_.locals);
        size_t next = 0;
        for (int pc = 0; pc < proto_.sizecode; ++pc) {
            for (; next < function_.locals.size() && function_.locals[next].start <= pc; ++next)
                in_slot_[function_.locals[next].slot] = static_cast<int>(next);
            read_instruction(pc);
        }
        finish_hashes();
        outline_.functions[proto_.number] = std::move(function_);
    }

private:
    void find_loops() {
        for (int pc = 0; pc < proto_.sizecode; ++pc) {
            const Instruction i = proto_.code[pc];
            if (getOpMode(GET_OPCODE(i)) == iAsBx && GETARG_sBx(i) < 0)
                function_.loops.push_back({pc + 1 + GETARG_sBx(i), pc});
        }
    }

    // Locals take registers as on a stack.
    void list_locals() {
        std::vector<int> ends;
        for (const LocVar& local : std::span(proto_.locvars, proto_.sizelocvars)) {
            while (!ends.empty() && ends.back() <= local.startpc) ends.pop_back();
            // One that is declared just before a loop starts where the loop does, but outlasts it.
            const auto holds_it = [&](const Outline::Loop& loop) {
                return loop.first <= local.startpc && local.startpc <= loop.last &&
                       (loop.first < local.startpc || local.endpc <= loop.last);
            };
            function_.locals.push_back(
                {.name = getstr(local.varname),
                 .slot = static_cast<int>(ends.size()),
                 .start = local.startpc,
                 .end = local.endpc,
                 .is_in_loop = std::ranges::any_of(function_.loops, holds_it),
                 .is_hidden = proto_.number == 0 && local.startpc == proto_.locvars[0].startpc});
            ends.push_back(local.endpc);
        }
    }

    int local_in(int slot, int pc) const {
        return in_slot_[slot] != none && pc < function_.locals[in_slot_[slot]].end ? in_slot_[slot] : none;
    }

    // A local function is captured just before its scope starts.
    int captured_local(int slot, int pc) const {
        if (local_in(slot, pc) != none) return local_in(slot, pc);
        const auto& locals = function_.locals;
        auto local = std::ranges::upper_bound(locals, pc, {}, &Outline::Local::start);
        while (local != locals.end() && local->slot != slot) ++local;
        return local != locals.end() ? static_cast<int>(local - locals.begin()) : in_slot_[slot];
    }

    const Outline::Function& read_inner(int index, int pc) {
        const Proto& inner = *proto_.p[index];
        std::vector<Outline::Upvalue> upvalues;
        std::set<int> slots;
        for (const Upvaldesc& upvalue : std::span(inner.upvalues, inner.sizeupvalues)) {
            if (upvalue.instack != 0) slots.insert(upvalue.idx);
            upvalues.push_back(upvalue.instack != 0
                                   ? Outline::Upvalue{proto_.number, captured_local(upvalue.idx, pc)}
                                   : function_.upvalues[upvalue.idx]);
        }
        for (const int slot : slots) mix(function_.shape, slot);
        function_.inner.push_back(inner.number);
        Reader(inner, outline_).read(std::string(trim(names_[index])), std::move(upvalues));
        return outline_.functions[inner.number];
    }

    uint64_t meaning_of(int operand, OpArgMask mode, int pc) const {
        if (mode == OpArgN || mode == OpArgU) return operand;
        if (mode == OpArgK && ISK(operand)) return hash_of_constant(proto_.k[INDEXK(operand)]);
        const int local = local_in(operand, pc);
        return local != none ? hash_of(function_.locals[local].name) : 0;
    }

    uint64_t upvalue_name(int index) const { return hash_of(getstr(proto_.upvalues[index].name)); }

    uint64_t meaning_of_a(Instruction i, int pc) const {
        const int a = GETARG_A(i);
        switch (GET_OPCODE(i)) {
            case OP_SETTABUP: return upvalue_name(a);
            case OP_JMP:
            case OP_EXTRAARG: return 0;
            case OP_EQ:
            case OP_LT:
            case OP_LE: return a;
            case OP_RETURN: return GETARG_B(i) == 1 ? 0 : meaning_of(a, OpArgR, pc);
            default: return meaning_of(a, OpArgR, pc);
        }
    }

    void read_instruction(int pc) {
        const Instruction i = proto_.code[pc];
        const OpCode op = GET_OPCODE(i);
        const int a = GETARG_A(i), b = GETARG_B(i);
        uint64_t meaning = op;
        mix(meaning, meaning_of_a(i, pc));
        if (op == OP_CLOSURE) {
            const Outline::Function& inner = read_inner(GETARG_Bx(i), pc);
            mix(meaning, inner.meaning);
            mix(function_.exact, inner.exact);
        } else if (op == OP_LOADK) {
            mix(meaning, hash_of_constant(proto_.k[GETARG_Bx(i)]));
        } else if (getOpMode(op) != iABC) {
            mix(meaning, GETARG_Bx(i));
        } else {
            const bool names_upvalue = op == OP_GETUPVAL || op == OP_SETUPVAL || op == OP_GETTABUP;
            mix(meaning, names_upvalue ? upvalue_name(b) : meaning_of(b, getBMode(op), pc));
            mix(meaning, meaning_of(GETARG_C(i), getCMode(op), pc));
        }
        function_.meanings.push_back(meaning);
        function_.own_meanings.push_back(op == OP_CLOSURE ? 0 : meaning);
        mix(function_.meaning, meaning);
        mix(function_.shape, shape_of(i));
        mix(function_.exact, i);

        if ((op == OP_SETTABUP || op == OP_SETTABLE) && ISK(b) && ttisstring(&proto_.k[INDEXK(b)]))
            function_.keys_set.emplace(value_of(&proto_.k[INDEXK(b)]).string());
        const int last_set = testAMode(op) == 0 ? none : op == OP_LOADNIL ? a + b : a;
        for (int slot = a; slot <= last_set; ++slot) {
            if (local_in(slot, pc) != none) function_.locals[local_in(slot, pc)].is_reassigned = true;
        }
    }

    void finish_hashes() {
        for (const int number : {proto_.numparams, proto_.is_vararg, proto_.maxstacksize})
            mix(function_.shape, number);
        for (const Outline::Local& local : function_.locals) {
            mix(function_.shape, hash_of(local.name));
            mix(function_.shape, static_cast<uint64_t>(local.start) << 32 | local.end);
        }
        mix(function_.exact, function_.shape);
        for (const TValue& constant : std::span(proto_.k, proto_.sizek)) {
            mix(function_.exact, hash_of_constant(constant));
            if (ttisstring(&constant)) function_.strings.emplace(value_of(&constant).string());
        }
        for (const Upvaldesc& upvalue : std::span(proto_.upvalues, proto_.sizeupvalues)) {
            mix(function_.exact, hash_of(getstr(upvalue.name)));
            mix(function_.exact, upvalue.instack << 8 | upvalue.idx);
        }
    }

    const Proto& proto_;
    Outline& outline_;
    Outline::Function function_;
    std::vector<std::string> names_;
    std::vector<int> in_slot_ = std::vector<int>(MAXARG_B + 1, none);  // The latest local of each register.
};

}  // namespace

std::variant<Outline, Fault> outline_of(std::string_view text) {
    Script scratch({}, lua_bytes);
    scratch.open({});
    const auto compiled = scratch.compile({text, 0});
    if (const auto* fault = std::get_if<Fault>(&compiled)) return *fault;
    Outline outline;
    Reader(*getproto(to_lua(&std::get<Value>(compiled))), outline).read("", {{}});
    return outline;
}

}  // namespace mote::reload
