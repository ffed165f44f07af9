// Lua's table library. It is written here, so that a sort can be suspended and all of it is charged for.
#include <fmt/format.h>

#include "api/families.hpp"

namespace mote {
namespace {

Results insert(Call& call, Table table) {
    if (call.count() != 2 && call.count() != 3) throw ScriptError("wrong number of arguments to 'insert'");
    if (call.count() == 3) {
        const int index = call.expect(1, Type::number).integer();
        if (index < 1 || index > table.length() + 1) call.refuse(1, "position out of bounds");
        return call.defer();
    }
    call.set(table, table.length() + 1, call[1]);
    return call.results();
}

Results remove(Call& call, Table table, std::optional<int> index) {
    const int length = table.length();
    if (index && *index != length && (*index < 1 || *index > length + 1))
        call.refuse(1, "position out of bounds");
    return call.defer();
}

std::string concat(Call& call, Table table, Value separator, std::optional<int> from, std::optional<int> to) {
    std::string spare;
    const std::string between(as_text(separator, spare).value_or(""));
    const int last = to ? *to : table.length();
    std::string text;
    for (int index = from.value_or(1); index <= last; ++index) {
        const auto part = as_text(table.get(index), spare);
        if (!part) {
            throw ScriptError(fmt::format("invalid value ({}) at index {} in table for 'concat'",
                                          table.get(index).type_name(), index));
        }
        text.append(*part).append(index < last ? between : "");
        call.require_room(std::ssize(text));
        call.charge(2 + static_cast<int>((part->size() + between.size()) / 16));
    }
    return text;
}

Results sort(Call& call, Table, Value before) {
    if (!before.is_nil()) call.expect(1, Type::function);
    return call.defer();
}

constexpr Builtin table_calls[] = {
    {.name = "table.insert",
     .signature = "tbl, [index], value",
     .doc = "Put a value at the end of a list, or at an index.",
     .call = from_lua<insert>,
     .lua = "local add = add return function(list, index, value) add(list, value, index) end"},
    {.name = "table.remove",
     .signature = "tbl, [index]",
     .doc = "Remove and return the element at an index, by default the last.",
     .call = from_lua<remove>,
     .lua = "local deli, rawlen = deli, rawlen "
            "return function(list, index) return (deli(list, index or rawlen(list))) end"},
    {.name = "table.concat",
     .signature = "tbl, [separator], [from], [to]",
     .doc = "Join a list's strings and numbers.",
     .call = from_lua<concat>},
    {.name = "table.sort",
     .signature = "tbl, [before]",
     .doc = "Sort a list in place, by < or by a function of two elements. Equal ones keep their order.",
     .call = from_lua<sort>,
     .lua = R"(
        local function less(a, b) return a < b end
        local function merge_sort(list, spare, first, last, before)
          if (first >= last) return
          local middle = first + (last - first) \ 2
          merge_sort(list, spare, first, middle, before)
          merge_sort(list, spare, middle + 1, last, before)
          if (not before(list[middle + 1], list[middle])) return
          for i = first, middle do spare[i - first + 1] = list[i] end
          local left, taken = 1, middle
          for i = first, last do
            if (left > middle - first + 1) return
            if taken < last and before(list[taken + 1], spare[left]) then
              taken += 1
              list[i] = list[taken]
            else
              list[i] = spare[left]
              left += 1
            end
          end
        end
        return function(list, before) merge_sort(list, {}, 1, #list, before or less) end)"},
    {.name = "table.pack", .signature = "...", .doc = "The same as pack.", .lua = "return pack"},
    {.name = "table.unpack",
     .signature = "tbl, [from], [to]",
     .doc = "The same as unpack.",
     .lua = "return unpack"},
};

}  // namespace

Family lua_table_family() {
    return {.title = "Lua's table library",
            .builtins = table_calls,
            .dialect = Dialect::mote,
            .needs_console = false};
}

}  // namespace mote
