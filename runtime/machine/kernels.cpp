#include "runtime/machine/kernels.hpp"

namespace mote {
namespace {

void unpack_portable(const uint8_t* screen, const NibbleTable& table, Picture& picture) {
    std::array<std::array<uint8_t, 2>, 256> pairs;
    for (int right = 0; right < 16; ++right)
        for (int left = 0; left < 16; ++left) pairs[right * 16 + left] = {table[left], table[right]};
    for (int i = 0; i < screen_bytes; ++i) std::memcpy(&picture[2 * i], pairs[screen[i]].data(), 2);
}

void to_colours_portable(const Picture& picture, Colours& colours) {
    std::ranges::transform(picture, colours.begin(), [](uint8_t index) { return palette[index]; });
}

uint32_t mirrored(uint32_t nibbles) {
    nibbles = __builtin_bswap32(nibbles);
    return (nibbles & 0x0f0f'0f0f) << 4 | (nibbles >> 4 & 0x0f0f'0f0f);
}

// `ink` gives the colours and the mask for eight pixels.
template <class Ink>
void put_rows_with(Strip strip, SpriteRows rows, Ink ink) {
    for (int i = 0; i < rows.count; ++i) {
        const auto pixels = static_cast<uint32_t>(load_word<4>(rows.colours + i * rows.stride));
        auto [colours, mask] = ink(rows.is_mirrored ? mirrored(pixels) : pixels);
        if (rows.absent != nullptr) mask &= ~load_word<4>(rows.absent + i * rows.stride);
        strip.blend(rows.top + i, strip.align(colours), strip.align(mask));
    }
}

void put_rows_portable(const Strip& strip, const SpriteRows& rows, const NibbleTable& inks) {
    const bool keeps_colours =
        load_word(&inks[0]) >> 8 == 0xf7'f6f5'f4f3'f2f1 && load_word(&inks[8]) == 0xfffe'fdfc'fbfa'f9f8;
    if (keeps_colours && (inks[0] & 0x0f) == 0) {
        return put_rows_with(strip, rows, [black = inks[0] != 0 ? ~0U : 0U](uint32_t pixels) {
            const uint32_t halves = pixels | pixels >> 2;
            return std::pair(pixels, ((halves | halves >> 1) & 0x1111'1111) * 0x0f | black);
        });
    }
    put_rows_with(strip, rows, [&](uint32_t pixels) {
        uint32_t left = 0;
        uint32_t right = 0;
        for (int shift = 0; shift < 32; shift += 8) {
            left |= uint32_t{inks[pixels >> shift & 0x0f]} << shift;
            right |= uint32_t{inks[pixels >> (shift + 4) & 0x0f]} << shift;
        }
        return pair_inks(left, right);
    });
}

}  // namespace

constinit const Kernels portable_kernels{unpack_portable, to_colours_portable, put_rows_portable};

}  // namespace mote
