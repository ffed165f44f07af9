// How to declare a builtin: a function or constant that Mote gives to Lua code. Its binding, its help and its
// line in the reference all come from that one declaration.
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <tuple>
#include <utility>

#include "runtime/script/call.hpp"

namespace mote {

struct Builtin {
    std::string_view name;  // "table.sort" goes into a global table.
    std::string_view
        signature;         // Such as "x, y, [w, h], ...". It is "{}" for a table, and "''" for a string.
    std::string_view doc;  // If this is empty, only builtins that are written in Lua can see the builtin.

    // Set one of the following, or both `call` and `lua`.

    mote_Quick call = nullptr;  // A C++ function, bound by from_lua.

    // Lua code that returns the builtin. Use it for whatever calls back into the cart, since Lua code can be
    // suspended. It sees the builtins declared before it. If `call` is set too, the code gets that function
    // as its `...`, and what it returns is run only for the calls in which that function answers Call::defer.
    std::string_view lua;

    int (*framed)(lua_State*) = nullptr;  // An ordinary lua_CFunction, such as those of framed.hpp.
    std::optional<Fixed> number;          // A constant.

    // Only for a function that builtins make, such as an iterator: a letter for each of its upvalues, which a
    // saved state is checked against. `t` is a table, `s` a string, `o` a string or nil, `n` a number, `i` a
    // number that is not negative, `p` a raw place in the first upvalue's string, and `?` anything.
    std::optional<std::string_view> state;
    mote_Shortcut shortcut = MOTE_NO_SHORTCUT;
};

// An optional argument for which an explicit nil counts as given. With std::optional, nil counts as left out.
// This is not built on std::optional, which GCC passes through memory, doubling the cost of pset.
template <class T>
struct Given {
    T value{};
    bool is_given = false;

    explicit operator bool() const { return is_given; }
    const T& operator*() const { return value; }
    const T* operator->() const { return &value; }
    T value_or(T usual) const { return is_given ? value : usual; }
};

// How a C++ parameter is filled: `read` gets it from the call, where it takes up `width` arguments.
// Specialise it to add a kind of parameter.
template <class T>
struct Parameter;

template <class T, T (*convert)(Value)>
struct OneArgument {
    static constexpr int width = 1;
    static T read(Call& call, int index) { return convert(call[index]); }
};

namespace conversion {
inline Value keep(Value value) {
    return value;
}
inline Fixed number(Value value) {
    return value.number();
}
inline int integer(Value value) {
    return value.integer();
}
inline bool truth(Value value) {
    return value.truthy();
}
}  // namespace conversion

template <>
struct Parameter<Value> : OneArgument<Value, conversion::keep> {};
template <>
struct Parameter<Fixed> : OneArgument<Fixed, conversion::number> {};
template <>
struct Parameter<int> : OneArgument<int, conversion::integer> {};
template <>
struct Parameter<bool> : OneArgument<bool, conversion::truth> {};

template <>
struct Parameter<Table> {
    static constexpr int width = 1;
    static Table read(Call& call, int index) { return Table(call.expect(index, Type::table)); }
};

template <>
struct Parameter<Call&> {
    static constexpr int width = 0;
    static Call& read(Call& call, int) { return call; }
};

template <class T>
struct Parameter<std::optional<T>> {
    static constexpr int width = 1;
    static std::optional<T> read(Call& call, int index) {
        if (call[index].is_nil()) return std::nullopt;
        return Parameter<T>::read(call, index);
    }
};

template <class T>
struct Parameter<Given<T>> {
    static constexpr int width = 1;
    static Given<T> read(Call& call, int index) {
        if (index >= call.count()) return {};
        return {Parameter<T>::read(call, index), true};
    }
};

// The workings of from_lua.
namespace binding {

inline Results answer(Call&, Results results) {
    return results;
}

template <class T>
Results answer(Call& call, const T& value) {
    if constexpr (requires { std::tuple_size<T>::value; }) {
        return std::apply([&](const auto&... each) { return call.results(each...); }, value);
    } else {
        return call.results(value);
    }
}

template <class T>
Results answer(Call& call, const std::optional<T>& value) {
    return value ? answer(call, *value) : call.results();
}

template <class... Parameters>
constexpr int argument_index(size_t parameter) {
    const std::array<int, sizeof...(Parameters)> widths{Parameter<Parameters>::width...};
    int index = 0;
    for (size_t i = 0; i < parameter; ++i) index += widths[i];
    return index;
}

template <auto function, class Result, class... Parameters>
Results invoke(Call& call, Result (*)(Parameters...)) {
    const auto run = [&]<size_t... i>(std::index_sequence<i...>) {
        // Braces read the arguments in order, so that every compiler reports the same bad one.
        return std::apply(function,
                          std::tuple<Parameters...>{Parameter<Parameters>::read(
                              call, std::integral_constant<int, argument_index<Parameters...>(i)>())...});
    };
    if constexpr (std::is_void_v<Result>) {
        run(std::index_sequence_for<Parameters...>());
        return call.results();
    } else {
        return answer(call, run(std::index_sequence_for<Parameters...>()));
    }
}

}  // namespace binding

// Binds a C++ function by its signature. It may return void, a number, bool, string, Value or Table, a
// tuple of those, an optional (empty for no result at all), or Results.
//
// Lua raises errors by longjmp, which would skip destructors. So a builtin throws, and only after every C++
// frame is gone does the interpreter raise the error.
template <auto function>
int from_lua(lua_State* thread, mote_Shared* shared, lua_TValue* arguments, int count) {
    Call call(thread, shared, arguments, count);
    try {
        return binding::invoke<function>(call, function).count_or_request;
    } catch (const std::exception&) {
        return Call(call)
            .raise_current_exception()
            .count_or_request;  // The copy lets `call` stay in registers.
    }
}

}  // namespace mote
