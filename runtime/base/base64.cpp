#include "runtime/base/base64.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

namespace mote {
namespace {

constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr uint8_t no_base64_digit = 0xff;

constexpr std::array<uint8_t, 256> base64_values = [] {
    std::array<uint8_t, 256> values{};
    values.fill(no_base64_digit);
    for (uint8_t value = 0; const uint8_t digit : base64_digits) values[digit] = value++;
    return values;
}();

}  // namespace

size_t count_base64_digits(std::string_view text) {
    const auto is_digit = [](uint8_t byte) { return base64_values[byte] != no_base64_digit; };
    return std::find_if_not(text.begin(), text.end(), is_digit) - text.begin();
}

std::string to_base64(std::string_view bytes) {
    std::string digits;
    uint32_t bits = 0;
    int count = 0;
    for (const uint8_t byte : bytes) {
        bits = bits << 8 | byte;
        for (count += 8; count >= 6; count -= 6) digits += base64_digits[bits >> (count - 6) & 63];
    }
    if (count > 0) digits += base64_digits[bits << (6 - count) & 63];
    while (digits.size() % 4 != 0) digits += '=';
    return digits;
}

std::optional<std::string> from_base64(std::string_view text) {
    std::string bytes;
    uint32_t bits = 0;
    int count = 0;
    for (const uint8_t digit : text.substr(0, text.find_last_not_of('=') + 1)) {
        const uint8_t value = base64_values[digit];
        if (value == no_base64_digit) return std::nullopt;
        bits = bits << 6 | value;
        for (count += 6; count >= 8; count -= 8) bytes += static_cast<char>(bits >> (count - 8));
    }
    return count == 6 ? std::nullopt : std::optional(bytes);
}

}  // namespace mote
