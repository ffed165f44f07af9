#include <fmt/format.h>

#include <algorithm>

#include "api/families.hpp"

namespace mote {

std::string text_of(Value value) {
    if (value.is_string()) return std::string(value.string());
    if (value.is_number()) return to_text(value.number());
    if (value.is_boolean()) return value.truthy() ? "true" : "false";
    return fmt::format("[{}]", value.type_name());
}

std::optional<std::string_view> as_text(Value value, std::string& spare) {
    if (value.is_string()) return value.string();
    if (value.is_number()) return spare = to_text(value.number());
    return std::nullopt;
}

std::string name_argument(Value value) {
    constexpr size_t longest = 4096;
    std::string spare;
    return std::string(as_text(value, spare).value_or("").substr(0, longest));
}

namespace {

constexpr int characters_per_cycle = 16;
constexpr int hex_flag = 0x1;
constexpr int raw_flag = 0x2;
constexpr int zero_flag = 0x4;

void charge_for(Call& call, std::string_view text) {
    call.charge(static_cast<int>(text.size() / characters_per_cycle));
}

std::string number_text(Fixed number, int flags) {
    const auto bits = static_cast<uint32_t>(number.raw);
    switch (flags & (hex_flag | raw_flag)) {
        case hex_flag: return fmt::format("0x{:04x}.{:04x}", bits >> 16, bits & 0xffff);
        case raw_flag: return std::to_string(number.raw);
        case hex_flag | raw_flag: return fmt::format("0x{:08x}", bits);
        default: return to_text(number);
    }
}

Results tostr(Call& call, Given<Value> value, Value format) {
    call.charge(18);
    if (!value) return call.results("");
    if (value->is_string()) return call.results(*value);
    const int flags = format == Value(true) ? hex_flag : format.integer();
    if (value->is_number()) return call.results(number_text(value->number(), flags));
    // Flags show the address of a table or a coroutine. For a function, even flags of 0 do.
    const bool shows_address = value->is_function()
                                   ? call.count() > 1
                                   : value->serial() != 0 && (flags & (hex_flag | raw_flag)) != 0;
    if (shows_address || has_tostring(call)) return call.defer();
    return call.results(text_of(*value));
}

uint32_t hex_total(std::string_view text) {
    uint32_t total = 0;
    for (const char c : text) total = total << 4 | std::max(hex_digit(c), 0);
    return total;
}

uint32_t decimal_total(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\n\v\f\r"), text.size()));
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    uint32_t total = 0;
    for (const char c : text.substr(0, text.find_first_not_of("0123456789"))) total = total * 10 + (c - '0');
    return negative ? 0 - total : total;
}

std::optional<Fixed> tonum(Call& call, Value value, int flags) {
    const auto scaled = [&](uint32_t total) {
        return (flags & raw_flag) != 0 ? Fixed::bits(total) : Fixed::whole(total);
    };
    if (value.is_number()) return value.number();
    if (value.is_boolean()) return scaled(value.truthy() ? 1 : 0);
    if (!value.is_string()) return std::nullopt;

    charge_for(call, value.string());
    if ((flags & hex_flag) != 0) return scaled(hex_total(value.string()));
    if ((flags & raw_flag) != 0) return scaled(decimal_total(value.string()));
    return (flags & zero_flag) != 0 ? value.number() : value.to_number();
}

// Counts from the end if it is negative.
int64_t position_in(std::string_view text, int position) {
    return position >= 0 ? position : std::ssize(text) + position + 1;
}

Value sub(Call& call, Value string, int from, Value to) {
    std::string spare;
    const auto text = as_text(string, spare);
    if (!text) return {};
    const int end = to.is_nil() ? -1 : to.to_number() ? to.integer() : from;
    const int64_t first = std::max<int64_t>(position_in(*text, from), 1);
    const int64_t last = std::min<int64_t>(position_in(*text, end), std::ssize(*text));
    const std::string_view part = first <= last ? text->substr(first - 1, last - first + 1) : "";
    charge_for(call, part);
    return call.string(part);
}

std::string chr(Call& call) {
    std::string text;
    for (const Value code : call.from(0)) text += static_cast<char>(code.integer());
    charge_for(call, text);
    return text;
}

Results ord(Call& call, Value string, std::optional<int> index, std::optional<int> count) {
    std::string spare;
    const std::string_view text = as_text(string, spare).value_or("");
    const int first = index.value_or(1);
    if (count && *count < 1) return call.results();
    if (first < 1 || first > std::ssize(text)) return call.results(Value());
    const std::string_view part = text.substr(first - 1, count.value_or(1));
    call.charge(static_cast<int>(part.size()) - 1);
    return call.many_results(static_cast<int>(part.size()),
                             [&](int i) { return Value(static_cast<uint8_t>(part[i])); });
}

std::optional<Table> split(Call& call, Value string, Value separator, Given<bool> converts) {
    std::string spare;
    const auto whole = as_text(string, spare);
    if (!whole) return std::nullopt;
    const std::string_view text = *whole;
    const Table fields = call.table();
    int count = 0;
    const auto add = [&](std::string_view field) {
        const auto number = converts.value_or(true) ? parse_number(field) : std::nullopt;
        call.set(fields, ++count, number ? Value(*number) : call.string(field));
    };

    const std::string_view mark = separator.is_string() ? separator.string() : ",";
    if (separator.is_number() || mark.empty()) {
        const size_t size = std::max(separator.integer(), 1);
        for (size_t start = 0; start < text.size(); start += size) add(text.substr(start, size));
    } else {
        for (size_t start = 0, end = 0; start <= text.size(); start = end + 1) {
            end = std::min(text.find(mark.front(), start), text.size());
            add(text.substr(start, end - start));
        }
    }
    charge_for(call, text);
    call.charge(2 * count);
    return fields;
}

constexpr Builtin strings[] = {
    {.name = "tostr",
     .signature = "value, [flags]",
     .doc = "A value as text. Flag 1 writes a number in hex, and flag 2 as its 32 raw bits.",
     .call = from_lua<tostr>,
     .lua = after_tostring},
    {.name = "tonum",
     .signature = "value, [flags]",
     .doc = "Text as a number, or nothing. Flag 1 reads hex, 2 reads raw bits, and 4 gives 0 on failure.",
     .call = from_lua<tonum>},
    {.name = "sub",
     .signature = "str, from, [to]",
     .doc = "Part of a string, both ends included. Negative positions count from the end.",
     .call = from_lua<sub>},
    {.name = "chr",
     .signature = "...",
     .doc = "A string of the characters with these codes.",
     .call = from_lua<chr>},
    {.name = "ord",
     .signature = "str, [index], [count]",
     .doc = "The codes of characters in a string.",
     .call = from_lua<ord>},
    {.name = "split",
     .signature = "str, [separator], [convert]",
     .doc = "A list of the parts between commas, or another character. Numbers are converted unless "
            "`convert` is false.",
     .call = from_lua<split>},
};

}  // namespace

Family strings_family() {
    return {.title = "Strings", .builtins = strings, .needs_console = false};
}

}  // namespace mote
