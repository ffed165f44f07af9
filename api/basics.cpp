// What the console keeps of Lua's own library.
#include <fmt/format.h>

#include "api/families.hpp"
#include "runtime/script/framed.hpp"

namespace mote {
namespace {

Results assert_that(Call& call) {
    if (call[0].truthy()) return call.many_results(call.count(), [&](int i) { return call[i]; });
    if (call[1].is_nil()) throw ScriptError("assertion failed!");
    if (!call[1].is_string() && !call[1].is_number()) return call.raise(call[1]);
    throw ScriptError(text_of(call[1]));
}

std::optional<std::string_view> type(Given<Value> value) {
    return value ? std::optional(value->type_name()) : std::nullopt;
}

Results tostring(Call& call, Value value) {
    if (has_tostring(call)) return call.redirect(call.metamethod(value, "__tostring"));
    if (value.is_nil()) return call.results("nil");
    if (value.is_string()) return call.results(value);
    // An address would differ from run to run.
    return call.results(value.serial() != 0 ? fmt::format("{}: 0x{:08x}", value.type_name(), value.serial())
                                            : text_of(value));
}

Value getmetatable(Call& call, Value value) {
    const auto metatable = value.is_table() ? Table(value).metatable() : std::nullopt;
    if (!metatable) return {};
    const Value stand_in = call.field(*metatable, "__metatable");
    return stand_in.is_nil() ? Value(*metatable) : stand_in;
}

Table setmetatable(Call& call, Table table, Value metatable) {
    if (!metatable.is_nil() && !metatable.is_table()) call.refuse(1, "nil or table expected");
    if (!call.metamethod(table, "__metatable").is_nil())
        throw ScriptError("cannot change a protected metatable");
    table.set_metatable(metatable.is_nil() ? std::nullopt : std::optional(Table(metatable)));
    return table;
}

Value rawget(Call& call, Table table, Value key) {
    call.charge_for_comparing(key);
    return table.get(key);
}

Table rawset(Call& call, Table table, Value key, Value value) {
    call.charge_for_comparing(key);
    call.set(table, key, value);
    return table;
}

bool rawequal(Call& call, Value a, Value b) {
    return call.are_equal(a, b);
}

int rawlen(Call& call, Value value) {
    if (value.is_string()) return static_cast<int>(value.string().size());
    if (!value.is_table()) call.refuse(0, "table or string expected");
    return Table(value).length();
}

Results select(Call& call, Value which) {
    const int count = call.count() - 1;
    if (which.is_string() && which.string().starts_with('#')) return call.results(count);
    if (!which.to_number()) call.expect(0, Type::number);
    const int first = which.integer() < 0 ? count + 1 + which.integer() : which.integer();
    if (first < 1) call.refuse(0, "index out of range");
    return call.many_results(count + 1 - first, [&](int i) { return call[first + i]; });
}

Table pack(Call& call) {
    const Table table = call.table(call.count());
    for (int i = 0; i < call.count(); ++i) call.set(table, i + 1, call[i]);
    call.set_field(table, "n", call.count());
    call.charge(call.count() / 2);
    return table;
}

Results unpack(Call& call, Table table, std::optional<int> from, std::optional<int> to) {
    const int first = from.value_or(1);
    const int count = (to ? *to : table.length()) - first + 1;
    call.charge(std::max(count, 0));
    return call.many_results(count, [&](int i) { return table.get(first + i); });
}

Value cocreate(Call& call) {
    return call.coroutine(call.expect(0, Type::function));
}

constexpr Builtin basics[] = {
    {.name = "assert",
     .signature = "condition, [message]",
     .doc = "Stop with an error unless the condition holds. Returns its arguments.",
     .call = from_lua<assert_that>},
    {.name = "type",
     .signature = "value",
     .doc = "The name of a value's type, such as \"number\" or \"table\".",
     .call = from_lua<type>},
    {.name = "tostring",
     .signature = "value",
     .doc = "A value as text, in Lua's own way.",
     .call = from_lua<tostring>},
    {.name = "getmetatable",
     .signature = "tbl",
     .doc = "A table's metatable, or nil.",
     .call = from_lua<getmetatable>},
    {.name = "setmetatable",
     .signature = "tbl, metatable",
     .doc = "Give a table a metatable, and return the table.",
     .call = from_lua<setmetatable>},
    {.name = "rawget",
     .signature = "tbl, key",
     .doc = "Read a table without __index.",
     .call = from_lua<rawget>},
    {.name = "rawset",
     .signature = "tbl, key, value",
     .doc = "Write a table without __newindex.",
     .call = from_lua<rawset>},
    {.name = "rawequal", .signature = "a, b", .doc = "Compare without __eq.", .call = from_lua<rawequal>},
    {.name = "rawlen", .signature = "value", .doc = "The length, without __len.", .call = from_lua<rawlen>},
    {.name = "select",
     .signature = "index, ...",
     .doc = "The arguments from that index on, or with \"#\", how many they are.",
     .call = from_lua<select>},
    {.name = "pack",
     .signature = "...",
     .doc = "A table of the arguments, with their count as n.",
     .call = from_lua<pack>},
    {.name = "unpack",
     .signature = "tbl, [from], [to]",
     .doc = "A table's elements as separate values.",
     .call = from_lua<unpack>},
    {.name = "cocreate",
     .signature = "body",
     .doc = "Make a coroutine from a function.",
     .call = from_lua<cocreate>},
    {.name = "coresume",
     .signature = "coroutine, ...",
     .doc = "Run a coroutine until it yields. Returns true and its values, or false and its error.",
     .framed = framed::resume},
    {.name = "costatus",
     .signature = "coroutine",
     .doc = "\"running\", \"suspended\", \"normal\" or \"dead\".",
     .framed = framed::status},
    {.name = "yield",
     .signature = "...",
     .doc = "Pause this coroutine. Outside one, end the frame.",
     .framed = framed::yield},
    {.name = "trace",
     .signature = "[coroutine], [message], [skip]",
     .doc = "The calls under way, as text.",
     .framed = framed::traceback},
    {.name = "__trace",
     .signature = "[coroutine], [message], [skip]",
     .doc = "The same as trace.",
     .framed = framed::traceback},
    {.name = "__type", .signature = "value", .doc = "The same as type.", .call = from_lua<type>},
};

}  // namespace

Family basics_family() {
    return {.title = "Lua and coroutines", .builtins = basics, .needs_console = false};
}

}  // namespace mote
