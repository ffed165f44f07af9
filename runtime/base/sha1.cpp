// SHA-1, as FIPS 180-4 defines it, for reading a .p8.png. It is written here because a packaged one would be
// one more shared library for the libretro core, and for every program that embeds Mote.
#include "runtime/base/sha1.hpp"

#include <bit>
#include <string>

namespace mote {
namespace {

constexpr size_t block_size = 64;
using State = std::array<uint32_t, 5>;

void add_block(State& state, std::string_view block) {
    std::array<uint32_t, 80> words{};
    for (size_t i = 0; i < block_size; ++i) words[i / 4] = words[i / 4] << 8 | static_cast<uint8_t>(block[i]);
    for (int i = 16; i < 80; ++i)
        words[i] = std::rotl(words[i - 3] ^ words[i - 8] ^ words[i - 14] ^ words[i - 16], 1);

    State next = state;
    for (int i = 0; i < 80; ++i) {
        const auto [a, b, c, d, e] = next;
        const uint32_t mixed = i < 20   ? ((b & c) | (~b & d)) + 0x5a827999
                               : i < 40 ? (b ^ c ^ d) + 0x6ed9eba1
                               : i < 60 ? ((b & c) | (b & d) | (c & d)) + 0x8f1bbcdc
                                        : (b ^ c ^ d) + 0xca62c1d6;
        next = {std::rotl(a, 5) + mixed + e + words[i], a, std::rotl(b, 30), c, d};
    }
    for (size_t i = 0; i < state.size(); ++i) state[i] += next[i];
}

}  // namespace

Sha1 sha1(std::string_view bytes) {
    std::string padded(bytes);
    padded += '\x80';
    while (padded.size() % block_size != block_size - 8) padded += '\0';
    for (int shift = 56; shift >= 0; shift -= 8)
        padded += static_cast<char>(uint64_t{bytes.size()} * 8 >> shift);

    State state = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0};
    for (size_t i = 0; i < padded.size(); i += block_size)
        add_block(state, std::string_view(padded).substr(i, block_size));

    Sha1 hash;
    for (size_t i = 0; i < hash.size(); ++i) hash[i] = static_cast<uint8_t>(state[i / 4] >> (24 - i % 4 * 8));
    return hash;
}

}  // namespace mote
