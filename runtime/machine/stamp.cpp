#include "runtime/machine/stamp.hpp"

namespace mote {

void Stamp::put_along(LineWalk walk, const uint8_t* inks) const {
    if (walk.done()) return;
    const int count = walk.remaining();
    const Point start = walk.position();
    const Point reach = walk.position(count - 1) - start;
    if (!patterned_ && reach.y == 0) return put_across(start, reach.x < 0 ? -1 : 1, count, inks);
    if (!patterned_ && reach.x == 0) return put_down(start, reach.y < 0 ? -1 : 1, count, inks);
    for (; !walk.done(); walk.advance()) put(walk.position(), *inks++);
}

// Goes through a whole row of inks, in a loop that the compiler turns into vector instructions.
void Stamp::put_across(Point start, int direction, int count, const uint8_t* inks) const {
    std::array<uint8_t, screen_side> row{};
    if (direction > 0) {
        std::copy_n(inks, count, &row[start.x]);
    } else {
        std::reverse_copy(inks, inks + count, &row[start.x + 1 - count]);
    }
    uint8_t* const pairs = canvas.pixels + start.y * row_bytes;
    const auto readable = static_cast<uint8_t>(canvas.readable);
    const auto writable = static_cast<uint8_t>(canvas.writable);
    for (int i = 0; i < row_bytes; ++i) {
        const auto [colours, mask] = pair_inks<uint8_t>(row[2 * i], row[2 * i + 1]);
        pairs[i] ^= (pairs[i] ^ (colours & readable)) & mask & writable;
    }
}

void Stamp::put_down(Point start, int direction, int count, const uint8_t* inks) const {
    uint8_t* const first = canvas.pixels + start.y * row_bytes + start.x / 2;
    const int shift = start.x % 2 * 4;
    const int readable = static_cast<int>(canvas.readable & 0x0f);
    const int writable = static_cast<int>(canvas.writable & 0x0f);
    for (int i = 0; i < count; ++i) {
        uint8_t& pair = first[i * direction * row_bytes];
        pair ^= (pair ^ (inks[i] & readable) << shift) & (inks[i] >> 4 & writable) << shift;
    }
}

}  // namespace mote
