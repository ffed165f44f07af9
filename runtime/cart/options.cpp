#include "runtime/cart/options.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace mote {

int Word::number(std::string_view what, int least, int most) const {
    const std::optional<int> value = parse_count(text);
    if (!value || *value < least || *value > most)
        fail(fmt::format("{} must be a whole number from {} to {}, not {}", what, least, most, quote(text)));
    return *value;
}

int Word::choice(std::string_view what, const std::vector<std::string>& choices) const {
    const auto found = std::find(choices.begin(), choices.end(), lower_case(text));
    if (found == choices.end())
        fail(fmt::format("unknown {} {}{}", what, quote(text), did_you_mean(text, choices)));
    return static_cast<int>(found - choices.begin());
}

int Word::choice(std::string_view what, const NameIndex& choices) const {
    const std::optional<int> index = choices.find(lower_case(text));
    return index ? *index : choice(what, choices.names());
}

std::string Word::name(bool in_capitals) const {
    std::string name = in_capitals ? lower_case(text) : std::string(text);
    if (!is_valid_name(name))
        fail(quote(text) + " is not a valid name: use lower-case letters, digits and _, with no digit first");
    line.check(text, limit::name_length, name.size());
    return name;
}

Option Option::parse(const Line& line, std::string_view word) {
    const size_t equals = word.find('=', 1);  // A legend's key may be = itself.
    if (equals == std::string_view::npos)
        line.fail(word, "expected key=value, with no spaces, not " + quote(word));
    return {{line, word.substr(0, equals)}, {line, word.substr(equals + 1)}};
}

Options::Options(const Section& section, std::vector<std::string> keys)
    : keys_(std::move(keys)), values_(keys_.size()) {
    for (const std::string_view word : section.options) {
        if (is_extension(word)) continue;
        const auto [key, value] = Option::parse(section.opener, word);
        std::optional<Word>& slot = values_[key.choice("option", keys_)];
        if (slot) key.fail(fmt::format("the option {} is given twice", quote(key.text)));
        slot = value;
    }
}

const std::optional<Word>& Options::operator[](std::string_view key) const {
    return values_.at(std::find(keys_.begin(), keys_.end(), key) - keys_.begin());
}

int Options::number(std::string_view key, int least, int most, int if_missing) const {
    const std::optional<Word>& value = (*this)[key];
    return value ? value->number(key, least, most) : if_missing;
}

}  // namespace mote
