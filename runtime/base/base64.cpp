#include "runtime/base/base64.hpp"

#include <algorithm>
#include <cctype>
#include <cereal/external/base64.hpp>

namespace mote {

size_t count_base64_digits(std::string_view text) {
    const auto is_digit = [](unsigned char byte) { return byte < 0x80 && cereal::base64::is_base64(byte); };
    return std::ranges::find_if_not(text, is_digit) - text.begin();
}

std::string to_base64(std::string_view bytes) {
    return cereal::base64::encode(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
}

// The text is checked first, since cereal's decoder silently stops at the first wrong character.
std::optional<std::string> from_base64(std::string_view text) {
    const std::string digits(text.substr(0, text.find_last_not_of('=') + 1));
    if (count_base64_digits(digits) != digits.size() || digits.size() % 4 == 1) return std::nullopt;
    return cereal::base64::decode(digits);
}

}  // namespace mote
