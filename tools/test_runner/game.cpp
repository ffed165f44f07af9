// The global `game`, and the proxies that it leads to, as Lua sees them.
#include "tools/test_runner/test_run.hpp"

namespace mote {
namespace {

CartProxy& proxy_of_running_cart(TestRun& run) {
    run.play();
    return run.cart_proxy();
}

Value read_proxy(Call& call, TestRun& run, Value object, Value key) {
    return proxy_of_running_cart(run).read(call, object, key);
}

void write_proxy(Call& call, TestRun& run, Value object, Value key, Value value) {
    proxy_of_running_cart(run).write(call, object, key, value);
}

Value proxy_length(Call& call, TestRun& run, Value object) {
    return proxy_of_running_cart(run).length(call, object);
}

Results call_through(Call& call, TestRun& run, Value object, int first_argument) {
    const std::vector<Value> results =
        proxy_of_running_cart(run).call(call, object, call.from(first_argument));
    return call.many_results(static_cast<int>(results.size()), [&](int i) { return results[i]; });
}

Results call_table_proxy(Call& call, TestRun& run, Value object) {
    return call_through(call, run, object, 1);
}

Results call_function_proxy(Call& call, TestRun& run) {
    return call_through(call, run, call.callee(), 0);
}

Results next(Call& call, TestRun& run, Table table, Value key) {
    const auto entry = CartProxy::is_proxy(call, table) ? proxy_of_running_cart(run).next(call, table, key)
                                                        : call.next(table, key);
    return entry ? call.results(entry->key, entry->value) : call.results(Value());
}

Results proxy_pairs(Call& call, Value object) {
    return call.results(call.closure(from_lua<next>, {}), object, Value());
}

Results next_element(Call& call, TestRun& run, Value object, int index) {
    const Value value = read_proxy(call, run, object, index + 1);
    return value.is_nil() ? call.results() : call.results(index + 1, value);
}

Results proxy_ipairs(Call& call, Value object) {
    return call.results(call.closure(from_lua<next_element>, {}), object, 0);
}

Value globals_proxy(Call& call, TestRun& run) {
    return run.cart_proxy().make_globals_proxy(call);
}

bool is_game(Call& call, Value value) {
    return CartProxy::is_proxy(call, value);
}

// add, del and the like ignore metamethods, so they cannot work on a proxy. They get a copy, which is written
// back. Adding to the end needs none, so that filling a long list stays quick.
constexpr std::string_view lists_through_proxies = R"(
    local is_game, pack, unpack, max, select = is_game, pack, unpack, max, select
    local function through_proxies(library, name, writes)
      local own = library and library[name]
      if (not own) return
      library[name] = function(list, ...)
        if (not is_game(list)) return own(list, ...)
        local copy, length, item = {}, #list, ...
        if (name == "add" or name == "insert") and select("#", ...) == 1 and item ~= nil then
          list[length + 1] = item
          return own(copy, item)
        end
        for i = 1, length do copy[i] = list[i] end
        local results = pack(own(copy, ...))
        for i = 1, writes and max(length, #copy) or 0 do list[i] = copy[i] end
        return unpack(results, 1, results.n)
      end
    end
    for name, writes in pairs{add=true, del=true, deli=true, count=false, unpack=false, rawlen=false} do
      through_proxies(_ENV, name, writes)
    end
    for name, writes in pairs{insert=true, remove=true, sort=true, concat=false, unpack=false} do
      through_proxies(table, name, writes)
    end
    return globals_proxy())";

constexpr Builtin game[] = {
    {.name = "next", .signature = "tbl, [key]", .doc = "As in a cart.", .call = from_lua<next>},
    {.name = "is_game",
     .signature = "value",
     .doc = "Whether a value is a view of one of the cart's.",
     .call = from_lua<is_game>},
    {.name = "globals_proxy", .call = from_lua<globals_proxy>},
    {.name = "game",
     .signature = "{}",
     .doc = "The cart's globals, to read, write and call.",
     .lua = lists_through_proxies},
};

}  // namespace

Value function_proxy(const Call& test) {
    return test.closure(from_lua<call_function_proxy>, {});
}

Value proxy_metatable(const Call& test) {
    constexpr std::string_view key = "proxy metatable";
    if (const Value known = test.field(test.registry(), key); !known.is_nil()) return known;

    constexpr std::pair<std::string_view, mote_Quick> metamethods[] = {
        {"__index", from_lua<read_proxy>},  {"__newindex", from_lua<write_proxy>},
        {"__len", from_lua<proxy_length>},  {"__call", from_lua<call_table_proxy>},
        {"__pairs", from_lua<proxy_pairs>}, {"__ipairs", from_lua<proxy_ipairs>}};
    const Table metatable = test.table();
    for (const auto& [name, function] : metamethods)
        test.set_field(metatable, name, test.closure(function, {}));
    test.set_field(metatable, "__metatable", false);
    test.set_field(test.registry(), key, metatable);
    return metatable;
}

std::span<const Builtin> game_builtins() {
    return game;
}

}  // namespace mote
