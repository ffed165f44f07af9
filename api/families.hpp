// The header for the files that define builtins. It has the helpers that they share, and declares the
// function by which each file hands its Family to api.cpp.
#pragma once

#include "api/api.hpp"

namespace mote {

// A builtin's C++ function may take the console's state, its context or its machine as a parameter. Such a
// parameter uses up no Lua argument.

template <>
struct Parameter<ConsoleState&> {
    static constexpr int width = 0;
    static ConsoleState& read(Call& call, int) { return call.host<ConsoleContext>(); }
};

template <>
struct Parameter<ConsoleContext&> {
    static constexpr int width = 0;
    static ConsoleContext& read(Call& call, int) { return call.host<ConsoleContext>(); }
};

template <>
struct Parameter<Machine&> {
    static constexpr int width = 0;
    static Machine& read(Call& call, int) { return call.host<ConsoleContext>().machine; }
};

// The Builtin::lua of a builtin that turns its first argument into text. If that argument has a __tostring
// metamethod, the builtin returns Call::defer(). This Lua code then converts the argument, and calls the
// builtin again.
constexpr std::string_view after_tostring =
    "local native, tostring = ..., tostring "
    "return function(value, ...) return native(tostring(value), ...) end";

inline bool has_tostring(const Call& call) {
    return call[0].is_table() && !call.metamethod(call[0], "__tostring").is_nil();
}

// The text that tostr gives for a value, ignoring any __tostring metamethod.
std::string text_of(Value value);

// The text of a string or a number, or nothing for any other value. The result may point into `spare`.
std::optional<std::string_view> as_text(Value value, std::string& spare);

// The argument as a name or a label: the text of a string or a number, else empty.
std::string name_argument(Value value);

// PICO-8 takes a name, a table or a boolean for 0. In a Mote cart, such an argument is an error, which ends
// with `advice`. nil is let through.
void refuse_unless_pico8(const Call& call, int index, std::string_view advice);
inline void require_number(const Call& call, int index, std::string_view advice) {
    if (!call[index].is_number() && !call[index].is_nil()) [[unlikely]]
        refuse_unless_pico8(call, index, advice);
}

// The same for a string alone, where carts count on false being 0, as in `is_lit and 7`.
inline void refuse_text(const Call& call, int index, std::string_view advice) {
    if (call[index].is_string()) [[unlikely]]
        refuse_unless_pico8(call, index, advice);
}

// An error unless cartdata has been called.
void require_cartdata(const ConsoleContext& console, std::string_view caller);

Family loop_family();
Family dialect_family();
Family basics_family();
Family tables_family();
Family strings_family();
Family maths_family();
Family random_family();
Family draw_family();
Family sprites_family();
Family text_family();
Family sound_family();
Family memory_family();
Family input_family();
Family system_family();
Family stat_family();
Family carts_family();
Family outside_family();
Family building_family();
Family named_sprites_family();
Family named_maps_family();
Family saved_data_family();
Family mote_text_family();
Family mote_input_family();
Family lua_family();
Family lua_globals_family();
Family lua_string_family();
Family lua_table_family();
Family lua_math_family();
Family lua_random_family();
Family modules_family();
Family mote_sound_family();

}  // namespace mote
