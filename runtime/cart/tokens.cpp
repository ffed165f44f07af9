#include "runtime/cart/tokens.hpp"

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <string>

#include "runtime/base/text.hpp"

namespace mote {
namespace {

constexpr size_t npos = std::string_view::npos;
constexpr std::string_view spaces = " \t\n\r\v\f";

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices) {
    return std::find(choices.begin(), choices.end(), text) != choices.end();
}

bool is_word_character(char c) {
    return digit_value(c, 36) || c == '_' || c == 30 || c == 31 || static_cast<uint8_t>(c) >= 128;
}

// Each of these measures what `code` starts with, and gives 0 if it starts with something else.

size_t long_bracket_size(std::string_view code) {
    const size_t second = code.starts_with('[') ? code.find_first_not_of('=', 1) : npos;
    if (second == npos || code[second] != '[') return 0;
    std::string closer(second + 1, '=');
    closer.front() = closer.back() = ']';
    const size_t end = code.find(closer, second + 1);
    return end == npos ? code.size() : end + closer.size();
}

size_t comment_size(std::string_view code) {
    if (!code.starts_with("--") && !code.starts_with("//")) return 0;
    const size_t long_size = code[0] == '-' ? long_bracket_size(code.substr(2)) : 0;
    return long_size > 0 ? 2 + long_size : std::min(code.find('\n'), code.size());
}

size_t string_size(std::string_view code) {
    if (code[0] != '"' && code[0] != '\'') return long_bracket_size(code);
    size_t size = 1;
    while (size < code.size() && code[size] != code[0] && code[size] != '\n') {
        if (code.substr(size).starts_with("\\z")) {
            size = code.find_first_not_of(spaces, size + 2);
        } else {
            size += code[size] == '\\' ? 2 : 1;
        }
    }
    return size < code.size() ? size + 1 : code.size();
}

size_t number_size(std::string_view code) {
    const size_t first_digit = code[0] == '.' ? 1 : 0;
    if (first_digit == code.size() || !digit_value(code[first_digit], 10)) return 0;
    const std::string prefix = lower_case(code.substr(0, 2));
    const int base = prefix == "0x" ? 16 : prefix == "0b" ? 2 : 10;
    size_t size = base == 10 ? 0 : 2;
    while (size < code.size() && (code[size] == '.' || digit_value(code[size], base))) ++size;
    return size;
}

size_t word_size(std::string_view code) {
    return std::find_if_not(code.begin(), code.end(), is_word_character) - code.begin();
}

size_t symbol_size(std::string_view code) {
    if (code.starts_with("...")) return 3;
    if (code.starts_with("::")) return 2;
    for (const std::string_view start : {">>>", "<<>", ">><", "<<", ">>", "^^", ".."})
        if (code.starts_with(start))
            return start.size() + (code.substr(start.size()).starts_with('=') ? 1 : 0);
    const bool takes_equals = std::string_view("+-*/\\%^&|<>=~!").find(code[0]) != npos;
    return takes_equals && code.substr(1).starts_with('=') ? 2 : 1;
}

bool is_free(const Token& token) {
    return is_one_of(token.text, {",", ".", ":", "::", ";", ")", "]", "}", "end", "local"});
}

// Whether a - or ~ after this token can be part of a number.
bool may_precede_sign(const Token& token) {
    if (token.kind == Token::Kind::symbol)
        return !is_one_of(token.text, {")", "]", "}", "#", "..", "...", ";", "::"});
    return is_one_of(token.text, {"and", "or", "not", "if", "elseif", "while", "until", "return"});
}

}  // namespace

std::optional<Token> take_token(std::string_view& code) {
    size_t skipped = 0;
    do {
        code.remove_prefix(std::min(code.find_first_not_of(spaces, skipped), code.size()));
    } while ((skipped = comment_size(code)) > 0);
    if (code.empty()) return std::nullopt;

    const auto take = [&](Token::Kind kind, size_t size) {
        const Token token{kind, code.substr(0, size)};
        code.remove_prefix(size);
        return token;
    };
    if (const size_t size = string_size(code)) return take(Token::Kind::string, size);
    if (const size_t size = number_size(code)) return take(Token::Kind::number, size);
    if (const size_t size = word_size(code)) return take(Token::Kind::word, size);
    return take(Token::Kind::symbol, symbol_size(code));
}

size_t string_or_comment_size(std::string_view code) {
    return std::max(string_size(code), comment_size(code));
}

int count_tokens(std::string_view p8scii) {
    int count = 0;
    bool sign_allowed = false;
    while (const std::optional<Token> token = take_token(p8scii)) {
        const bool is_sign =
            sign_allowed && is_one_of(token->text, {"-", "~"}) && !p8scii.empty() && number_size(p8scii) > 0;
        if (!is_sign && !is_free(*token)) ++count;
        sign_allowed = may_precede_sign(*token);
    }
    return count;
}

}  // namespace mote
