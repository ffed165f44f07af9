// The code of one cart, module or test file: what it does with names, and where each name is in the user's
// files.
#pragma once

#include <map>
#include <memory>

#include "runtime/inspect/nil_flow.hpp"
#include "tools/check/findings.hpp"

namespace mote {

using Mention = Usage::Mention;

struct Code {
    std::shared_ptr<const Cart> file;
    Usage usage;

    // A remark that points at a variable, a field or method, or a string literal.
    enum class Target { variable, field, literal };
    Remark remark(Target target, const Mention& mention, std::string message) const;
    // One that points at `part`, a view into the code.
    Remark remark_at(std::string_view part, std::string message) const;

    std::vector<FunctionFlow> flow(const GlobalLookup& lookup) const;
    std::map<std::string_view, int> variable_counts() const;  // How often each name is written in the text.

    std::set<std::string> declared_globals() const;  // Those that "-- globals: a, b" comments list.
    std::set<std::string> words_in_strings() const;
};

enum class FileKind { cart, test };

// If the file does not compile, adds the syntax error to `findings` and returns nothing.
std::optional<Code> compile_code(std::shared_ptr<const Cart> file, FileKind kind, Findings& findings);

// A name from the cart's code, in quotes and UTF-8, for a message.
std::string quote_name(std::string_view p8scii);

}  // namespace mote
