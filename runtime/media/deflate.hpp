// zlib's compression, on strings.
#pragma once

#include <string>
#include <string_view>

namespace mote {

// As small as zlib can make it, with zlib's header.
std::string deflate_bytes(std::string_view bytes);

// Takes zlib's header or gzip's. Empty if the data is damaged, or holds more than `most_bytes`.
std::string inflate_bytes(std::string_view packed, size_t most_bytes);

}  // namespace mote
