#include "tools/check/code.hpp"

#include <algorithm>

#include "runtime/base/text.hpp"
#include "runtime/cart/pasted.hpp"
#include "runtime/cart/tokens.hpp"
#include "runtime/console/failure.hpp"
#include "runtime/console/program.hpp"

namespace mote {
namespace {

constexpr size_t npos = std::string_view::npos;

// Calls `visit` with each token, and whether it stands as a string literal, a field or a variable.
template <class Visit>
void for_each_token(std::string_view text, Visit visit) {
    std::string_view last;
    while (const auto token = take_token(text)) {
        const Code::Target target = token->kind == Token::Kind::string ? Code::Target::literal
                                    : last == "." || last == ":"       ? Code::Target::field
                                                                       : Code::Target::variable;
        visit(token->text, target);
        last = token->text;
    }
}

// The column after `start_of_line`, counted as an editor does, in the characters of the user's file.
int column_after(std::string_view start_of_line, int line, const Cart& file) {
    const std::string typed = readable(start_of_line);
    int column = 1;
    for (std::string_view rest = typed; !rest.empty(); ++column) take_character(rest);
    return file.dialect == Dialect::mote ? typed_column(file.source.odd_characters, line, column) : column;
}

Remark explain_at(const Fault& fault, const Cart& file) {
    const Failure failure = explain(fault, file);
    const bool has_column = fault.column > 0 && fault.line <= file.source.line_count();
    return {failure.place,
            has_column ? column_after(file.source.line_text(fault.line).substr(0, fault.column - 1),
                                      fault.line, file)
                       : 0,
            replace_all(failure.message, "\n", " ")};
}

void add_declared(std::string_view comments, std::set<std::string>& names) {
    constexpr std::string_view keyword = "globals:";
    for (const std::string_view line : split_at(comments, '\n')) {
        if (!trim(line).starts_with("--")) continue;
        const std::string_view comment = trim(trim(line).substr(2));
        if (!comment.starts_with(keyword)) continue;
        const std::string list = replace_all(comment.substr(keyword.size()), ",", " ");
        for (const std::string_view name : split_at(list, ' ')) names.emplace(trim(name));
    }
}

}  // namespace

Remark Code::remark(Target target, const Mention& mention, std::string message) const {
    const std::string_view text = file->source.text;

    // The compiler may have read on past the name, so this takes the first on the last line that has it.
    size_t counted = 0, start = npos;
    int line = 1, best_line = 0;
    for_each_token(text, [&](std::string_view token, Target kind) {
        const std::string_view name = kind == Target::literal ? token.substr(1, token.size() - 2) : token;
        if (kind != target || name != mention.name) return;
        const size_t offset = token.data() - text.data();
        line += std::ranges::count(text.substr(counted, offset - counted), '\n');
        counted = offset;
        if (line > mention.line || line == best_line) return;
        best_line = line;
        start = offset;
    });
    if (start == npos) return {file->source.place_of(mention.line), 0, std::move(message)};
    return remark_at(text.substr(start), std::move(message));
}

Remark Code::remark_at(std::string_view part, std::string message) const {
    const std::string_view before(file->source.text.data(), part.data());
    const int line = 1 + static_cast<int>(std::ranges::count(before, '\n'));
    return {file->source.place_of(line), column_after(before.substr(before.rfind('\n') + 1), line, *file),
            std::move(message)};
}

// A game may have hundreds of files, so each is compiled again in place of keeping a Lua state for it.
std::vector<FunctionFlow> Code::flow(const GlobalLookup& lookup) const {
    Script script({}, lua_bytes);
    script.open({});
    return flow_of(std::get<Value>(script.compile({file->source.text})), lookup);
}

std::map<std::string_view, int> Code::variable_counts() const {
    std::map<std::string_view, int> counts;
    for_each_token(file->source.text, [&](std::string_view token, Target kind) {
        if (kind == Target::variable) ++counts[token];
    });
    return counts;
}

std::set<std::string> Code::declared_globals() const {
    std::set<std::string> names;
    for (std::string_view rest = file->source.text; !rest.empty();) {
        const std::string_view before = rest;
        const auto token = take_token(rest);
        add_declared(before.substr(0, token ? token->text.data() - before.data() : npos), names);
    }
    return names;
}

std::set<std::string> Code::words_in_strings() const {
    std::set<std::string> words;
    for_each_token(file->source.text, [&](std::string_view token, Target kind) {
        if (kind != Target::literal) return;
        std::string text = replace_all(token, "\\n", " ");
        std::ranges::replace_if(
            text, [](uint8_t c) { return c < 128 && c != '_' && !digit_value(c, 36); }, ' ');
        for (const std::string_view word : split_at(text, ' ')) words.emplace(word);
    });
    return words;
}

std::optional<Code> compile_code(std::shared_ptr<const Cart> file, FileKind kind, Findings& findings) {
    Script script({}, lua_bytes);
    script.open({});
    // The prologue counts towards Lua's limits, but would make locals of the builtins.
    std::variant<Value, Fault> compiled;
    if (kind == FileKind::cart) compiled = script.compile({with_prologue(file->source), 0});
    if (std::holds_alternative<Value>(compiled)) compiled = script.compile({file->source.text});

    if (const auto* chunk = std::get_if<Value>(&compiled)) return Code{std::move(file), usage_of(*chunk)};
    findings.add(Severity::error, Rule::syntax, [&] { return explain_at(std::get<Fault>(compiled), *file); });
    return std::nullopt;
}

std::string quote_name(std::string_view p8scii) {
    return quote(readable(p8scii));
}

}  // namespace mote
