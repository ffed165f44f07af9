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
        // A hash of the way to it from the globals, so it is the same from one frame to the next. The
        // elements of a list share one, unless they are a few plain values.
        uint64_t name = 0;
        int32_t value = 0;  // A number's raw bits, or a stand-in that tells other values apart.
        bool is_number = false;

        bool operator==(const Variable&) const = default;
    };

    // The end of a string, or of a list of plain values with a byte standing for each.
    struct Sequence {
        uint64_t name = 0;
        std::string_view items;
    };
    static constexpr size_t longest_sequence = 48;

    // Nearest first, and only so many of a large heap. The lengths of tables and strings count as variables.
    std::span<const Variable> walk(const Heap& heap);

    // Those that the last `walk` came across. They last until the program runs again.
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
    std::vector<const void*> visited_;  // An open hash set,
    std::vector<size_t> filled_;        // and the slots of it that are in use.
    int work_left_ = 0;
};

}  // namespace mote
