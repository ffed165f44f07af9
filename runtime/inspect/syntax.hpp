// Where the names, scopes and functions of a text are, as Lua's own parser finds them. The language server
// relies on this. Every place is an offset in the text, which may be P8SCII or UTF-8.
#pragma once

#include <string_view>
#include <vector>

namespace mote {

struct Syntax {
    static constexpr size_t nowhere = std::string_view::npos;

    struct Span {
        size_t start = 0;
        size_t end = 0;  // It is `nowhere` for a scope or a function that a mistake left open.

        // A cursor at either end counts as inside.
        bool touches(size_t offset) const { return start <= offset && offset <= end; }
    };

    struct Name {
        enum class Use { read, changed, set, declared };

        Span span;
        Use use = Use::read;
        bool is_field = false;
        size_t table = nowhere;  // For the b of a.b, a:b() and a = {b = 1}: where the a is.
    };

    struct Local {
        Span name;  // For the `self` of a method, this is empty, and where the parameters start.
        Span scope;
        bool is_parameter = false;
        bool is_top_level = false;
    };

    struct Function {
        Span span;              // From the word `function`.
        Span parameters;        // With their brackets.
        size_t name = nowhere;  // Where the variable or field is that it is given to.
        bool is_method = false;
    };

    // Each list is in the order of the text; the locals by their scopes.
    std::vector<Name> names;
    std::vector<Local> locals;
    std::vector<Function> functions;

    bool compiles = false;  // If not, the lists stop at the first mistake.
};

Syntax syntax_of(std::string_view code, int heap_bytes);

}  // namespace mote
