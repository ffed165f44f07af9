// What a reload needs to know of one compiled file, as plain values. It is read from the instructions that
// Lua's own compiler gives, in a heap of its own.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "runtime/script/compile.hpp"

namespace mote::reload {

// Stands for a function or a variable that does not exist, or has no match.
constexpr int none = -1;

struct Outline {
    struct Local {
        std::string name;
        int slot = 0;
        int start = 0;  // It is in scope from this instruction,
        int end = 0;    // and no longer at this one.
        bool is_in_loop = false;
        bool is_reassigned = false;  // By its own function.
        bool is_hidden = false;      // It is one of the prologue's copies of builtins.
    };

    // The local that an upvalue refers to. Both are `none` for the file's own _ENV.
    struct Upvalue {
        int owner = none;
        int local = none;
    };

    struct Loop {
        int first = 0;
        int last = 0;
    };

    struct Function {
        std::string name;  // Where it is put, such as "player.update". Several may have the same.
        std::vector<int> inner;
        std::vector<Local> locals;
        std::vector<Upvalue> upvalues;
        std::vector<Loop> loops;

        int first_line = 0;
        int last_line = 0;
        std::vector<int> lines;  // Of each instruction.

        // A hash of each instruction, with names and values in place of the numbers of registers and
        // constants, and a hash of all those. They cover the inner functions too.
        std::vector<uint64_t> meanings;
        uint64_t meaning = 0;
        std::vector<uint64_t> own_meanings;  // These leave the inner functions out.
        // Two functions of one shape use their registers alike, so a call may change over from one to the
        // other.
        uint64_t shape = 0;
        uint64_t exact = 0;  // Of all but its lines.

        std::set<std::string, std::less<>> strings;
        std::set<std::string, std::less<>> keys_set;
    };

    // In the order of Proto::number, so the file's top-level code comes first.
    std::vector<Function> functions;

    const Function& top_level() const { return functions.front(); }
};

// Lines count from 0, which is the prologue's.
std::variant<Outline, Fault> outline_of(std::string_view text);

}  // namespace mote::reload
