#include "tools/language_server/half_written.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "runtime/console/program.hpp"

namespace mote::lsp {
namespace {

// The whole lines that differ between two texts.
struct Difference {
    size_t start;
    size_t old_end;
    size_t new_end;

    Difference(std::string_view old_text, std::string_view new_text) {
        start = std::ranges::mismatch(old_text, new_text).in1 - old_text.begin();
        start = old_text.substr(0, start).rfind('\n') + 1;
        old_end = old_text.size();
        new_end = new_text.size();
        while (old_end > start && new_end > start && old_text[old_end - 1] == new_text[new_end - 1]) {
            --old_end;
            --new_end;
        }
        const size_t rest_of_line = std::min(new_text.find('\n', new_end), new_text.size()) - new_end;
        old_end += rest_of_line;
        new_end += rest_of_line;
    }

    // Where an offset of the old text is now. One in the lines that differ goes to their end.
    size_t moved(size_t offset) const {
        if (offset == nowhere || offset < start) return offset;
        return std::max(offset, old_end) - old_end + new_end;
    }
    Span moved(Span span) const { return {moved(span.start), moved(span.end)}; }
};

// What the parser left open ends where it did in the last good parse. What is new there ends with the
// function around it, or else with the lines that differ.
void close_what_is_open(Syntax& syntax, const Syntax& old, const Difference& difference, size_t text_size) {
    std::map<size_t, size_t> old_ends;  // By where the local or the function starts.
    for (const Syntax::Local& local : old.locals)
        old_ends[local.name.start] = difference.moved(local.scope.end);
    for (const Syntax::Function& function : old.functions)
        old_ends[function.span.start] = difference.moved(function.span.end);
    const auto old_end = [&](size_t start, size_t otherwise) {
        const auto found = old_ends.find(start);
        return found != old_ends.end() && start < difference.old_end
                   ? std::max(found->second, difference.new_end)
                   : otherwise;
    };

    std::vector<Span> open_functions;
    for (Syntax::Function& function : syntax.functions) {
        if (function.span.end != nowhere) continue;
        function.span.end = old_end(function.span.start, difference.new_end);
        open_functions.push_back(function.span);
    }
    for (Syntax::Local& local : syntax.locals) {
        if (local.scope.end < difference.new_end) continue;
        size_t end = local.is_top_level ? text_size : difference.new_end;
        for (const Span function : open_functions) {
            if (function.touches(local.name.start)) end = function.end;
        }
        local.scope.end = old_end(local.name.start, end);
    }
}

void add_what_follows(Syntax& syntax, const Syntax& old, const Difference& difference) {
    for (Syntax::Name name : old.names) {
        if (name.span.start < difference.old_end) continue;
        name.span = difference.moved(name.span);
        name.table = difference.moved(name.table);
        syntax.names.push_back(name);
    }
    for (const Syntax::Local& local : old.locals) {
        if (local.name.start < difference.old_end) continue;
        syntax.locals.push_back({difference.moved(local.name), difference.moved(local.scope),
                                 local.is_parameter, local.is_top_level});
    }
    for (const Syntax::Function& function : old.functions) {
        if (function.span.start < difference.old_end) continue;
        syntax.functions.push_back({difference.moved(function.span), difference.moved(function.parameters),
                                    difference.moved(function.name), function.is_method});
    }
}

void add_other_words(Syntax& syntax, const LexedText& code) {
    std::set<size_t> known;
    for (const Syntax::Name& name : syntax.names) known.insert(name.span.start);
    for (size_t index = 0; index < code.count(); ++index) {
        const std::string_view before = code.token(index - 1);
        const bool is_label = before == "goto" || (before == "::" && code.token(index + 1) == "::");
        if (known.contains(code.span(index).start) || is_label || !is_name(code.token(index))) continue;
        const std::string_view after = code.token(index + 1);
        const bool is_set = after == "=" || (before == "function" && after == "(");
        const bool is_field = code.is_after_dot(index);
        syntax.names.push_back({code.span(index), is_set ? Syntax::Name::Use::set : Syntax::Name::Use::read,
                                is_field, is_field ? code.span(index - 2).start : nowhere});
    }
    std::ranges::sort(syntax.names, {}, [](const Syntax::Name& name) { return name.span.start; });
}

}  // namespace

Syntax half_written_syntax(const LexedText& code, const GoodParse& last_good) {
    const Difference difference(last_good.text, code.text());
    Syntax syntax = syntax_of(code.text_of({0, difference.new_end}), lua_bytes);
    syntax.compiles = false;
    close_what_is_open(syntax, last_good.syntax, difference, code.text().size());
    add_what_follows(syntax, last_good.syntax, difference);
    add_other_words(syntax, code);
    return syntax;
}

}  // namespace mote::lsp
