#include "tools/language_server/lexed_text.hpp"

#include <algorithm>
#include <utility>

#include "runtime/base/text.hpp"
#include "runtime/cart/p8scii.hpp"
#include "runtime/cart/pasted.hpp"

namespace mote::lsp {
namespace {

// A keyword that cannot stand in an expression, unless that holds a whole function.
bool is_statement_word(std::string_view word) {
    return std::ranges::binary_search(keywords(), word) && word != "and" && word != "or" && word != "not" &&
           word != "nil" && word != "true" && word != "false";
}

}  // namespace

const std::vector<std::string_view>& keywords() {
    static const std::vector<std::string_view> sorted = {
        "and", "break", "do",  "else", "elseif", "end",    "false",  "for",  "function", "goto",  "if",
        "in",  "local", "nil", "not",  "or",     "repeat", "return", "then", "true",     "until", "while"};
    return sorted;
}

bool is_name(std::string_view text) {
    std::string_view rest = text;
    const std::optional<Token> token = take_token(rest);
    return token && token->kind == Token::Kind::word && token->text == text &&
           !std::ranges::binary_search(keywords(), text);
}

std::string plain_name(std::string_view typed) {
    if (std::string_view rest = typed; take_ascii(rest) == typed) return std::string(typed);
    std::vector<OddCharacter> ignored;
    return readable(to_p8scii(tidy_code(typed, ignored)));
}

LexedText::LexedText(std::string utf8) : text_(std::move(utf8)) {
    for (std::string_view rest = text_; const std::optional<Token> token = take_token(rest);) {
        const size_t start = token->text.data() - text_.data();
        // A string that lacks its closing quote takes the line break with it.
        const size_t size = token->text.size() - (token->text.ends_with('\n') ? 1 : 0);
        tokens_.push_back({{start, start + size}, token->kind});
    }
}

std::string_view LexedText::text_of(Span span) const {
    return std::string_view(text_).substr(std::min(span.start, text_.size()), span.end - span.start);
}

size_t LexedText::index_before(size_t offset) const {
    const auto start = [](const Item& item) { return item.span.start; };
    return std::ranges::lower_bound(tokens_, offset, {}, start) - tokens_.begin() - 1;
}

Span LexedText::inside_of_string(size_t index) const {
    const std::string_view text = token(index);
    const bool is_long = text[0] == '[';
    const size_t mark = is_long ? text.find('[', 1) + 1 : 1;
    const bool is_closed = text.size() >= 2 * mark && text.back() == (is_long ? ']' : text[0]);
    return {span(index).start + mark, span(index).end - (is_closed ? mark : 0)};
}

size_t LexedText::string_around(size_t offset) const {
    const size_t index = index_before(offset);
    return is_string(index) && inside_of_string(index).touches(offset) ? index : nowhere;
}

bool LexedText::is_in_comment(size_t offset) const {
    // Only blanks and comments lie between two tokens.
    size_t at = span(index_before(offset)).end;
    while ((at = text_.find_first_of("-/", at)) < offset) {
        at += std::max<size_t>(1, string_or_comment_size(std::string_view(text_).substr(at)));
        if (at >= offset) return true;
    }
    return false;
}

std::optional<LexedText::Call> LexedText::call_around(size_t offset) const {
    constexpr size_t most_tokens = 2000;  // A search for each string of a long table must not be quadratic.
    const size_t last = index_before(offset);
    if (string_around(offset) == last && is_name(token(last - 1))) return Call{last - 1, 0};

    int depth = 0, commas = 0;
    for (size_t index = last; index != nowhere && last - index < most_tokens; --index) {
        const std::string_view text = token(index);
        if (text == ")" || text == "]" || text == "}") {
            ++depth;
        } else if (text == "(" || text == "[" || text == "{") {
            if (depth-- > 0) continue;
            if (text == "(" && is_name(token(index - 1))) {
                size_t first = index - 1;
                while (is_after_dot(first) && first >= 2) first -= 2;
                if (token(first - 1) == "function") return std::nullopt;
                return Call{index - 1, commas};
            }
            depth = commas = 0;
        } else if (depth == 0 && text == ",") {
            ++commas;
        } else if (depth == 0 && text == "?") {
            if (text_of({span(index).end, offset}).find('\n') != nowhere) return std::nullopt;
            return Call{index, commas};
        } else if (depth == 0 && is_statement_word(text)) {
            break;
        }
    }
    return std::nullopt;
}

size_t LexedText::literal_given_to(size_t callee) const {
    if (is_string(callee + 1)) return callee + 1;
    const bool is_alone = token(callee + 3) == ")" || token(callee + 3) == ",";
    return token(callee + 1) == "(" && is_string(callee + 2) && is_alone ? callee + 2 : nowhere;
}

}  // namespace mote::lsp
