#pragma once

#include <algorithm>
#include <initializer_list>

#include "runtime/script/compile.hpp"
#include "runtime/script/value.hpp"
#include "runtime/vm/shared.h"

namespace mote {

struct Builtin;

// What a builtin returns to the interpreter: the number of its results, or a request such as to raise an
// error. Get one from a member of Call.
struct [[nodiscard]] Results {
    int count_or_request;
};

// One call of a builtin: its arguments, counted from 0, and the ways to answer.
// Results take the place of the arguments, so read those first.
class Call : public Heap {
public:
    Call(lua_State* thread, mote_Shared* shared, lua_TValue* arguments, int count)
        : Heap(thread), shared_(shared), arguments_(reinterpret_cast<Value*>(arguments)), count_(count) {}

    Value callee() const { return arguments_[-1]; }
    int count() const { return count_; }
    Value operator[](int index) const { return index < count_ ? arguments_[index] : Value(); }
    std::span<const Value> from(int index) const {
        return {arguments_ + std::min(index, count_), arguments_ + count_};
    }

    // The argument, or a ScriptError in Lua's words if it is of another type.
    Value expect(int index, Type type) const {
        if ((*this)[index].type() != type) refuse_type(index, type);
        return arguments_[index];
    }
    // Throws a ScriptError that names this argument and this builtin.
    [[noreturn]] void refuse(int index, std::string_view why) const;

    // The object that the script was made with, as Script::Host::context.
    template <class Host>
    Host& host() const {
        return *static_cast<Host*>(shared_->host);
    }

    // Both take cycles from the budget. `charge` also counts them as the system's, which stat() tells apart.
    // Use `charge_as_lua` for a builtin that PICO-8 itself has written in Lua.
    void charge(int cycles) const {
        shared_->cycles -= cycles;
        shared_->system_cycles += cycles;
    }
    void charge_as_lua(int cycles) const { shared_->cycles -= cycles; }
    // Compares without metamethods, and charges for the length of a long string.
    bool are_equal(Value a, Value b) const {
        if (a.is_string() && b.is_string()) charge_for_comparing(a);
        return a == b;
    }
    void charge_for_comparing(Value value) const;
    // What is left of this run's budget, and how much of the rest went to the system.
    int cycles_left() const { return shared_->cycles + shared_->banked_cycles; }
    int system_cycles() const { return shared_->system_cycles; }

    // Has the cart suspended as soon as this call returns.
    void suspend() const {
        if (shared_->cycles <= 0) return;
        shared_->banked_cycles += shared_->cycles;
        shared_->cycles = 0;
    }

    // Both may collect garbage, which frees any object that only a C++ variable refers to.
    void collect();
    std::variant<Value, Fault> compile(const Chunk& chunk);

    // Ends the call with these results.
    template <class... Values>
    Results results(const Values&... values) const {
        static_assert(sizeof...(Values) <= MOTE_QUICK_RESULTS);
        place(convert(values)...);
        return {sizeof...(Values)};
    }

    // Ends the call with any number of results, which `nth(i)` gives in turn.
    template <class Nth>
    Results many_results(int count, Nth nth) {
        if (count > MOTE_QUICK_RESULTS) make_room(count);
        for (int i = 0; i < count; ++i) arguments_[i - 1] = nth(i);
        return {std::max(count, 0)};
    }

    // Has another function called with the same arguments. For `defer`, it is this one's Builtin::lua.
    Results redirect(Value function) const { return request(MOTE_REDIRECT, function); }
    Results defer() const { return redirect(upvalues()[0]); }

    // Suspends the cart, and makes this same call when it goes on.
    Results again() const {
        suspend();
        return {MOTE_AGAIN};
    }

    // Raises any value as a Lua error, with no line added.
    Results raise(Value error) const { return request(MOTE_RAISE, error); }
    // Turns the C++ exception that is being handled into a Lua error.
    Results raise_current_exception() const;

    // Makes a builtin that has state, such as an iterator. When it is called, `upvalues` gives it that state.
    // A cart's must be declared, so that a saved state can name them.
    Value closure(const Builtin& declared, std::initializer_list<Value> state = {}) const;
    Value closure(mote_Quick function, std::initializer_list<Value> state) const;
    std::span<Value> upvalues() const;

private:
    template <class T>
    Value convert(const T& value) const {
        if constexpr (std::is_convertible_v<T, std::string_view>) {
            return string(value);
        } else {
            return value;
        }
    }

    template <class... Values>
    void place(Values... values) const {
        [[maybe_unused]] Value* slot = arguments_ - 1;
        ((*slot++ = values), ...);
    }

    Results request(int code, Value value) const {
        arguments_[-1] = value;
        return {code};
    }

    [[noreturn]] void refuse_type(int index, Type expected) const;
    template <class Work>
    void with_stack_in_order(Work work);
    void make_room(int count);

    mote_Shared* shared_;
    Value* arguments_;
    int count_;
};

}  // namespace mote
