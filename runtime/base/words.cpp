#include "runtime/base/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <stdexcept>

#include "runtime/base/text.hpp"

namespace mote::words {

std::string_view take_until(std::string_view& text, std::string_view separators) {
    const std::string_view part = text.substr(0, text.find_first_of(separators));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    return part;
}

std::string_view take_word(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r"), text.size()));
    return take_until(text, " \t\r");
}

int64_t number(std::string_view text, int64_t least, int64_t most, std::string_view what) {
    int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error == std::errc() && end == text.data() + text.size() && value >= least && value <= most)
        return value;
    throw std::invalid_argument(
        fmt::format("expected {} from {} to {}, not {}", what, least, most, quote(text)));
}

std::string unescape(std::string_view text) {
    std::string bytes;
    for (size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '%') {
            bytes += text[i];
        } else if (i + 2 < text.size() && digit_value(text[i + 1], 16) && digit_value(text[i + 2], 16)) {
            bytes += static_cast<char>(16 * *digit_value(text[i + 1], 16) + *digit_value(text[i + 2], 16));
            i += 2;
        } else {
            throw std::invalid_argument("expected two hex digits after %");
        }
    }
    return bytes;
}

std::string escape(std::string_view bytes) {
    std::string text;
    for (const uint8_t byte : bytes) {
        const bool is_plain = byte > ' ' && byte < 127 && byte != '%' && byte != '#';
        text += is_plain ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02x}", byte);
    }
    return text;
}

}  // namespace mote::words
