#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace mote {

// The hash by which a .p8.png shows that its data is whole.
using Sha1 = std::array<uint8_t, 20>;
Sha1 sha1(std::string_view bytes);

}  // namespace mote
