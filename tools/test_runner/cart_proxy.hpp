// What stands behind `game` in a test: it lets the test's Lua state read, change and call into the cart's.
#pragma once

#include <map>
#include <vector>

#include "runtime/script/builtin.hpp"
#include "tools/test_runner/playthrough.hpp"

namespace mote {

// Shows the cart's Lua state in the test's. Numbers and strings are copied across; a table or a function is
// seen through a proxy. Reading allocates nothing in the cart's heap, so it changes nothing that a cart sees.
class CartProxy {
public:
    // A value, with the state that it lives in.
    struct Located {
        Value value;
        Heap heap;
    };

    // Starts to show this playthrough. The proxies of any earlier one can no longer be used.
    void attach(Playthrough& play);

    Value make_globals_proxy(const Call& test);
    static bool is_proxy(Heap test, Value value);
    Located look_through(Heap test,
                         Value value);  // The cart's value behind a proxy, or else the value itself.

    // What the proxies' metamethods do. `object` is a proxy.
    Value read(const Call& test, Value object, Value key);
    void write(const Call& test, Value object, Value key, Value value);
    Value length(const Call& test, Value object);
    std::optional<Heap::Entry> next(const Call& test, Value object, Value key);
    std::vector<Value> call(const Call& test, Value object, std::span<const Value> arguments);

private:
    Heap cart();
    Value original(Heap test, Value proxy);
    Value to_test(const Call& test, Value value);
    Value to_cart(const Call& test, Value value, std::map<uint32_t, Value>& copies, int depth = 0);
    std::optional<Value> key_in_cart(const Call& test, Value key);
    Value first_result(const Call& test, Value function, std::initializer_list<Value> arguments);

    Playthrough* play_ = nullptr;
    int launch_ = 0;           // Which launch of the cart the proxies below belong to.
    std::vector<Value> held_;  // The cart's objects that have proxies, whose handles count from `first_`.
    int first_ = 1;
    std::map<uint32_t, int> handles_;  // By the serial number of the cart's object.
};

// The metamethods and functions of proxies. They are builtins of the test's state.
Value proxy_metatable(const Call& test);
Value function_proxy(const Call& test);

}  // namespace mote
