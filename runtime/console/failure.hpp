// A cart's error in the terms of the user's own files, as text and on the console's screen.
#pragma once

#include <string>
#include <vector>

#include "runtime/cart/cart.hpp"
#include "runtime/cart/p8scii.hpp"
#include "runtime/machine/display.hpp"
#include "runtime/script/script.hpp"

namespace mote {

// An error that stopped a cart. All its text is UTF-8, with no control characters but line breaks and tabs.
struct Failure {
    struct Local {
        std::string name;
        std::string text;  // Of its value, kept short.
    };

    struct Call {
        Place place;
        std::string function;
        std::vector<Local> locals{};  // Only the innermost calls have theirs.
    };

    Place place;  // Its line is 0 if no single line is at fault.
    std::string message;
    std::string source_line;
    std::vector<Call> traceback;  // The innermost call first.
};

Failure explain(const Fault& fault, const Cart& cart);
// Gives the innermost calls of a traceback their locals. `calls` are those that it was made from.
void add_locals(Failure& failure, const std::vector<LiveCall>& calls);
// Such as "function 'jump'", or "top-level code".
std::string describe_function(const StackFrame& frame, const Source& source);

// "file:line: message", then the source line and the traceback. Ends with a line break.
std::string report(const Failure& failure);

Screen failure_screen(const Failure& failure);

}  // namespace mote
