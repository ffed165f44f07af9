// Lua's string library, from its own source.
#include <algorithm>

#include "api/families.hpp"
#include "runtime/script/framed.hpp"

namespace mote {
namespace {

// A name that can be a template's argument.
template <size_t size>
struct Name {
    char text[size];

    constexpr Name(const char (&literal)[size]) { std::copy_n(literal, size, text); }
};

template <Name name>
constexpr Builtin upstream(std::string_view signature, std::string_view doc) {
    const auto call = [](lua_State* thread) {
        return framed::call_string_function(thread, name.text + std::string_view("string.").size());
    };
    return {.name = name.text, .signature = signature, .doc = doc, .framed = call};
}

constexpr Builtin string_calls[] = {
    upstream<"string.byte">("str, [from], [to]", "The codes of characters."),
    upstream<"string.char">("...", "A string of the characters with these codes."),
    upstream<"string.find">("str, pattern, [from], [plain]",
                            "Where a pattern first matches, and its captures."),
    upstream<"string.format">("format, ...", "Text with values put in, as by C's printf."),
    upstream<"string.gmatch">("str, pattern", "An iterator over the matches of a pattern."),
    upstream<"string.gsub">("str, pattern, replacement, [most]",
                            "A copy with matches replaced, and their count."),
    upstream<"string.len">("str", "The number of characters."),
    upstream<"string.lower">("str", "A copy in lower case."),
    upstream<"string.match">("str, pattern, [from]", "The captures of a pattern's first match, or nil."),
    upstream<"string.rep">("str, count, [separator]", "A string repeated."),
    upstream<"string.reverse">("str", "A copy, back to front."),
    upstream<"string.sub">("str, from, [to]", "Part of a string."),
    upstream<"string.upper">("str", "A copy in upper case."),
};

constexpr std::string_view string_notes = R"(
These are also methods of every string, as in `name:upper()`. Patterns and formats are those of Lua 5.2.
)";

}  // namespace

Family lua_string_family() {
    return {.title = "Lua's string library",
            .builtins = string_calls,
            .dialect = Dialect::mote,
            .needs_console = false,
            .notes = string_notes};
}

}  // namespace mote
