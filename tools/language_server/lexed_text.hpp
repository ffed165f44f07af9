// Code as a list of tokens. These answer what must be known of the very line that is being typed, which
// seldom parses: whether the cursor is in a string, after a dot, or among the arguments of a call.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/cart/tokens.hpp"
#include "runtime/inspect/syntax.hpp"

namespace mote::lsp {

using Span = Syntax::Span;
constexpr size_t nowhere = Syntax::nowhere;

const std::vector<std::string_view>& keywords();
bool is_name(std::string_view text);

// One spelling for all the ways to type a name, such as an arrow with and without its U+FE0F.
std::string plain_name(std::string_view typed);

class LexedText {
public:
    struct Call {
        size_t callee;  // The index of a name's token, or of a ?.
        int argument;   // From 0.
    };

    explicit LexedText(std::string utf8);

    const std::string& text() const { return text_; }
    std::string_view text_of(Span span) const;

    // An index that is out of range, as one before the first is, gives an empty symbol.
    size_t count() const { return tokens_.size(); }
    Span span(size_t index) const { return index < count() ? tokens_[index].span : Span{}; }
    std::string_view token(size_t index) const { return text_of(span(index)); }
    bool is_string(size_t index) const {
        return index < count() && tokens_[index].kind == Token::Kind::string;
    }
    bool is_after_dot(size_t index) const { return token(index - 1) == "." || token(index - 1) == ":"; }

    // The last token that starts before the offset.
    size_t index_before(size_t offset) const;
    size_t index_at(size_t start) const { return index_before(start + 1); }

    Span inside_of_string(size_t index) const;
    size_t string_around(size_t offset) const;  // Or `nowhere`.
    bool is_in_comment(size_t offset) const;

    // The innermost call whose arguments hold the offset.
    std::optional<Call> call_around(size_t offset) const;

    // The string that the token is called with, as in require "x" and require("x"), or `nowhere`.
    size_t literal_given_to(size_t callee) const;

private:
    struct Item {
        Span span;
        Token::Kind kind;
    };

    std::string text_;
    std::vector<Item> tokens_;
};

}  // namespace mote::lsp
