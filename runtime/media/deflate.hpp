// zlib's compression, on strings.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace mote {

enum class Effort { quick, smallest };

// The result has zlib's header.
std::string deflate_bytes(std::string_view bytes, Effort effort = Effort::smallest);

// The checksum that zip files use.
uint32_t crc32_of(std::string_view bytes);

struct Inflated {
    enum class End { whole, has_more, cut_off, damaged };
    std::string bytes;
    End end;
};

// Takes zlib's header or gzip's, and stops after `most_bytes`.
Inflated inflate_start(std::string_view packed, size_t most_bytes);

// Empty if the data is damaged, or holds more than `most_bytes`.
std::string inflate_bytes(std::string_view packed, size_t most_bytes);

}  // namespace mote
