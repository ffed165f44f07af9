#include "runtime/cart/includes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/cart_error.hpp"
#include "runtime/base/text.hpp"
#include "runtime/cart/lines.hpp"
#include "runtime/cart/p8scii.hpp"
#include "runtime/cart/pasted.hpp"
#include "runtime/cart/tokens.hpp"

namespace mote {
namespace {

struct Directive {
    Line line;
    std::string_view name;
    std::optional<int> tab;
};

constexpr std::string_view keyword = "#include";

int count_breaks(std::string_view text) {
    return static_cast<int>(std::count(text.begin(), text.end(), '\n'));
}

std::optional<Directive> parse_directive(const Line& line) {
    const std::string_view text = trim(line.text);
    if (lower_case(text.substr(0, keyword.size())) != keyword) return std::nullopt;
    std::string_view name = text.substr(keyword.size());
    if (name.find_first_of(blanks) != 0) return std::nullopt;
    for (const std::string_view comment : {" --", "\t--", " //", "\t//"})
        name = name.substr(0, name.find(comment));
    name = trim(name);
    if (name.empty()) return std::nullopt;

    const size_t colon = name.rfind(':');
    if (colon == std::string_view::npos) return Directive{line, name};
    const std::string_view suffix = name.substr(colon + 1);
    const std::optional<int> tab = suffix.size() == 1 ? digit_value(suffix[0], 16) : parse_count(suffix);
    return Directive{line, tab ? name.substr(0, colon) : name, tab};
}

// The search goes by tokens, so that an #include inside a string or a comment is left alone.
std::vector<Directive> find_directives(const FileCode& code) {
    const std::string_view text = code.text;
    if (lower_case(text).find(keyword) == std::string::npos) return {};
    std::vector<Directive> directives;
    int number = code.origin.line;
    size_t counted = 0;
    for (std::string_view rest = text; const std::optional<Token> token = take_token(rest);) {
        if (token->text != "#") continue;
        const size_t start = trim_end(text.substr(0, token->text.data() - text.data())).size();
        if (start > 0 && text[start - 1] != '\n') continue;
        number += count_breaks(text.substr(counted, start - counted));
        counted = start;
        const Line line{code.origin.file, number, text.substr(start, text.find('\n', start) - start)};
        if (const std::optional<Directive> directive = parse_directive(line)) {
            directives.push_back(*directive);
            rest = text.substr(start + line.text.size());
        }
    }
    return directives;
}

std::string path_of(const Directive& directive) {
    // Carts made on Windows may have \ between folders.
    std::string name = replace_all(directive.name, "\\", "/");
    if (name.starts_with('/') || name.find(":/") == 1) return name;
    const std::string_view cart = directive.line.file;
    return std::string(cart.substr(0, cart.find_last_of("/\\") + 1)).append(name);
}

FileCode select_tab(const FileCode& code, int wanted) {
    std::vector<Line> selected;
    int tab = 0;
    for (const Line& line : split_lines(code.origin.file, code.text)) {
        if (trim_end(line.text) == "-->8") {
            ++tab;
        } else if (tab == wanted) {
            selected.push_back(line);
        }
    }
    if (tab < wanted)
        throw std::runtime_error(fmt::format("it has no tab {}; its last is tab {}", wanted, tab));
    const int skipped = selected.empty() ? 0 : selected[0].number - 1;
    return {join_lines(selected), {code.origin.file, code.origin.line + skipped}};
}

FileCode included_code(const Directive& directive, Dialect dialect, const CodeReader& read_code) {
    const std::string path = path_of(directive);
    std::string reason = "there is no such file";
    try {
        if (const std::optional<FileCode> code = read_code(path))
            return directive.tab ? select_tab(*code, *directive.tab) : *code;
        // Try again with the line tidied. The name was tried as typed first, since a real file name may have
        // an unusual space in it.
        const std::string tidied = tidy_text(directive.line.text);
        const auto plain = parse_directive({directive.line.file, directive.line.number, tidied});
        if (dialect == Dialect::mote && plain && tidied != directive.line.text)
            return included_code(*plain, dialect, read_code);
    } catch (const CartError& error) {
        if (error.kind == CartError::Kind::mistake) throw;
        reason = error.cause;
    } catch (const std::runtime_error& error) {
        reason = error.what();
    }
    directive.line.fail(directive.name, fmt::format("cannot include {}: {}", quote(path), reason));
}

// The code as a cart of this dialect runs it. The lines of `odd_characters` count from 1 at the start of
// `code`.
FileCode code_to_run(const FileCode& code, Dialect dialect, std::vector<OddCharacter>& odd_characters) {
    std::string tidied = tidy_code(code.text, odd_characters);
    if (dialect == Dialect::pico8) return code;
    if (const auto found =
            std::ranges::find(odd_characters, OddCharacter::Kind::look_alike, &OddCharacter::kind);
        found != odd_characters.end())
        throw CartError(CartError::Kind::mistake, code.origin.file, code.origin.line + found->line - 1,
                        found->column, describe(*found));
    return {std::move(tidied), code.origin};
}

}  // namespace

bool is_include(std::string_view line) {
    return parse_directive({.text = line}).has_value();
}

Source paste_includes(const FileCode& written, Dialect dialect, const CodeReader& read_code) {
    std::vector<OddCharacter> own_odd_characters;
    const FileCode code = code_to_run(written, dialect, own_odd_characters);
    const std::vector<Directive> directives = find_directives(code);
    if (!limit::includes.allows(directives.size())) {
        const Line& first_over = directives[limit::includes.most].line;
        first_over.fail(first_over.text, limit::includes.excess(directives.size()));
    }

    Source source{.line_ranges = {{.origin = code.origin}}};
    int line = 1;
    const auto append = [&](std::string_view utf8) {
        source.text += to_p8scii(utf8);
        line += count_breaks(utf8);
        if (!limit::code_size.allows(source.text.size()))
            throw CartError::mistake(code.origin.file, limit::code_size.excess(source.text.size()));
    };

    // Moves the odd_characters up to `own_line` of their file into the source, and renumbers them. `own_line`
    // is the line of that file which has just been appended.
    const auto note = [&](std::span<const OddCharacter>& odd_characters, int own_line) {
        for (; !odd_characters.empty() && odd_characters[0].line <= own_line;
             odd_characters = odd_characters.subspan(1))
            source.odd_characters.emplace_back(odd_characters[0]).line += line - own_line;
    };

    std::string_view rest = code.text;
    std::span<const OddCharacter> own = own_odd_characters;
    for (const Directive& directive : directives) {
        const std::string_view before = rest.substr(0, directive.line.text.data() - rest.data());
        rest.remove_prefix(before.size() + directive.line.text.size());
        append(before);
        note(own, directive.line.number - code.origin.line + 1);
        std::vector<OddCharacter> odd_characters;
        const FileCode included =
            code_to_run(included_code(directive, dialect, read_code), dialect, odd_characters);
        source.line_ranges.push_back({line, included.origin});
        append(included.text);
        std::span<const OddCharacter> theirs = odd_characters;
        note(theirs, count_breaks(included.text) + 1);
        source.line_ranges.push_back({line + 1, {code.origin.file, directive.line.number + 1}});
    }
    append(rest);
    note(own, count_breaks(code.text) + 1);
    return source;
}

}  // namespace mote
