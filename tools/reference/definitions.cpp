// The builtins in the annotations of the Lua Language Server.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "runtime/base/text.hpp"
#include "tools/reference/reference.hpp"

namespace mote {
namespace {

struct Argument {
    std::string name;
    std::string_view mark;  // A ? if it may be left out.
};

// The annotations cannot say that one in the middle is left out, so all from there on are optional.
std::vector<Argument> arguments_of(const Form& form) {
    std::vector<Argument> arguments;
    bool is_optional = false;
    for (const std::string_view part : split_at(form.signature, ',')) {
        is_optional |= trim(part).starts_with('[');
        const std::string name = replace_all(replace_all(trim(part), "[", ""), "]", "");
        if (!name.empty()) arguments.push_back({name, is_optional && name != "..." ? "?" : ""});
    }
    return arguments;
}

// Each form is declared in full, which the server takes as overloads, each with its own description.
std::string declaration_of(const Form& form) {
    const std::string doc =
        fmt::format("\n---{}{}\n", form.doc, form.is_mote_only ? " Mote carts only." : "");
    if (form.number) return fmt::format("{}{} = {}\n", doc, form.name, to_text(*form.number));
    if (form.is_string()) return fmt::format("{}{} = ''\n", doc, form.name);
    if (form.is_table()) return fmt::format("{}---@type any\n{} = {{}}\n", doc, form.name);

    std::string annotations;
    std::vector<std::string> names;
    for (const auto& [name, mark] : arguments_of(form)) {
        annotations += fmt::format("---@param {}{} any\n", name, mark);
        names.push_back(name);
    }
    return fmt::format("{}{}---@return any ...\nfunction {}({}) end\n", doc, annotations, form.name,
                       fmt::join(names, ", "));
}

}  // namespace

std::string editor_definitions() {
    std::string text =
        "---@meta\n-- Mote's calls, for the Lua Language Server. Made by: mote api --definitions > "
        "mote.d.lua\n";
    std::set<std::string> declared;
    for (const Topic& topic : topics()) {
        for (const Form& form : topic.forms) {
            const std::string library = form.name.substr(0, form.name.find('.'));
            // The server finds the methods of strings in the class stringlib.
            if (library != form.name && declared.insert(library).second)
                text += fmt::format("\n---@class {0}lib\n{0} = {{}}\n", library);
            if (declared.insert(form.heading()).second) text += declaration_of(form);
        }
    }
    return text;
}

}  // namespace mote
