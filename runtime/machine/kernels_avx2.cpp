// The kernels in AVX2. They rest on the byte shuffle instruction, which looks up 32 pixels at once in a table
// of 16 colours.
#include "runtime/machine/kernels.hpp"

#ifdef __x86_64__
#include <immintrin.h>

namespace mote {
namespace {

using Vector = __m256i;

[[gnu::target("avx2")]] Vector load(const void* from) {
    return _mm256_loadu_si256(static_cast<const Vector*>(from));
}

[[gnu::target("avx2")]] void store(void* to, Vector value) {
    _mm256_storeu_si256(static_cast<Vector*>(to), value);
}

// A shuffle keeps to its own half of the vector, so each half needs the table.
[[gnu::target("avx2")]] Vector load_table(const uint8_t* table) {
    return _mm256_broadcastsi128_si256(_mm_loadu_si128(reinterpret_cast<const __m128i*>(table)));
}

[[gnu::target("avx2")]] Vector low_nibbles(Vector bytes) {
    return bytes & _mm256_set1_epi8(0x0f);
}

[[gnu::target("avx2")]] Vector high_nibbles(Vector bytes) {
    return low_nibbles(_mm256_srli_epi16(bytes, 4));
}

[[gnu::target("avx2")]] void unpack_avx2(const uint8_t* screen, const NibbleTable& table, Picture& picture) {
    const Vector shown = load_table(table.data());
    for (int i = 0; i < screen_bytes; i += 32) {
        // Interleaving also works within each half, so the quarters are reordered first.
        const Vector pairs = _mm256_permute4x64_epi64(load(screen + i), 0b11'01'10'00);
        const Vector left = _mm256_shuffle_epi8(shown, low_nibbles(pairs));
        const Vector right = _mm256_shuffle_epi8(shown, high_nibbles(pairs));
        store(&picture[2 * i], _mm256_unpacklo_epi8(left, right));
        store(&picture[2 * i + 32], _mm256_unpackhi_epi8(left, right));
    }
}

// Blue, green and red, each for the whole palette.
constexpr auto channels = [] {
    std::array<std::array<uint8_t, palette.size()>, 3> bytes{};
    for (size_t channel = 0; channel < 3; ++channel)
        for (size_t i = 0; i < palette.size(); ++i) bytes[channel][i] = palette[i] >> 8 * channel;
    return bytes;
}();

// An index with its top bit set gives 0, which is how each pixel is kept to one half of the palette.
[[gnu::target("avx2")]] Vector look_up(int channel, Vector indices) {
    const Vector usual = _mm256_add_epi8(indices, _mm256_set1_epi8(0x70));
    const Vector extra = _mm256_sub_epi8(indices, _mm256_set1_epi8(0x10));
    return _mm256_shuffle_epi8(load_table(&channels[channel][0]), usual) |
           _mm256_shuffle_epi8(load_table(&channels[channel][16]), extra);
}

[[gnu::target("avx2")]] void to_colours_avx2(const Picture& picture, Colours& colours) {
    const Vector order = _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7);
    for (size_t i = 0; i < picture.size(); i += 32) {
        const Vector indices = _mm256_permutevar8x32_epi32(load(&picture[i]), order);
        const Vector blue = look_up(0, indices), green = look_up(1, indices), red = look_up(2, indices);
        const Vector first_blue_green = _mm256_unpacklo_epi8(blue, green);
        const Vector second_blue_green = _mm256_unpackhi_epi8(blue, green);
        const Vector first_red = _mm256_unpacklo_epi8(red, Vector{});
        const Vector second_red = _mm256_unpackhi_epi8(red, Vector{});
        store(&colours[i], _mm256_unpacklo_epi16(first_blue_green, first_red));
        store(&colours[i + 8], _mm256_unpackhi_epi16(first_blue_green, first_red));
        store(&colours[i + 16], _mm256_unpacklo_epi16(second_blue_green, second_red));
        store(&colours[i + 24], _mm256_unpackhi_epi16(second_blue_green, second_red));
    }
}

// Loads eight rows of eight pixels. The first four are in the low halves of the four words.
[[gnu::target("avx2")]] Vector load_rows(const uint8_t* first, ptrdiff_t stride) {
    const auto row = [&](int i) { return static_cast<int>(load_word<4>(first + i * stride)); };
    return _mm256_setr_epi32(row(0), row(4), row(1), row(5), row(2), row(6), row(3), row(7));
}

// Draws four rows, each of which is in the low half of its word.
[[gnu::target("avx2")]] void blend_rows(const Strip& strip, uint8_t* first, Vector colours, Vector mask) {
    const auto word = [&](int i) { return static_cast<int64_t>(load_word(first + i * row_bytes)); };
    const Vector old = _mm256_setr_epi64x(word(0), word(1), word(2), word(3));
    const Vector up = _mm256_set1_epi64x(strip.rotation);
    const Vector down = 64 - up;
    colours = (_mm256_sllv_epi64(colours, up) | _mm256_srlv_epi64(colours, down)) &
              static_cast<long long>(strip.readable);
    mask = (_mm256_sllv_epi64(mask, up) | _mm256_srlv_epi64(mask, down)) & static_cast<long long>(strip.mask);
    const Vector blended = old ^ ((old ^ colours) & mask);
    for (int i = 0; i < 4; ++i) store_word(first + i * row_bytes, blended[i]);
}

[[gnu::target("avx2")]] void put_eight_rows(const Strip& target, const SpriteRows& rows, int first,
                                            const NibbleTable& inks) {
    Vector pixels = load_rows(rows.colours + first * rows.stride, rows.stride);
    const Vector table = load_table(inks.data());
    constexpr NibbleTable backward{3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12};
    if (rows.is_mirrored) pixels = _mm256_shuffle_epi8(pixels, load_table(backward.data()));
    Vector left = _mm256_shuffle_epi8(table, low_nibbles(pixels));
    Vector right = _mm256_shuffle_epi8(table, high_nibbles(pixels));
    if (rows.is_mirrored) std::swap(left, right);

    const Vector colours = low_nibbles(left) | _mm256_slli_epi16(low_nibbles(right), 4);
    Vector mask = high_nibbles(left) | (right ^ low_nibbles(right));
    if (rows.absent != nullptr) mask &= ~load_rows(rows.absent + first * rows.stride, rows.stride);

    const Strip strip = target;  // A copy is known not to change as pixels are written.
    uint8_t* const top = strip.top + (rows.top + first) * row_bytes;
    blend_rows(strip, top, colours & 0xffff'ffff, mask & 0xffff'ffff);
    blend_rows(strip, top + 4 * row_bytes, _mm256_srli_epi64(colours, 32), _mm256_srli_epi64(mask, 32));
}

[[gnu::target("avx2")]] void put_rows_avx2(const Strip& strip, const SpriteRows& rows,
                                           const NibbleTable& inks) {
    if (rows.count == 8) return put_eight_rows(strip, rows, 0, inks);
    if (rows.count < 8) return portable_kernels.put_rows(strip, rows, inks);
    // The last eight may overlap those before, which does no harm.
    for (int first = 0; first < rows.count; first += 8)
        put_eight_rows(strip, rows, std::min(first, rows.count - 8), inks);
}

}  // namespace

constinit const Kernels avx2_kernels{unpack_avx2, to_colours_avx2, put_rows_avx2};

}  // namespace mote
#endif
