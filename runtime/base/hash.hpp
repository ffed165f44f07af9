#pragma once

#include <cstdint>
#include <string_view>

namespace mote {

// FNV-1a, to tell one version of some data from another. Stored files are named by it, so it must not change.
constexpr uint64_t hash_of(std::string_view bytes, uint64_t hash = 0xcbf29ce484222325) {
    for (const char byte : bytes) hash = (hash ^ static_cast<uint8_t>(byte)) * 0x100000001b3;
    return hash;
}

}  // namespace mote
