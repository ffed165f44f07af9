// What each family's file needs, and what it gives.
#pragma once

#include "api/api.hpp"

namespace mote {

// A builtin may take any of these as a parameter. They use up no argument.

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

// Builtin::lua for a call that shows its first argument: it answers Call::defer if that has a __tostring.
constexpr std::string_view after_tostring =
    "local native, tostring = ..., tostring "
    "return function(value, ...) return native(tostring(value), ...) end";

inline bool has_tostring(const Call& call) {
    return call[0].is_table() && !call.metamethod(call[0], "__tostring").is_nil();
}

// As tostr gives it, but for __tostring.
std::string text_of(Value value);

// The text of a string or a number, or nothing. It may lie in `spare`.
std::optional<std::string_view> as_text(Value value, std::string& spare);

// The argument as a name or a label: the text of a string or a number, else empty.
std::string name_argument(Value value);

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
