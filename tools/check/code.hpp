// One compiled text, a cart's or a module's, and the way back from its names to the user's files.
#pragma once

#include <memory>

#include "runtime/inspect/usage.hpp"
#include "tools/check/findings.hpp"

namespace mote {

using Mention = Usage::Mention;

struct Code {
    std::shared_ptr<const Cart> file;
    Usage usage;

    // A remark that points at a variable, a field or method, or a string literal.
    enum class Target { variable, field, literal };
    Remark remark(Target target, const Mention& mention, std::string message) const;

    int count_variable(std::string_view name) const;

    std::set<std::string> declared_globals() const;  // By "-- globals: a, b" comments.
    std::set<std::string> words_in_strings() const;
};

enum class FileKind { cart, test };

// Adds a finding instead if it does not compile.
std::optional<Code> compile_code(std::shared_ptr<const Cart> file, FileKind kind, Findings& findings);

// A name of the cart's, fit for a message.
std::string quote_name(std::string_view p8scii);

}  // namespace mote
