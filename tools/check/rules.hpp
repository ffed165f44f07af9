// The rules of mote check that look at compiled code.
#pragma once

#include "tools/check/code.hpp"
#include "tools/check/vocabulary.hpp"

namespace mote {

// A cart's code, or a test file's, followed by the modules that it requires.
struct Program {
    std::vector<Code> parts;
    Names builtins;
    Names mote_only;          // What it would have too, if it were not a PICO-8 cart.
    Names set;                // The globals that it sets or declares.
    bool is_partial = false;  // Some of its modules are not known.

    void add(Code code);
    bool is_builtin(const std::string& name) const { return builtins.contains(name) && !set.contains(name); }
};

// What Mote tidies in its own carts stays in a PICO-8 cart, and makes it run wrongly.
void check_pasted_text(const Cart& cart, Findings& findings);
void check_globals(const Program& program, Findings& findings);
void check_methods(const Program& program, Findings& findings);
void check_callbacks(const Program& program, Findings& findings);
void check_asset_names(const Program& program, const Cart& cart, Dialect dialect, Findings& findings);

}  // namespace mote
