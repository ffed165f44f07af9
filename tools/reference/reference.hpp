// The declarations of the builtins, arranged for people and editors to read. All text is UTF-8.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/machine/fixed.hpp"

namespace mote {

// One signature of a builtin, with its description. A builtin may have several.
struct Form {
    std::string name;
    std::string signature;
    std::string doc;
    std::optional<Fixed> number;
    bool is_mote_only = false;

    bool is_table() const { return signature == "{}"; }
    bool is_string() const { return signature == "''"; }
    bool is_function() const { return !number && !is_table() && !is_string(); }
    std::string heading() const { return is_function() ? name + "(" + signature + ")" : name; }
};

struct Topic {
    std::string title;
    std::string notes;        // Markdown.
    std::vector<Form> forms;  // Those of one name are together.
};

// The console's calls, then the language's, then the tests'.
std::vector<Topic> topics();

std::string markdown_reference();

// The entry for a call or a topic, for a terminal, or all of them if the name is empty. Nothing if it is
// unknown.
std::optional<std::string> text_reference(const std::string& name);
std::vector<std::string> reference_names();

// A file for the Lua Language Server.
std::string editor_definitions();

}  // namespace mote
