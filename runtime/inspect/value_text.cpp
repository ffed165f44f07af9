#include "runtime/inspect/value_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/text.hpp"
#include "runtime/cart/p8scii.hpp"
#include "runtime/inspect/variables.hpp"

namespace mote {
namespace {

// The console prints four decimals, which would show 0x0.0001 as 0.
std::string number_text(Fixed number) {
    std::string text = to_text(number);
    if (number.raw % FIX_ONE == 0 || text.find('.') != std::string::npos) return text;
    return fmt::format("{:.5f}", number.raw / double{FIX_ONE});
}

std::string string_text(std::string_view p8scii, size_t room) {
    std::string escaped;
    for (const char code : p8scii.substr(0, room)) {
        const auto byte = static_cast<uint8_t>(code);
        if (code == '"' || code == '\\') escaped += '\\';
        escaped += code == '\n'   ? "\\n"
                   : code == '\t' ? "\\t"
                   : byte < 16    ? fmt::format("\\{:03}", byte)
                                  : std::string{code};
    }
    return '"' + to_utf8(escaped) + (p8scii.size() > room ? "\"..." : "\"");
}

std::string plain_text(Value value, size_t room) {
    if (value.is_number()) return number_text(value.number());
    if (value.is_string()) return string_text(value.string(), room);
    if (value.is_boolean()) return value.truthy() ? "true" : "false";
    return std::string(value.type_name());
}

// Empty for an element of the list, which needs no key.
std::string key_before(const std::vector<Heap::Entry>& entries, size_t index) {
    const Value key = entries[index].key;
    const bool is_listed = key == Value(static_cast<int>(index) + 1) && entries.front().key == Value(1);
    return is_listed ? "" : key_text(key) + "=";
}

std::string line_text(Value value, size_t room, int depth) {
    if (!value.is_table()) return plain_text(value, room);
    const auto entries = entries_of(Table(value));
    std::string text = "{";
    for (size_t i = 0; i < entries.size(); ++i) {
        if (i > 0) text += ", ";
        const std::string next =
            depth == 0 ? "" : key_before(entries, i) + line_text(entries[i].value, room / 2, depth - 1);
        if (depth == 0 || text.size() + next.size() > room) return text + "...}";
        text += next;
    }
    return text + "}";
}

class TableLayout {
public:
    explicit TableLayout(size_t width) : width_(width) {}

    std::string text_of(Value value) {
        constexpr size_t deepest = 50;
        if (!value.is_table()) return plain_text(value, SIZE_MAX);
        if (std::ranges::count(open_, value) > 0 || open_.size() > deepest || entries_left_ == 0)
            return "{...}";
        open_.push_back(value);
        const auto entries = entries_of(Table(value));
        std::vector<std::string> parts;
        size_t length = 2 * open_.size();
        for (; parts.size() < entries.size() && entries_left_ > 0; length += parts.back().size() + 2) {
            --entries_left_;
            const size_t index = parts.size();
            parts.push_back(key_before(entries, index) + text_of(entries[index].value));
        }
        if (parts.size() < entries.size()) parts.emplace_back("...");
        open_.pop_back();

        const bool is_broken = length > width_;
        const std::string indent = is_broken ? "\n" + std::string(2 * open_.size(), ' ') : "";
        std::string text = "{";
        for (const std::string& part : parts)
            text += (text.size() == 1 ? ""
                     : is_broken      ? ","
                                      : ", ") +
                    (is_broken ? indent + "  " : "") + part;
        return text + (parts.empty() ? "" : indent) + "}";
    }

private:
    size_t width_;
    int entries_left_ = 10'000;
    std::vector<Value> open_;
};

}  // namespace

bool is_name(std::string_view p8scii) {
    constexpr std::string_view keywords =
        " and break do else elseif end false for function goto if in local nil not or repeat return then "
        "true until while ";
    const auto is_letter = [](uint8_t code) {
        return code == '_' || code >= 0x80 || digit_value(static_cast<char>(code), 36);
    };
    return !p8scii.empty() && !digit_value(p8scii[0], 10) && std::ranges::all_of(p8scii, is_letter) &&
           keywords.find(fmt::format(" {} ", p8scii)) == std::string_view::npos;
}

std::string key_text(Value key) {
    constexpr size_t longest = 100;
    if (key.is_string() && key.string().size() <= longest && is_name(key.string()))
        return to_utf8(key.string());
    // A key must be exact, to be found again by this text.
    if (key.is_number() && parse_number(number_text(key.number())) != key.number()) {
        const auto bits = static_cast<uint32_t>(key.number().raw);
        return fmt::format("[{:#x}.{:04x}]", bits >> 16, bits & 0xffff);
    }
    const bool is_object = !key.is_string() && !key.is_number() && !key.is_boolean();
    return is_object ? fmt::format("[{} {}]", key.type_name(), key.serial())
                     : "[" + plain_text(key, longest) + "]";
}

std::string brief_text(Value value, size_t room) {
    return line_text(value, room, 2);
}

std::string laid_out_text(Value value, size_t width) {
    return TableLayout(width).text_of(value);
}

}  // namespace mote
