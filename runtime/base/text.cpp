#include "runtime/base/text.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <iterator>
#include <span>

namespace mote {
namespace {

constexpr std::string_view utf8_mark = "\xef\xbb\xbf";
constexpr char16_t replacement = 0xfffd;

std::string from_utf16(std::string_view bytes, bool big_endian) {
    std::u16string units;
    for (; bytes.size() >= 2; bytes.remove_prefix(2)) {
        const uint8_t high = bytes[big_endian ? 0 : 1], low = bytes[big_endian ? 1 : 0];
        units += static_cast<char16_t>(high << 8 | low);
    }
    if (!bytes.empty()) units += replacement;
    // utfcpp throws at half of a surrogate pair, so each lone half is replaced first.
    for (size_t i = 0; i < units.size(); ++i) {
        if ((units[i] & 0xfc00) == 0xd800 && (units[i + 1] & 0xfc00) == 0xdc00) {
            ++i;
        } else if ((units[i] & 0xf800) == 0xd800) {
            units[i] = replacement;
        }
    }
    return utf8::utf16to8(units);
}

std::string to_utf16(std::string_view text, bool big_endian) {
    // utfcpp throws if the text ends in the middle of a character. A space at the end prevents that.
    std::u16string units = utf8::utf8to16(utf8::replace_invalid(fmt::format("{}{} ", utf8_mark, text)));
    units.pop_back();
    std::string bytes;
    for (const char16_t unit : units) {
        bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
        bytes += static_cast<char>(big_endian ? unit : unit >> 8);
    }
    return bytes;
}

struct CodeRange {
    char32_t first, last;
};

bool is_within(std::span<const CodeRange> ranges, char32_t code) {
    return code >= 0x80 && std::ranges::any_of(ranges, [&](const CodeRange& range) {
               return code >= range.first && code <= range.last;
           });
}

}  // namespace

// Unicode's default-ignorable characters, and the control codes beyond ASCII.
bool is_invisible(char32_t code) {
    static constexpr CodeRange ranges[] = {
        {0x80, 0x84},     {0x86, 0x9f},       {0xad, 0xad},       {0x34f, 0x34f},     {0x61c, 0x61c},
        {0x115f, 0x1160}, {0x17b4, 0x17b5},   {0x180b, 0x180f},   {0x200b, 0x200f},   {0x202a, 0x202e},
        {0x2060, 0x206f}, {0x3164, 0x3164},   {0xfe00, 0xfe0f},   {0xfeff, 0xfeff},   {0xffa0, 0xffa0},
        {0xfff0, 0xfffc}, {0x1bca0, 0x1bca3}, {0x1d173, 0x1d17a}, {0xe0000, 0xe0fff},
    };
    return is_within(ranges, code);
}

// Unicode's white space beyond ASCII, and the blank pattern of Braille.
bool is_unusual_space(char32_t code) {
    static constexpr CodeRange ranges[] = {
        {0x85, 0x85},     {0xa0, 0xa0},     {0x1680, 0x1680}, {0x2000, 0x200a}, {0x2028, 0x2029},
        {0x202f, 0x202f}, {0x205f, 0x205f}, {0x2800, 0x2800}, {0x3000, 0x3000},
    };
    return is_within(ranges, code);
}

std::string decode_text(std::string_view bytes) {
    const std::string text = from_encoding(bytes);
    return replace_all(text, line_end_of(text) == "\r" ? "\r" : "\r\n", "\n");
}

Encoding encoding_of(std::string_view bytes) {
    if (bytes.starts_with(utf8_mark)) return Encoding::marked_utf8;
    if (bytes.starts_with("\xff\xfe")) return Encoding::utf16_little;
    if (bytes.starts_with("\xfe\xff")) return Encoding::utf16_big;
    return Encoding::utf8;
}

std::string from_encoding(std::string_view bytes) {
    const Encoding encoding = encoding_of(bytes);
    if (encoding == Encoding::utf8) return std::string(bytes);
    if (encoding == Encoding::marked_utf8) return std::string(bytes.substr(utf8_mark.size()));
    return from_utf16(bytes.substr(2), encoding == Encoding::utf16_big);
}

std::string to_encoding(std::string_view utf8, Encoding encoding) {
    if (encoding == Encoding::utf8) return std::string(utf8);
    if (encoding == Encoding::marked_utf8) return std::string(utf8_mark).append(utf8);
    return to_utf16(utf8, encoding == Encoding::utf16_big);
}

std::string_view line_end_of(std::string_view text) {
    // A lone \r can be a character in code, so it ends lines only where nothing else does.
    const size_t end = text.find('\n');
    if (end == std::string_view::npos) return text.find('\r') == std::string_view::npos ? "\n" : "\r";
    return text.substr(0, end).ends_with('\r') ? "\r\n" : "\n";
}

Character take_character(std::string_view& utf8) {
    const std::string_view start = utf8.substr(0, 4);
    const bool is_valid = static_cast<uint8_t>(start[0]) < 0x80 || utf8::find_invalid(start) != 0;
    auto end = start.begin() + (is_valid ? 0 : 1);
    const char32_t code = is_valid ? utf8::unchecked::next(end) : Character::invalid;
    utf8.remove_prefix(end - start.begin());
    return {code, {start.begin(), end}};
}

std::string_view take_ascii(std::string_view& utf8) {
    const auto end = std::find_if(utf8.begin(), utf8.end(), [](uint8_t byte) { return byte >= 0x80; });
    const std::string_view ascii(utf8.begin(), end);
    utf8.remove_prefix(ascii.size());
    return ascii;
}

void append_character(std::string& utf8, char32_t code) {
    utf8::unchecked::append(code, std::back_inserter(utf8));
}

std::optional<size_t> find_invalid_utf8(std::string_view text) {
    const size_t ascii = take_ascii(text).size(), offset = utf8::find_invalid(text);
    if (offset == std::string_view::npos) return std::nullopt;
    return ascii + offset;
}

std::string_view trim(std::string_view text) {
    text = trim_end(text);
    return text.empty() ? text : text.substr(text.find_first_not_of(blanks));
}

std::string_view trim_end(std::string_view text) {
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string_view first_written_line(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    return trim_end(text.substr(0, text.find_first_of("\r\n")));
}

std::vector<std::string_view> split_at(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (size_t end; (end = text.find(separator)) != std::string_view::npos; text.remove_prefix(end + 1))
        parts.push_back(text.substr(0, end));
    parts.push_back(text);
    return parts;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c += c >= 'A' && c <= 'Z' ? 'a' - 'A' : 0;  // With no branch, it is vectorised.
    return lower;
}

std::string upper_case(std::string_view text) {
    std::string upper(text);
    for (char& c : upper)
        if (c >= 'a' && c <= 'z') c -= 'a' - 'A';
    return upper;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (size_t found; (found = text.find(from)) != std::string_view::npos;) {
        result.append(text.substr(0, found)).append(to);
        text.remove_prefix(found + from.size());
    }
    return result.append(text);
}

std::optional<int> digit_value(char c, int base) {
    int value = base;
    if (c >= '0' && c <= '9') value = c - '0';
    if (c >= 'a' && c <= 'z') value = c - 'a' + 10;
    if (c >= 'A' && c <= 'Z') value = c - 'A' + 10;
    if (value >= base) return std::nullopt;
    return value;
}

char digit_text(int value) {
    return static_cast<char>(value < 10 ? '0' + value : 'a' + value - 10);
}

std::optional<int> parse_count(std::string_view text) {
    int count = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    if (error != std::errc() || end != text.data() + text.size() || text[0] == '-') return std::nullopt;
    return count;
}

std::string quote(std::string_view text) {
    constexpr int most_shown = 80;
    std::string shown = "'";
    for (int count = 0; count < most_shown && !text.empty(); ++count) {
        const auto [code, bytes] = take_character(text);
        const bool is_unseen =
            is_unusual_space(code) || (is_invisible(code) && code != Character::emoji_style);
        if (code >= 0x20 && code != 0x7f && !is_unseen && code != Character::invalid) {
            shown += bytes;
        } else {
            for (const uint8_t byte : bytes) shown += fmt::format("\\x{:02x}", byte);
        }
    }
    return shown + (text.empty() ? "'" : "...'");
}

std::string for_shell(std::string_view word) {
    const auto is_plain = [](char c) {
        return digit_value(c, 36) || static_cast<uint8_t>(c) >= 128 ||
               std::string_view("_-+.,/:@").find(c) != std::string_view::npos;
    };
    if (!word.empty() && std::ranges::all_of(word, is_plain)) return std::string(word);
    return fmt::format("'{}'", replace_all(word, "'", "'\\''"));
}

}  // namespace mote
