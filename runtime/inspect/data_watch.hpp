// Tells when one variable of a running cart changes.
//
// An object's address differs each time that a play is repeated from a snapshot, so the variable is named by
// serial numbers, and is looked for again whenever it may have moved, gone or come to be.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "runtime/inspect/statements.hpp"
#include "runtime/inspect/variables.hpp"

namespace mote {

class DataWatch {
public:
    struct Change {
        std::string before;
        std::string after;
    };

    // Nothing unless the key is a number, a boolean, or a string of up to 40 characters.
    static std::optional<DataWatch> of_field(Table table, Value key);
    static DataWatch of_upvalue(Value holder, int index);
    // It is watched in any call of that function at that depth.
    static DataWatch of_local(const LiveCall& call, const Variable& local);
    static DataWatch of_memory(int address, int size);

    // A field of whichever table this variable holds at the time. The key must be as for of_field.
    DataWatch then_field(Value key) const;

    // Call before each instruction. `memory` is the console's.
    std::optional<Change> look(lua_State* thread, std::span<const uint8_t> memory);
    // Call when a snapshot has been restored. Unless the variable is to be compared across it, the next look
    // only notes its value.
    void follow_jump(bool compares);

private:
    enum class Kind { field, upvalue, local, memory };

    struct Key {
        std::optional<std::string> text;  // If it is a string.
        Value value;                      // A string's is nil until it has been found.
    };

    std::optional<Value> read(lua_State* thread);
    std::optional<Value> read_start() const;
    std::optional<Value> read_local() const;
    std::optional<Change> look_at_memory(std::span<const uint8_t> memory);

    Kind kind_ = Kind::field;
    uint32_t serial_ = 0;    // Of the table, the function or the thread.
    int index_ = 0;          // Of the upvalue, the register or the first byte.
    int size_ = 0;           // In bytes, or the depth of the call.
    std::vector<Key> keys_;  // Followed in turn, from the table or from the variable.
    std::pair<int, int> function_{};
    std::pair<int, int> scope_{};  // The instructions in which the local exists.

    Value object_;
    std::optional<uint32_t> found_after_;  // The count of collections when `object_` was looked for.
    std::optional<Value> last_value_;      // Only its bits are compared, since it may have been collected.
    std::optional<std::string> last_identity_;
    std::string last_text_;
};

}  // namespace mote
