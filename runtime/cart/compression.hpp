// Compresses and unpacks the code area: the part of a .p8.png or .p8.rom that holds the code. PICO-8 has an
// older compression, which Mote only reads, and a newer one, which pxa.hpp describes.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace mote {

// Whether a code area starts with the header of either compression.
bool is_compressed(std::string_view area);

// The P8SCII in a code area, plain or compressed. Empty if the area is damaged or cut off.
std::optional<std::string> unpack_code(std::string_view area);

// Compresses up to 65535 characters in the newer way, with a header. The result fits in a code area only if
// its size is within limit::pico8_compressed.
std::string compress_code(std::string_view p8scii);

}  // namespace mote
