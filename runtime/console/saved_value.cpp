#include "runtime/console/saved_value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "runtime/base/text.hpp"

namespace mote {
namespace {

using SavedType = SavedValue::Type;

constexpr std::string_view word_characters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-";

bool is_plain_key(std::string_view key) {
    return !key.empty() && key.find_first_not_of(word_characters) == key.npos &&
           key.find_first_of(".-") == key.npos && !digit_value(key[0], 10);
}

std::string string_text(std::string_view string) {
    std::string text = "\"";
    for (const uint8_t code : string) {
        if (code == '"' || code == '\\') text += '\\';
        if (code < ' ' || code > '~') {
            text += fmt::format("\\x{:02x}", code);
        } else {
            text += static_cast<char>(code);
        }
    }
    return text + '"';
}

std::string table_text(const SavedValue& table) {
    std::vector<const SavedValue::Entry*> entries;
    entries.reserve(table.entries.size());
    for (const SavedValue::Entry& entry : table.entries) entries.push_back(&entry);
    std::ranges::sort(entries, {}, [](const SavedValue::Entry* entry) {
        return std::tie(entry->key.type, entry->key.number, entry->key.text);
    });

    std::string text;
    int length = 0;  // The keys 1, 2, 3 and so on go without saying.
    for (const SavedValue::Entry* entry : entries) {
        const SavedValue& key = entry->key;
        if (!text.empty()) text += ',';
        if (key.type == SavedType::number && key.number == Fixed::whole(length + 1)) {
            ++length;
        } else {
            text += key.type == SavedType::string ? key_text(key.text) : fmt::format("[{}]", to_text(key));
            text += '=';
        }
        text += to_text(entry->value);
    }
    return fmt::format("{{{}}}", text);
}

class ValueParser {
public:
    explicit ValueParser(std::string_view text) : rest_(text) {}

    bool is_at_end() const { return trim(rest_).empty(); }

    // `room` is how many more tables may lie inside one another.
    std::optional<SavedValue> take_value(int room) {
        if (take('{')) return room > 0 ? take_entries(room - 1) : std::nullopt;
        if (take('"')) return take_string();
        const std::string_view word = take_word();
        if (word == "true" || word == "false") return SavedValue{SavedType::boolean, Fixed{word == "true"}};
        const std::optional<Fixed> number = parse_number(word);
        return number ? std::optional(SavedValue{SavedType::number, *number}) : std::nullopt;
    }

private:
    bool take(char sign) {
        rest_ = trim(rest_);
        const bool is_there = rest_.starts_with(sign);
        rest_.remove_prefix(is_there ? 1 : 0);
        return is_there;
    }

    std::string_view take_word() {
        const std::string_view word = rest_.substr(0, rest_.find_first_not_of(word_characters));
        rest_.remove_prefix(word.size());
        return word;
    }

    std::optional<SavedValue> take_string() {
        SavedValue string{SavedType::string};
        while (!rest_.empty() && rest_[0] != '"') {
            size_t size = 1;
            if (rest_[0] != '\\') {
                string.text += rest_[0];
            } else if (rest_.starts_with("\\\"") || rest_.starts_with("\\\\")) {
                string.text += rest_[size++];
            } else if (rest_.size() >= 4 && rest_[1] == 'x' && hex_digit(rest_[2]) >= 0 &&
                       hex_digit(rest_[3]) >= 0) {
                string.text += static_cast<char>(hex_digit(rest_[2]) << 4 | hex_digit(rest_[3]));
                size = 4;
            } else {
                return std::nullopt;
            }
            rest_.remove_prefix(size);
        }
        return take('"') ? std::optional(std::move(string)) : std::nullopt;
    }

    // An entry with no key of its own gets the number after `length`.
    std::optional<SavedValue> take_key(int& length) {
        if (take('[')) {
            std::optional<SavedValue> key = take_value(0);
            return take(']') && take('=') ? key : std::nullopt;
        }
        const std::string_view start = rest_;
        const std::string_view word = take_word();
        if (is_plain_key(word) && take('='))
            return SavedValue{.type = SavedType::string, .text = std::string(word)};
        rest_ = start;
        return SavedValue{SavedType::number, Fixed::whole(++length)};
    }

    std::optional<SavedValue> take_entries(int room) {
        SavedValue table;
        for (int length = 0; !take('}');) {
            if (!table.entries.empty() && !take(',')) return std::nullopt;
            std::optional<SavedValue> key = take_key(length);
            std::optional<SavedValue> value = take_value(room);
            if (!key || !value) return std::nullopt;
            table.entries.push_back({std::move(*key), std::move(*value)});
        }
        return table;
    }

    std::string_view rest_;
};

}  // namespace

std::string key_text(std::string_view key) {
    return is_plain_key(key) ? std::string(key) : fmt::format("[{}]", string_text(key));
}

std::string to_text(const SavedValue& value) {
    if (value.type == SavedType::number) return to_exact_text(value.number);
    if (value.type == SavedType::boolean) return value.number == Fixed{} ? "false" : "true";
    return value.type == SavedType::string ? string_text(value.text) : table_text(value);
}

std::optional<SavedValue> parse_saved_value(std::string_view text, int outer_tables) {
    ValueParser parser(text);
    std::optional<SavedValue> value =
        parser.take_value(static_cast<int>(limit::saved_depth.most) + outer_tables);
    return parser.is_at_end() ? value : std::nullopt;
}

}  // namespace mote
