#pragma once

#include <charconv>
#include <stdexcept>
#include <string_view>

#include "runtime/base/text.hpp"

namespace mote {

// Reads an address as the protocol writes one: in decimal, or in hexadecimal after 0x.
inline int64_t address_in(std::string_view text) {
    const bool is_hexadecimal = text.starts_with("0x") || text.starts_with("0X");
    const std::string_view digits = text.substr(is_hexadecimal ? 2 : 0);
    uint32_t address = 0;
    const auto [end, error] =
        std::from_chars(digits.data(), digits.data() + digits.size(), address, is_hexadecimal ? 16 : 10);
    if (error != std::errc() || end != digits.data() + digits.size())
        throw std::runtime_error(quote(text) + " is not an address");
    return address;
}

}  // namespace mote
