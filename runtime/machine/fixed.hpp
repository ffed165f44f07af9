// Fixed, the 16.16 fixed-point number that carts compute with, and its conversions to and from text.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "runtime/machine/fixed_point.h"

namespace mote {

// The console's only kind of number: 16 whole bits and 16 of fraction.
struct Fixed {
    int32_t raw = 0;

    static constexpr Fixed whole(int64_t n) { return {static_cast<int32_t>(static_cast<uint32_t>(n) << 16)}; }
    static constexpr Fixed bits(uint32_t pattern) { return {static_cast<int32_t>(pattern)}; }

    constexpr int floor() const { return raw >> 16; }
    constexpr int fraction() const { return raw & 0xffff; }

    friend constexpr auto operator<=>(Fixed, Fixed) = default;
    friend Fixed operator+(Fixed a, Fixed b) { return {fix_add(a.raw, b.raw)}; }
    friend Fixed operator-(Fixed a, Fixed b) { return {fix_sub(a.raw, b.raw)}; }
    friend Fixed operator-(Fixed a) { return {fix_sub(0, a.raw)}; }
    friend Fixed operator*(Fixed a, Fixed b) { return {fix_mul(a.raw, b.raw)}; }
    friend Fixed operator/(Fixed a, Fixed b) { return {fix_div(a.raw, b.raw)}; }
    friend Fixed operator%(Fixed a, Fixed b) { return {fix_mod(a.raw, b.raw)}; }
};

std::string to_text(Fixed number);
// The shortest decimal that parse_number reads as the same number. to_text rounds to four places.
std::string to_exact_text(Fixed number);
std::optional<Fixed> parse_number(std::string_view text);

// 0 to 15, or -1 for a character that is no hex digit.
constexpr int hex_digit(char c) {
    if (c >= '0' && c <= '9') return c - '0';
    if (c >= 'a' && c <= 'f') return c - 'a' + 10;
    if (c >= 'A' && c <= 'F') return c - 'A' + 10;
    return -1;
}

}  // namespace mote
