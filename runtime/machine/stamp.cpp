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

// The whole pairs of pixels are put by a loop that the compiler turns into vector instructions.
void Stamp::put_across(Point start, int direction, int count, const uint8_t* inks) const {
    std::array<uint8_t, screen_side> reversed;
    if (direction < 0) {
        std::reverse_copy(inks, inks + count, reversed.begin());
        inks = reversed.data();
        start.x += 1 - count;
    }
    const auto readable = static_cast<uint8_t>(canvas.readable);
    const auto writable = static_cast<uint8_t>(canvas.writable);
    const auto put_pair = [=](uint8_t& pair, uint8_t left, uint8_t right) {
        const auto [colours, mask] = pair_inks<uint8_t>(left, right);
        pair ^= (pair ^ (colours & readable)) & mask & writable;
    };
    uint8_t* __restrict pairs = canvas.pixels + start.y * row_bytes + start.x / 2;
    if (start.x % 2 != 0) {
        put_pair(*pairs++, 0, *inks++);
        --count;
    }
    for (int i = 0; i < count / 2; ++i) put_pair(pairs[i], inks[2 * i], inks[2 * i + 1]);
    if (count % 2 != 0) put_pair(pairs[count / 2], inks[count - 1], 0);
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
