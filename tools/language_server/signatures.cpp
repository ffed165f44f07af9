// The parameters of the call that is being typed.
#include <algorithm>

#include "runtime/base/text.hpp"
#include "tools/language_server/descriptions.hpp"
#include "tools/language_server/requests.hpp"

namespace mote::lsp {
namespace {

struct Signature {
    std::string label;  // Such as "spr(n, x, y, [w, h])".
    Description about;
    int shift = 0;  // What to add to the number of an argument, since a colon passes a hidden one.
};

std::vector<Span> parameters_in(std::string_view label) {
    std::vector<Span> parameters;
    constexpr std::string_view signs = "(), []";
    for (size_t at = label.find('('); (at = label.find_first_not_of(signs, at)) != nowhere;) {
        parameters.push_back({at, std::min(label.find_first_of(signs, at), label.size())});
        at = parameters.back().end;
    }
    return parameters;
}

std::vector<Signature> signatures_for(Project& project, Cursor cursor, size_t callee) {
    const LexedText& code = cursor.unit->code();
    cursor.offset = code.span(callee).start;
    const auto symbol = code.token(callee) == "?" ? Symbol{Symbol::Kind::global, "print"} : symbol_at(cursor);
    if (!symbol) return {};
    const int hidden = code.token(callee - 1) == ":" ? 1 : 0;

    std::vector<Signature> signatures;
    const BuiltinForms& builtins = builtins_of(*cursor.game);
    const auto builtin = builtins.find(builtin_name(*symbol, cursor));
    const Games games = games_around(project, cursor);
    for (const Occurrence& definition : definitions_of(*symbol, games)) {
        const Syntax::Function* function = definition.mention->function;
        if (function == nullptr || (builtin != builtins.end() && builtins.contains(symbol->table))) continue;
        signatures.push_back(
            {full_name(*definition.unit, *definition.mention) + parameters_of(*definition.unit, *function),
             {.comment = describe_definition(*definition.unit, *definition.mention).comment},
             hidden - (function->is_method ? 1 : 0)});
    }
    if (!signatures.empty() || builtin == builtins.end()) return signatures;
    for (const Form& form : builtin->second) {
        if (form.is_function()) signatures.push_back({form.heading(), {.markdown = form.doc}, hidden});
    }
    return signatures;
}

Json json_of(const Signature& signature, int argument, const ClientAbilities& client) {
    const std::string_view label = signature.label;
    Json parameters = Json::array();
    for (const auto [start, end] : parameters_in(label)) {
        parameters.push_back({{"label", client.parameter_offsets ? Json{utf16_size(label.substr(0, start)),
                                                                        utf16_size(label.substr(0, end))}
                                                                 : Json(label.substr(start, end - start))}});
    }
    int active = std::max(0, argument + signature.shift);
    if (label.ends_with("...)")) active = std::min<int>(active, parameters.size() - 1);
    return {{"label", label},
            {"documentation", markup_of(signature.about, client.markdown_in_signatures)},
            {"parameters", parameters},
            {"activeParameter", active}};
}

}  // namespace

Json signature_help(const Request& request) {
    const auto cursor = request.cursor();
    if (!cursor) return nullptr;
    const LexedText& code = cursor->unit->code();
    const auto call = code.call_around(cursor->offset);
    if (!call) return nullptr;
    const std::vector<Signature> signatures = signatures_for(request.project, *cursor, call->callee);
    if (signatures.empty()) return nullptr;

    // A string as the first argument picks the form that takes an asset's name.
    const bool has_name = code.is_string(call->callee + 1) || code.is_string(call->callee + 2);
    const auto fitting = std::ranges::find_if(
        signatures, [&](const Signature& each) { return (each.label.find("(name") != nowhere) == has_name; });
    const size_t active = fitting == signatures.end() ? 0 : fitting - signatures.begin();
    Json list = Json::array();
    for (const Signature& signature : signatures)
        list.push_back(json_of(signature, call->argument, request.client));
    return {{"signatures", list},
            {"activeSignature", active},
            {"activeParameter", list[active]["activeParameter"]}};
}

}  // namespace mote::lsp
