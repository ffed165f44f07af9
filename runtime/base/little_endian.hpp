// Numbers of a fixed size with their lowest byte first, as zip files and Windows programs have them.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include "runtime/base/bytes.hpp"

namespace mote {

template <size_t size>
std::string little_endian(std::initializer_list<uint64_t> numbers) {
    std::string bytes;
    for (const uint64_t number : numbers) {
        for (size_t i = 0; i < size; ++i) bytes += static_cast<char>(number >> 8 * i);
    }
    return bytes;
}

// Throws BadData if the bytes end too soon.
template <size_t size>
uint32_t little_endian_at(std::string_view bytes, size_t place) {
    static_assert(size <= sizeof(uint32_t));
    ByteReader in{bytes};
    in.take(place);
    uint32_t number = 0;
    for (size_t i = 0; i < size; ++i) number |= uint32_t{static_cast<uint8_t>(in.take(1)[0])} << 8 * i;
    return number;
}

}  // namespace mote
