// Numbers to and from text, in integers only, so that every host agrees.
#include <algorithm>
#include <charconv>
#include <cstdlib>

#include "runtime/machine/fixed.hpp"

namespace mote {
namespace {

constexpr std::string_view blanks = " \t\n\v\f\r";
constexpr size_t longest_number = 256;  // Parsing costs a cart no cycles, so it must be brief.

bool skip(std::string_view& text, std::string_view any_of) {
    if (text.empty() || any_of.find(text.front()) == std::string_view::npos) return false;
    text.remove_prefix(1);
    return true;
}

bool skip_sign(std::string_view& text) {
    const bool negative = text.starts_with('-');
    skip(text, "+-");
    return negative;
}

int skip_base(std::string_view& text) {
    if (text.size() < 2 || text[0] != '0') return 10;
    std::string_view rest = text.substr(1);
    const int base = skip(rest, "xX") ? 16 : skip(rest, "bB") ? 2 : 10;
    if (base != 10) text = rest;
    return base;
}

std::string_view take_digits(std::string_view& text, int base) {
    size_t count = 0;
    while (count < text.size() && hex_digit(text[count]) >= 0 && hex_digit(text[count]) < base) ++count;
    const std::string_view digits = text.substr(0, count);
    text.remove_prefix(count);
    return digits;
}

// The whole part wraps and the fraction is truncated. `exponent` moves the point to the right.
uint32_t raw_value(std::string_view whole_digits, std::string_view fraction_digits, int base, int exponent) {
    const auto whole_count = std::ssize(whole_digits);
    const auto count = whole_count + std::ssize(fraction_digits);
    const auto digit = [&](ptrdiff_t i) -> uint32_t {
        if (i < 0 || i >= count) return 0;
        return hex_digit(i < whole_count ? whole_digits[i] : fraction_digits[i - whole_count]);
    };
    const auto point = whole_count + exponent;
    uint64_t whole = 0;
    uint32_t fraction = 0;
    for (ptrdiff_t i = 0; i < point; ++i) {
        whole = whole * base + digit(i);
        // The console saturates at 64 bits, and keeps the low 32 of them.
        if (whole >> 47 != 0) return UINT32_MAX;
    }
    for (ptrdiff_t i = count - 1; i >= point; --i) fraction = (fraction + (digit(i) << 16)) / base;
    return static_cast<uint32_t>(whole << 16) | fraction;
}

}  // namespace

std::optional<Fixed> parse_number(std::string_view text) {
    if (text.size() > longest_number) return std::nullopt;
    while (skip(text, blanks)) continue;
    const bool negative = skip_sign(text);
    const int base = skip_base(text);
    const std::string_view whole = take_digits(text, base);
    const std::string_view fraction = skip(text, ".") ? take_digits(text, base) : "";
    if (whole.empty() && fraction.empty()) return std::nullopt;

    int exponent = 0;
    if (base == 10 && skip(text, "eE")) {
        const bool shrinks = skip_sign(text);
        const std::string_view digits = take_digits(text, 10);
        if (digits.empty()) return std::nullopt;
        for (const char c : digits) exponent = std::min(exponent * 10 + (c - '0'), 400);
        if (shrinks) exponent = -exponent;
    }
    if (text.find_first_not_of(blanks) != std::string_view::npos) return std::nullopt;

    const Fixed size = Fixed::bits(raw_value(whole, fraction, base, exponent));
    return negative ? -size : size;
}

std::string to_text(Fixed number) {
    char text[FIX_TEXT_SIZE];
    return {text, static_cast<size_t>(fix_to_text(text, number.raw))};
}

std::string to_exact_text(Fixed number) {
    const uint64_t size = std::abs(int64_t{number.raw});
    std::string text = number.raw < 0 ? "-" : "";
    text += std::to_string(size >> 16);
    const uint64_t fraction = size & 0xffff;
    if (fraction == 0) return text;
    // Reading rounds down, so the digits are rounded up. Five are always enough.
    for (uint64_t scale = 10;; scale *= 10) {
        const uint64_t digits = (fraction * scale + 0xffff) >> 16;
        if ((digits << 16) / scale == fraction)
            return text.append(".").append(std::to_string(scale + digits), 1);
    }
}

}  // namespace mote

int fix_to_text(char* text, int32_t a) {
    const uint32_t size = a < 0 ? 0U - static_cast<uint32_t>(a) : static_cast<uint32_t>(a);
    const uint32_t scaled = (size & 0xffff) * 10000;
    uint32_t decimals = scaled >> 16;
    // The console never rounds 0.0000 up: 0x0.0006 prints as 0.
    if (decimals != 0 && (scaled & 0x8000) != 0) ++decimals;

    char* end = text;
    if (a < 0) *end++ = '-';
    end = std::to_chars(end, end + 5, (size >> 16) + decimals / 10000).ptr;
    decimals %= 10000;
    if (decimals != 0) *end++ = '.';
    for (; decimals != 0; decimals = decimals % 1000 * 10) *end++ = static_cast<char>('0' + decimals / 1000);
    *end = '\0';
    return static_cast<int>(end - text);
}

int fix_from_text(const char* text, size_t length, int32_t* result) {
    const auto number = mote::parse_number({text, length});
    if (number) *result = number->raw;
    return number ? 1 : 0;
}
