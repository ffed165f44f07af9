#include <algorithm>

#include "api/families.hpp"

namespace mote {
namespace {

constexpr int elements_per_cycle = 2;

// Moves elements `first` to `last` by one place, up or down.
void shift(Call& call, Table table, int first, int last, int by) {
    call.charge(std::max(0, last - first + 1) / elements_per_cycle);
    const std::span<Value> array = table.array();
    if (last < first) return;
    if (last + std::max(by, 0) > std::ssize(array)) {
        for (int i = 0; i <= last - first; ++i) {
            const int from = by > 0 ? last - i : first + i;
            call.set(table, from + by, table.get(from));
        }
    } else if (by > 0) {
        std::copy_backward(&array[first - 1], array.data() + last, array.data() + last + 1);
    } else {
        std::copy(&array[first - 1], array.data() + last, &array[first - 2]);
    }
}

Value remove_at(Call& call, Table table, int index, int length) {
    const Value removed = table.get(index);
    shift(call, table, index + 1, length, -1);
    call.set(table, length, {});
    return removed;
}

std::optional<Value> add(Call& call, Value list, Given<Value> value, std::optional<int> index) {
    if (!list.is_table() || !value) return std::nullopt;
    const Table table(list);
    const int length = table.length();
    const int place = std::clamp(index.value_or(length + 1), 1, length + 1);
    shift(call, table, place, length, +1);
    call.set(table, place, *value);
    return *value;
}

Results del(Call& call, Value list, Value value) {
    if (!list.is_table()) return call.results();
    if (!call.metamethod(value, "__eq").is_nil()) return call.defer();
    const Table table(list);
    const int length = table.length();
    int index = 1;
    while (index <= length && !call.are_equal(table.get(index), value)) ++index;
    call.charge(index);
    return index <= length ? call.results(remove_at(call, table, index, length)) : call.results();
}

std::optional<Value> deli(Call& call, Value list, Given<int> index) {
    if (!list.is_table()) return std::nullopt;
    const int length = Table(list).length();
    const int place = index.value_or(length);
    if (place < 1 || place > length) return std::nullopt;
    return remove_at(call, Table(list), place, length);
}

std::optional<int> count(Call& call, Value list, Given<Value> value) {
    if (!list.is_table()) return std::nullopt;
    const int length = Table(list).length();
    if (!value) return length;
    call.charge(length);
    int equal = 0;
    for (int index = 1; index <= length; ++index)
        equal += call.are_equal(Table(list).get(index), *value) ? 1 : 0;
    return equal;
}

// It moves on only if its place still holds what it last gave, so deleting that skips nothing.
Value next_of_all(Call& call) {
    const std::span<Value> state = call.upvalues();
    const Table table(state[0]);
    int index = state[1].integer() & 0xffff;
    Value value = table.get(index);
    if (call.are_equal(value, state[2])) value = table.get(++index);
    if (value.is_nil()) {
        for (const int length = table.length(); value.is_nil() && index < length; call.charge_as_lua(2)) {
            value = table.get(++index);
        }
    }
    call.charge_as_lua(4);
    state[1] = index;
    return state[2] = value;
}

void no_items() {}

constexpr Builtin empty_iterator = {.name = "iterator of nothing", .call = from_lua<no_items>, .state = ""};
constexpr Builtin all_iterator = {
    .name = "iterator of all", .call = from_lua<next_of_all>, .state = "tn?", .shortcut = MOTE_ALL};

Results all(Call& call, Value list) {
    if (list.is_nil()) return call.results(call.closure(empty_iterator));
    if (!list.is_table() || Table(list).metatable()) return call.defer();
    return call.results(call.closure(all_iterator, {list, 1, {}}));
}

Results next(Call& call, Table table, Value key) {
    call.charge_for_comparing(key);
    const auto entry = call.next(table, key);
    return entry ? call.results(entry->key, entry->value) : call.results(Value());
}

Results inext(Call& call, Value list, int index) {
    const Value value = list.is_table() ? Table(list).get(index + 1) : Value();
    return value.is_nil() ? call.results() : call.results(index + 1, value);
}

constexpr Builtin pairs_iterator = {
    .name = "iterator of pairs", .call = from_lua<next>, .state = "", .shortcut = MOTE_PAIRS};
constexpr Builtin ipairs_iterator = {
    .name = "iterator of ipairs", .call = from_lua<inext>, .state = "", .shortcut = MOTE_IPAIRS};
constexpr const Builtin* iterators[] = {&empty_iterator, &all_iterator, &pairs_iterator, &ipairs_iterator};

Results iterate(Call& call, const Builtin& iterator, Value list, std::string_view metamethod, Value start) {
    if (const Value own = call.metamethod(list, metamethod); !own.is_nil()) return call.redirect(own);
    if (!list.is_table()) return call.results(call.closure(empty_iterator));
    return call.results(call.closure(iterator), list, start);
}

Results pairs(Call& call, Value list) {
    return iterate(call, pairs_iterator, list, "__pairs", {});
}

Results ipairs(Call& call, Value list) {
    return iterate(call, ipairs_iterator, list, "__ipairs", 0);
}

constexpr Builtin tables[] = {
    {.name = "add",
     .signature = "tbl, value, [index]",
     .doc = "Put a value at the end of a list, or at an index. Returns the value.",
     .call = from_lua<add>},
    {.name = "deli",
     .signature = "tbl, [index]",
     .doc = "Remove and return the element at an index, by default the last.",
     .call = from_lua<deli>},
    {.name = "del",
     .signature = "tbl, value",
     .doc = "Remove and return the first element that equals a value.",
     .call = from_lua<del>,
     .lua = R"(
        local deli, rawget, rawlen = deli, rawget, rawlen
        return function(list, value)
          for i = 1, rawlen(list) do
            if (rawget(list, i) == value) return deli(list, i)
          end
        end)"},
    {.name = "count",
     .signature = "tbl, [value]",
     .doc = "The length of a list, or how many of its elements equal a value.",
     .call = from_lua<count>},
    {.name = "all",
     .signature = "tbl",
     .doc = "For `for v in all(list)`: each element in order. The loop may delete the one it is at.",
     .call = from_lua<all>,
     .lua = R"(
        return function(list)
          if (#list == 0) return function() end
          local i, last = 1
          return function()
            if (list[i] == last) i += 1
            while (list[i] == nil and i <= #list) i += 1
            last = list[i]
            return last
          end
        end)"},
    {.name = "foreach",
     .signature = "tbl, fn",
     .doc = "Call a function on each element of a list.",
     .lua = "local all = all return function(list, fn) for value in all(list) do fn(value) end end"},
    {.name = "pairs",
     .signature = "tbl",
     .doc = "For `for k, v in pairs(tbl)`: every key and value, in no set order.",
     .call = from_lua<pairs>},
    {.name = "ipairs",
     .signature = "tbl",
     .doc = "For `for i, v in ipairs(list)`: indices and elements, up to the first nil.",
     .call = from_lua<ipairs>},
    {.name = "next",
     .signature = "tbl, [key]",
     .doc = "The key and value that follow a key, in the order of pairs.",
     .call = from_lua<next>},
    {.name = "inext",
     .signature = "tbl, [index]",
     .doc = "The index and element that follow an index.",
     .call = from_lua<inext>},
};

}  // namespace

Family tables_family() {
    return {.title = "Tables", .builtins = tables, .made = iterators, .needs_console = false};
}

}  // namespace mote
