// Lua's values as C++ sees them. Garbage is never collected while C++ is running, unless it asks, so a
// value stays good until control goes back to Lua.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "runtime/machine/fixed.hpp"
#include "runtime/vm/packing.h"

struct lua_State;

namespace mote {

enum class Type { nil = 0, boolean = 1, number = 3, string, table, function, userdata, thread };

// Any Lua value. It has the layout of Lua's TValue, so a builtin reads its arguments with no copying.
class [[gnu::may_alias]] Value {
public:
    Value() = default;
    Value(Fixed number) : bits_(mote_pack_number(number.raw, static_cast<int>(Type::number))) {}
    Value(int number) : Value(Fixed::whole(number)) {}
    Value(bool truth) : bits_((truth ? 0x100 : 0) | static_cast<int>(Type::boolean)) {}
    Value(const char*) = delete;  // Strings come from Heap::string.

    Type type() const { return static_cast<Type>(tag() & 0x0f); }
    bool is_nil() const { return bits_ == 0; }
    bool is_boolean() const { return tag() == static_cast<int>(Type::boolean); }
    bool is_number() const { return tag() == static_cast<int>(Type::number); }
    bool is_string() const { return type() == Type::string; }
    bool is_table() const { return type() == Type::table; }
    bool is_function() const { return type() == Type::function; }
    bool truthy() const { return bits_ > 1; }

    // A number, or a string that spells one.
    std::optional<Fixed> to_number() const {
        if (is_number()) return Fixed{mote_number_in(bits_)};
        return is_string() ? parse_number(string()) : std::nullopt;
    }

    // Converts as the console's calls do: what is neither a number nor a string that spells one is 0.
    Fixed number() const {
        if (is_number()) [[likely]]
            return {mote_number_in(bits_)};
        return is_string() ? number_in(bits_) : Fixed{};
    }
    int integer() const { return number().floor(); }

    std::string_view string() const;  // The value must be a string.
    std::string_view type_name() const;
    uint32_t serial() const;  // Numbers tables, functions and coroutines in the order of their making.

    // Compares without metamethods.
    bool operator==(const Value& other) const {
        return bits_ == other.bits_ || (is_string() && tag() == other.tag() && same_text(other));
    }

private:
    friend class Table;

    [[gnu::cold, gnu::pure]] static Fixed number_in(uint64_t string) noexcept;
    bool same_text(const Value& other) const;

    int tag() const { return mote_tag_in(bits_); }

    uint64_t bits_ = 0;
};

// Raw access to a table: no metamethods.
class Table {
public:
    explicit Table(Value table) : table_(mote_address_in(table.bits_)) {}
    operator Value() const;

    int length() const;
    Value get(int index) const;
    Value get(Value key) const;
    std::optional<Table> metatable() const;
    void set_metatable(std::optional<Table> metatable) const;

    // The table's array part: elements from 1 up, though maybe not all of them. Adding a key may move it.
    std::span<Value> array() const;

private:
    friend class Heap;

    void* table_;
};

// Thrown by a builtin, it becomes a Lua error at the line of the call.
class ScriptError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// Thrown by a builtin, it stops the cart.
class OutOfMemory : public std::exception {};

// Everything that needs the Lua state: making values, changing tables, and the collector.
class Heap {
public:
    struct Entry {
        Value key;
        Value value;
    };

    explicit Heap(lua_State* thread) : thread_(thread) {}

    Value string(std::string_view text) const;
    // As `string`, for looking up a key without changing the heap. It gives nothing for a short string that
    // does not exist yet, since no table can have that key. A long string is always made.
    std::optional<Value> find_string(std::string_view text) const;
    Table table(int array_size = 0) const;
    Value coroutine(Value body) const;

    void set(Table table, Value key, Value value) const;
    Value field(Table table, std::string_view name) const { return table.get(string(name)); }
    void set_field(Table table, std::string_view name, Value value) const { set(table, string(name), value); }
    Value metamethod(Value value, std::string_view name) const;

    // The entry after `key`, in the order of pairs; a nil key gives the first.
    std::optional<Entry> next(Table table, Value key) const;

    Table globals() const;
    Table registry() const;  // A table for the host's own use, which the cart cannot reach.

    // The cart's memory, at the console's sizes. It includes uncollected garbage, but not the builtins.
    int bytes_in_use() const;

    // Throws OutOfMemory unless so many more bytes could fit. For use before building a large string.
    void require_room(int64_t bytes) const;

protected:
    lua_State* thread_;
};

}  // namespace mote
