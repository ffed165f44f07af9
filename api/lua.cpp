// Errors, tonumber, coroutines and _G, under Lua's own names.
#include "api/families.hpp"
#include "runtime/base/text.hpp"
#include "runtime/script/framed.hpp"

namespace mote {
namespace {

Value tonumber(Call& call, Value value, std::optional<int> base) {
    if (!base) return value.to_number() ? value.number() : Value();
    if (*base < 2 || *base > 36) call.refuse(1, "base out of range");
    const std::string whole = name_argument(value);
    std::string_view text = trim(whole);
    const bool negative = text.starts_with('-');
    if (negative) text.remove_prefix(1);

    uint32_t total = 0;
    for (const char c : text) {
        const auto digit = digit_value(c, *base);
        if (!digit) return {};
        total = total * *base + *digit;
    }
    return text.empty() ? Value() : Fixed::whole(negative ? 0 - total : total);
}

constexpr Builtin lua[] = {
    {.name = "pcall",
     .signature = "fn, ...",
     .doc = "Call a function. Returns true and its results, or false and its error.",
     .framed = framed::pcall},
    {.name = "error", .signature = "message, [level]", .doc = "Stop with an error.", .framed = framed::error},
    {.name = "tonumber",
     .signature = "value, [base]",
     .doc = "A string as a number, or nil.",
     .call = from_lua<tonumber>},
    {.name = "coroutine.create",
     .signature = "body",
     .doc = "The same as cocreate.",
     .lua = "return cocreate"},
    {.name = "coroutine.resume",
     .signature = "coroutine, ...",
     .doc = "The same as coresume.",
     .framed = framed::resume},
    {.name = "coroutine.status",
     .signature = "coroutine",
     .doc = "The same as costatus.",
     .framed = framed::status},
    {.name = "coroutine.yield", .signature = "...", .doc = "The same as yield.", .framed = framed::yield},
    {.name = "coroutine.running",
     .doc = "The running coroutine, and whether it is the cart's main one.",
     .framed = framed::running},
    {.name = "coroutine.wrap",
     .signature = "body",
     .doc = "A function that resumes a new coroutine, gives what it yields, and passes its errors on.",
     .lua = R"(
        local cocreate, coresume, error = cocreate, coresume, error
        local function unwrap(ok, ...)
          if (not ok) error(..., 0)
          return ...
        end
        return function(body)
          local coroutine = cocreate(body)
          return function(...) return unwrap(coresume(coroutine, ...)) end
        end)"},
};

constexpr Builtin more_of_lua[] = {
    {.name = "xpcall",
     .signature = "fn, handler, ...",
     .doc = "As pcall, but an error first goes to the handler, where it happened. Try xpcall(fn, trace).",
     .framed = framed::xpcall},
    {.name = "_G", .signature = "{}", .doc = "The table of the globals.", .lua = "return _ENV"},
    {.name = "_VERSION", .signature = "''", .doc = "The string 'Lua 5.2'.", .lua = "return 'Lua 5.2'"},
};

constexpr std::string_view lua_title = "Lua's errors and coroutines";

}  // namespace

Family lua_family() {
    return {.title = lua_title, .builtins = lua, .dialect = Dialect::mote, .needs_console = false};
}

Family lua_globals_family() {
    return {.title = lua_title, .builtins = more_of_lua, .dialect = Dialect::mote, .needs_console = false};
}

}  // namespace mote
