// Finds which globals, fields and methods compiled code uses, without running it. `mote check` relies on
// this.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "runtime/script/value.hpp"

namespace mote {

// Names under an _ENV other than the globals count as fields of a table. All text is P8SCII.
struct Usage {
    struct Mention {
        std::string name;
        int line = 0;  // The name's own line, or a later line of the same statement.
    };

    // A string that is passed to a global function. The argument `a and "x" or "y"` gives two of these.
    struct Literal {
        std::string callee;
        int position = 0;  // Among the arguments, from 0.
        Mention text;
    };

    // A call of a global.
    struct Call {
        Mention callee;
        uint64_t computed = 0;  // A bit for each argument that may be other than a string literal.
    };

    // A field of a global, such as math.floor, is mentioned under that dotted name.
    std::vector<Mention> reads;
    std::vector<Mention> writes;  // Not `x += 1` and its like, which need x to be set already.

    std::vector<Mention> functions;        // Globals that the top-level code gives a function.
    std::vector<Mention> inner_functions;  // Globals that another function gives one.
    std::vector<Mention> local_functions;  // Local functions of the top-level code.
    std::vector<Mention> methods;          // Called on anything but a string literal.
    std::vector<Mention> string_methods;   // Called on a string literal.
    std::vector<Literal> literals;
    std::vector<Call> calls;
    std::set<std::string> locals;
    std::set<std::string> fields;  // Written in any table.

    bool has_top_level_call = false;  // Whether the top-level code calls a global.

    // Whether _ENV is passed around, replaced, or written with a computed key.
    bool exposes_globals = false;
};

// Reads a function that has just been compiled, and all the functions inside it.
Usage usage_of(Value chunk);

}  // namespace mote
