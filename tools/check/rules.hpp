// The rules of mote check that look at compiled code.
#pragma once

#include "tools/check/code.hpp"
#include "tools/check/vocabulary.hpp"

namespace mote {

// A cart's code, or a test file's, followed by the modules that it requires.
struct Program {
    std::vector<Code> parts;
    Names builtins;
    Names mote_only;          // For a PICO-8 cart: the builtins that only Mote carts have.
    Names set;                // The globals that it sets or declares.
    Names declared;           // Those that a "-- globals:" comment lists.
    bool is_partial = false;  // It runs together with code that is not among the parts.

    void add(Code code);
    bool is_builtin(const std::string& name) const { return builtins.contains(name) && !set.contains(name); }

    // For a global, or a field of one, such as math.flor. Only the fields of the built-in libraries are
    // known.
    bool is_never_set(const std::string& name) const;
};

struct LiveCode;

// Finds curly quotes and the like. Mote tidies them in its own carts, but in a PICO-8 cart they stay.
void check_pasted_text(const Cart& cart, Findings& findings);
void check_globals(const Program& program, const LiveCode& live, Findings& findings);
void check_methods(const Program& program, const LiveCode& live, Findings& findings);
void check_callbacks(const Program& program, Findings& findings);
void check_numbers(const Program& program, Findings& findings);
void check_asset_names(const Program& program, const Cart& cart, Dialect dialect, Findings& findings);

}  // namespace mote
