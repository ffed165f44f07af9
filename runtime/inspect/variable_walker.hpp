// A cheap summary of a running cart's variables, by which `mote monkey` tells that a game has reached a new
// state. The names in it are hashes, so it cannot be used to show variables to a person.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "runtime/script/value.hpp"

namespace mote {

// Lists the variables of a running program: globals, fields, upvalues and the locals of coroutines. It
// changes nothing in the heap, and what it gives does not depend on addresses.
class VariableWalker {
public:
    struct Variable {
        // A hash of its path from the globals, such as player.pos.x, so it is the same in every frame. The
        // elements of a list all get one name, unless the list is short and they are not tables.
        uint64_t name = 0;
        int32_t value = 0;  // A number's raw bits. For any other value, a number that stands for it.
        bool is_number = false;

        bool operator==(const Variable&) const = default;
    };

    // The last characters of a string, or the last items of a list of numbers and strings, a byte for each.
    struct Sequence {
        uint64_t name = 0;
        std::string_view items;
    };
    static constexpr size_t longest_sequence = 48;

    // Lists the variables, those with the shortest paths first, and stops early in a large heap. The length
    // of a table or a string counts as a variable too.
    std::span<const Variable> walk(const Heap& heap);

    // The sequences that the last `walk` found. They are valid until the program runs again.
    std::span<const Sequence> sequences() const { return sequences_; }

private:
    struct Object {
        uint64_t name;
        Value value;
    };

    void note(uint64_t name, Value value);
    void note_length(uint64_t name, size_t length);
    void note_list(uint64_t name, Table list, int length);
    bool is_first_visit(const void* object);
    void look_in_table(const Object& table);
    void look_in_function(const Object& function);
    void look_in_thread(const Object& thread);

    std::vector<Variable> variables_;
    std::vector<Sequence> sequences_;
    std::string list_items_;  // Never outgrows its first capacity, so views of it stay good.
    std::vector<Object> queue_;
    std::vector<const void*> visited_;  // A hash set with open addressing.
    std::vector<size_t> filled_;        // The slots of `visited_` that are in use.
    int work_left_ = 0;
};

}  // namespace mote
