#include "tools/test_runner/cart_proxy.hpp"

namespace mote {
namespace {

constexpr int globals_handle = 0;
constexpr int deepest_copy = 100;
constexpr int longest_index_chain = 100;

// In the test's registry, this leads from each proxy to its handle, and from each handle to its proxy.
Table directory(Heap test) {
    const Value key = test.string("proxies");
    if (test.registry().get(key).is_nil()) test.set(test.registry(), key, test.table());
    return Table(test.registry().get(key));
}

Value register_proxy(const Call& test, int handle, bool is_function) {
    const Value proxy = is_function ? function_proxy(test) : Value(test.table());
    if (!is_function) Table(proxy).set_metatable(Table(proxy_metatable(test)));
    test.set(directory(test), proxy, Fixed{handle});
    test.set(directory(test), Fixed{handle}, proxy);
    return proxy;
}

std::string_view charged_text(const Call& test, Value string) {
    test.charge(static_cast<int>(string.string().size() / price::bytes_copied_per_cycle));
    return string.string();
}

Table as_table(Value value) {
    if (!value.is_table())
        throw ScriptError("attempt to index a " + std::string(value.type_name()) + " of the game's");
    return Table(value);
}

}  // namespace

void CartProxy::attach(Playthrough& play) {
    play_ = &play;
    launch_ = 0;
}

Heap CartProxy::cart() {
    Console& console = play_->started();
    if (launch_ != console.state().game.launches) {
        launch_ = console.state().game.launches;
        first_ += static_cast<int>(held_.size());
        held_.clear();
        handles_.clear();
    }
    return console.script().heap();
}

Value CartProxy::make_globals_proxy(const Call& test) {
    return register_proxy(test, globals_handle, false);
}

bool CartProxy::is_proxy(Heap test, Value value) {
    return value.serial() != 0 && !directory(test).get(value).is_nil();
}

CartProxy::Located CartProxy::look_through(Heap test, Value value) {
    return is_proxy(test, value) ? Located{original(test, value), cart()} : Located{value, test};
}

Value CartProxy::original(Heap test, Value proxy) {
    if (!is_proxy(test, proxy)) throw ScriptError("expected a value of the game's");
    const Heap heap = cart();
    const int handle = directory(test).get(proxy).number().raw;
    if (handle == globals_handle) return heap.globals();
    if (handle < first_) throw ScriptError("this value is from before the cart started again");
    return held_[handle - first_];
}

Value CartProxy::to_test(const Call& test, Value value) {
    if (value.is_string()) return test.string(charged_text(test, value));
    if (value.serial() == 0) return value;
    if (value == cart().globals()) return directory(test).get(Value(Fixed{globals_handle}));

    const auto [entry, is_new] =
        handles_.try_emplace(value.serial(), first_ + static_cast<int>(held_.size()));
    if (!is_new) return directory(test).get(Value(Fixed{entry->second}));
    held_.push_back(value);
    play_->console().script().hold(held_);
    return register_proxy(test, entry->second, value.is_function());
}

Value CartProxy::to_cart(const Call& test, Value value, std::map<uint32_t, Value>& copies, int depth) {
    if (value.is_string()) return cart().string(charged_text(test, value));
    if (value.serial() == 0) return value;
    if (is_proxy(test, value)) return original(test, value);
    if (!value.is_table()) {
        throw ScriptError("a test's own " + std::string(value.type_name()) + " cannot be given to the game");
    }
    if (const auto known = copies.find(value.serial()); known != copies.end()) return known->second;
    if (depth == deepest_copy) throw ScriptError("this table is nested too deeply to give to the game");

    const Table copy = cart().table(Table(value).length());
    copies[value.serial()] = copy;
    for (auto entry = test.next(Table(value), {}); entry; entry = test.next(Table(value), entry->key)) {
        play_->allowance().spend(price::entry);
        const Value key = to_cart(test, entry->key, copies, depth + 1);
        cart().set(copy, key, to_cart(test, entry->value, copies, depth + 1));
    }
    return copy;
}

// Empty if no table of the cart's can have such a key.
std::optional<Value> CartProxy::key_in_cart(const Call& test, Value key) {
    if (key.is_string()) return cart().find_string(charged_text(test, key));
    if (key.serial() == 0) return key;
    return is_proxy(test, key) ? std::optional(original(test, key)) : std::nullopt;
}

Value CartProxy::first_result(const Call& test, Value function, std::initializer_list<Value> arguments) {
    const std::vector<Value> results = play_->call(function, arguments);
    return results.empty() ? Value() : to_test(test, results.front());
}

Value CartProxy::read(const Call& test, Value object, Value key) {
    Table table = as_table(original(test, object));
    const auto own_key = key_in_cart(test, key);
    for (int depth = 0; depth < longest_index_chain; ++depth) {
        if (const Value value = own_key ? table.get(*own_key) : Value(); !value.is_nil())
            return to_test(test, value);
        const Value parent = cart().metamethod(table, "__index");
        if (std::map<uint32_t, Value> copies; parent.is_function()) {
            return first_result(test, parent, {table, to_cart(test, key, copies)});
        }
        if (!parent.is_table()) break;
        table = Table(parent);
    }
    return {};
}

void CartProxy::write(const Call& test, Value object, Value key, Value value) {
    Table table = as_table(original(test, object));
    std::map<uint32_t, Value> copies;
    const Value own_key = to_cart(test, key, copies);
    const Value own_value = to_cart(test, value, copies);
    for (int depth = 0; depth < longest_index_chain && table.get(own_key).is_nil(); ++depth) {
        const Value parent = cart().metamethod(table, "__newindex");
        if (parent.is_function()) {
            first_result(test, parent, {table, own_key, own_value});
            return;
        }
        if (!parent.is_table()) break;
        table = Table(parent);
    }
    cart().set(table, own_key, own_value);
}

Value CartProxy::length(const Call& test, Value object) {
    const Table table = as_table(original(test, object));
    const Value own = cart().metamethod(table, "__len");
    return own.is_function() ? first_result(test, own, {table}) : table.length();
}

std::optional<Heap::Entry> CartProxy::next(const Call& test, Value object, Value key) {
    const Table table = as_table(original(test, object));
    const auto own_key = key_in_cart(test, key);
    if (!own_key) throw ScriptError("invalid key to 'next'");
    const auto entry = cart().next(table, *own_key);
    if (!entry) return std::nullopt;
    return Heap::Entry{to_test(test, entry->key), to_test(test, entry->value)};
}

std::vector<Value> CartProxy::call(const Call& test, Value object, std::span<const Value> arguments) {
    const Value function = original(test, object);
    std::map<uint32_t, Value> copies;
    std::vector<Value> values;
    for (const Value argument : arguments) values.push_back(to_cart(test, argument, copies));
    values = play_->call(function, values);
    for (Value& value : values) value = to_test(test, value);
    return values;
}

}  // namespace mote
