#include "runtime/machine/maths.hpp"

#include <array>
#include <cmath>
#include <cstdlib>
#include <numbers>

namespace mote {
namespace {

constexpr double turn = 2 * std::numbers::pi;

// The tables are summed from series by the compiler, so they do not depend on the host's maths library.
template <size_t size, class Function>
constexpr std::array<int32_t, size> tabulate(Function function) {
    std::array<int32_t, size> table{};
    for (size_t k = 0; k < size; ++k) table[k] = (static_cast<int32_t>(2 * FIX_ONE * function(k)) + 1) / 2;
    return table;
}

constexpr auto quarter_sine_table = tabulate<4097>([](double k) {
    const double x = turn * k / 16384;
    double sum = 1;
    for (int n = 22; n > 0; n -= 2) sum = 1 - sum * x * x / (n * (n + 1));
    return x * sum;
});

// The arctangent over an eighth of a turn, by Euler's series, which converges all the way to 1.
constexpr auto eighth_arctangent = tabulate<2049>([](double k) {
    const double x = k / 2048;
    double sum = 1;
    for (int n = 96; n > 0; n -= 2) sum = 1 + sum * n / (n + 1) * x * x / (1 + x * x);
    return sum * x / (1 + x * x) / turn;
});

}  // namespace

constinit const std::array<int32_t, 4097> quarter_sine = quarter_sine_table;

Fixed angle_of(Fixed dx, Fixed dy) {
    int32_t angle = 0x4000;
    if (dx.raw != 0) {
        const int64_t slope = std::abs(int64_t{dy.raw}) * FIX_ONE / std::abs(int64_t{dx.raw});
        angle = slope <= FIX_ONE ? eighth_arctangent[slope / 32]
                                 : 0x4000 - eighth_arctangent[(int64_t{1} << 32) / slope / 32];
    }
    if (dx.raw < 0) angle = 0x8000 - angle;
    return {dy.raw > 0 ? -angle & 0xffff : angle};
}

void seed_random(Memory& memory, Fixed seed) {
    const uint32_t low = (seed.raw & INT32_MAX) != 0 ? seed.raw & INT32_MAX : 0xdeadbeef;
    store_word(&memory[at::random], uint64_t{low} << 32 | (low ^ 0xbead29ba));
    for (int i = 0; i < 32; ++i) next_random(memory);
}

}  // namespace mote

// IEEE 754 fixes every bit of a square root, and below 2^52 its floor is the integer root.
int32_t fix_sqrt(int32_t a) {
    return a <= 0 ? 0 : static_cast<int32_t>(std::sqrt(a * 65536.0));
}

// This multiplies and takes roots as the console does. A true power would differ in its last bits.
int32_t fix_pow(int32_t base, int32_t exponent) {
    if (exponent < 0) base = fix_div(FIX_ONE, base);
    const auto size = static_cast<uint32_t>(std::abs(int64_t{exponent}));

    int32_t result = FIX_ONE;
    int32_t square = base;
    for (uint32_t whole = size >> 16; whole != 0; whole >>= 1, square = fix_mul(square, square)) {
        if ((whole & 1) != 0) result = fix_mul(result, square);
    }
    int32_t root = base;
    for (uint32_t fraction = size << 16; fraction != 0; fraction <<= 1) {
        root = fix_sqrt(root);
        if (fraction >> 31 != 0) result = fix_mul(result, root);
    }
    return result;
}
