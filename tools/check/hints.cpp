#include "tools/check/hints.hpp"

#include <algorithm>

#include "runtime/base/file_names.hpp"
#include "runtime/base/text.hpp"
#include "runtime/cart/tokens.hpp"
#include "runtime/console/failure.hpp"

namespace mote {
namespace {

constexpr std::string_view digits = "0123456789";

bool is_joiner(char c) {
    return c == '_' || c == '-';
}

bool ends_word(char c) {
    return static_cast<unsigned char>(c) < 128 && !is_joiner(c) && !digit_value(c, 36);
}

}  // namespace

void Hints::read(std::string_view code) {
    while (const auto token = take_token(code)) {
        if (token->kind != Token::Kind::string) continue;
        std::string text = lower_case(readable(token->text.substr(1, token->text.size() - 2)));
        words_.insert(stem_of(text));
        const bool is_open = text.ends_with('/') || text.ends_with('.');
        if (is_open) text.pop_back();
        // A sentence ends in a full stop too.
        const bool is_folder = is_open && text.find(' ') == std::string::npos;
        std::ranges::replace_if(text, ends_word, ' ');
        for (const std::string_view word : split_at(text, ' ')) words_.emplace(word);
        if (is_folder) folders_.insert(text.substr(text.rfind(' ') + 1));
    }
}

bool Hints::suggest(std::string_view file) const {
    const std::string stem = stem_of(file);
    if (words_.contains(stem) || stem.find_first_not_of(digits) == std::string::npos) return true;
    for (size_t end = 1; end < stem.size(); ++end) {
        const bool is_at_number = stem.find_first_not_of("0123456789_-", end) == std::string::npos;
        if ((is_at_number || is_joiner(stem[end - 1])) && words_.contains(stem.substr(0, end))) return true;
    }
    return false;
}

bool Hints::suggest_all_in(std::string_view folder) const {
    return folders_.contains(lower_case(folder));
}

}  // namespace mote
