// The instructions are read once, in order, with no regard to jumps. Each register holds a term. A term that
// is new, such as a table or a function, gets its name from the first place that it is stored in. That may
// itself be named only later, as a constructor is, so a name is a chain of terms.
#include "runtime/reload/function_names.hpp"

#include <fmt/format.h>

#include <span>
#include <utility>

#include "runtime/script/lua.hpp"

namespace mote::reload {
namespace {

class Namer {
public:
    Namer(const Proto& function, const std::vector<Outline::Local>& locals)
        : function_(function), registers_(MAXSTACK + 1), closures_(function.sizep) {
        auto local = locals.begin();
        for (int pc = 0; pc < function.sizecode; ++pc) {
            for (; local != locals.end() && local->start <= pc; ++local) {
                store(registers_[local->slot], none, local->name);
                registers_[local->slot] = add(none, local->name);
            }
            follow(function.code[pc], locals, pc);
        }
    }

    std::vector<std::string> names() const {
        std::vector<std::string> all;
        all.reserve(closures_.size());
        for (const int term : closures_) all.push_back(name_of(term));
        return all;
    }

private:
    struct Term {
        int owner = none;
        std::string label;
        bool is_new = false;
        bool is_string = false;
    };

    static constexpr size_t longest_label = 40;

    int add(int owner, std::string label) {
        terms_.push_back({owner, std::move(label)});
        return static_cast<int>(terms_.size()) - 1;
    }

    int add_new() {
        terms_.push_back({.is_new = true});
        return static_cast<int>(terms_.size()) - 1;
    }

    void store(int term, int owner, std::string label) {
        if (terms_[term].is_new) terms_[term] = {owner, std::move(label)};
    }

    std::string name_of(int term) const {
        constexpr int longest_chain = 8;  // A table may be stored in itself.
        std::string name;
        for (int links = 0; term != none && links < longest_chain; term = terms_[term].owner, ++links)
            name = fmt::format("{}{}", terms_[term].label, name);
        return name.starts_with('.') ? name.substr(1) : name;
    }

    int constant(int index) {
        const Value value = value_of(&function_.k[index]);
        if (value.is_number()) return add(none, to_text(value.number()));
        if (!value.is_string()) return 0;
        const int term = add(none, std::string(value.string().substr(0, longest_label)));
        terms_[term].is_string = true;
        return term;
    }

    int operand(int index) { return ISK(index) ? constant(INDEXK(index)) : registers_[index]; }

    std::string key(int index) {
        const int term = operand(index);
        return terms_[term].is_string ? fmt::format(".{}", terms_[term].label)
                                      : fmt::format("[{}]", name_of(term));
    }

    int upvalue(int index) {
        const std::string name = getstr(function_.upvalues[index].name);
        return add(none, name == "_ENV" ? "" : name);
    }

    // The result of a call stands in for its new arguments, as in `hero = class{...}`.
    void call(int first, int count) {
        const std::span arguments = std::span(registers_).subspan(first + 1, count);
        std::string label = name_of(registers_[first]) + "(";
        for (const int argument : arguments) {
            if (terms_[argument].is_string || (argument == arguments[0] && !terms_[argument].is_new))
                label += name_of(argument).substr(0, longest_label);
        }
        const int result = add_new();
        for (const int argument : arguments) store(argument, result, fmt::format(" {})", label));
        registers_[first] = result;
    }

    void follow(Instruction i, const std::vector<Outline::Local>& locals, int pc) {
        const int a = GETARG_A(i), b = GETARG_B(i), c = GETARG_C(i);
        const int table = registers_[a];
        switch (GET_OPCODE(i)) {
            case OP_SETTABUP: return store(operand(c), upvalue(a), key(b));
            case OP_SETTABLE: return store(operand(c), table, key(b));
            case OP_SETUPVAL: return store(table, upvalue(b), "");
            case OP_SETLIST:
                for (int n = 1; n <= b; ++n) store(registers_[a + n], table, "[]");
                return;
            case OP_CALL:
            case OP_TAILCALL: return call(a, b > 0 ? b - 1 : 1);
            case OP_MOVE: registers_[a] = registers_[b]; break;
            case OP_LOADK: registers_[a] = constant(GETARG_Bx(i)); break;
            case OP_GETUPVAL: registers_[a] = upvalue(b); break;
            case OP_GETTABUP: registers_[a] = add(upvalue(b), key(c)); break;
            case OP_SELF: registers_[a + 1] = 0; [[fallthrough]];
            case OP_GETTABLE: registers_[a] = add(registers_[b], key(c)); break;
            case OP_NEWTABLE: registers_[a] = add_new(); break;
            case OP_CLOSURE: registers_[a] = closures_[GETARG_Bx(i)] = add_new(); break;
            default:
                if (testAMode(GET_OPCODE(i)) != 0) registers_[a] = 0;
                return;
        }
        // An assignment to a local that was declared earlier makes its value in the local's own register.
        if (!terms_[registers_[a]].is_new) return;
        for (const Outline::Local& local : locals) {
            if (local.start > pc) break;
            if (local.slot == a && pc < local.end) store(registers_[a], none, local.name);
        }
    }

    const Proto& function_;
    std::vector<Term> terms_{Term{}};  // The first stands for whatever has no name.
    std::vector<int> registers_;
    std::vector<int> closures_;
};

}  // namespace

std::vector<std::string> names_of_inner_functions(const Proto& function,
                                                  const std::vector<Outline::Local>& locals) {
    return function.sizep == 0 ? std::vector<std::string>() : Namer(function, locals).names();
}

}  // namespace mote::reload
