// The rules of drawing, one pixel at a time and with no thought for speed. Property tests hold the real
// code equal to them under random draw states.
#pragma once

#include <random>

#include "runtime/machine/draw_state.hpp"
#include "tests/support/text_picture.hpp"

namespace mote::plain {

inline int nibble(const Machine& m, int block, Point p) {
    return m.memory.peek(block + p.y * 64 + p.x / 2) >> p.x % 2 * 4 & 15;
}

// `p` is on the screen, here and below.
inline void store(Machine& m, Point p, int colour) {
    const uint8_t* clip = &m.memory[at::clip];
    if (!whole_screen.contains(p) || !Rect{clip[0], clip[1], clip[2], clip[3]}.contains(p)) return;
    const int write = m.memory[at::bitplanes] & 15, read = m.memory[at::bitplanes] >> 4;
    colour = (nibble(m, at::screen, p) & ~write) | (colour & write & read);
    const int address = at::screen + p.y * 64 + p.x / 2;
    const int old = m.memory.peek(address);
    m.memory.poke(address, p.x % 2 == 0 ? (old & 0xf0) | colour : (old & 0x0f) | colour << 4);
}

inline int mapped(const Machine& m, int colour) {
    return m.memory[at::draw_palette + (colour & 15)] & 15;
}

inline void store_patterned(Machine& m, Point p, int two_colours) {
    const bool one = (m.memory.get16(at::fill_pattern) >> (15 - 4 * (p.y & 3) - (p.x & 3)) & 1) != 0;
    if (!one || (m.memory[at::fill_flags] & 1) == 0) store(m, p, one ? two_colours >> 4 : two_colours & 15);
}

inline void shape_pixel(Machine& m, Point p, int pen) {
    const bool secondary = (m.memory[at::fill_flags] & 4) != 0;
    store_patterned(m, p,
                    secondary ? m.memory[at::secondary_palette + mapped(m, pen)]
                              : mapped(m, pen) | mapped(m, pen >> 4) << 4);
}

inline void shape_pixel(Machine& m, Point p) {
    shape_pixel(m, p, m.memory[at::pen]);
}

inline void opaque_sprite_pixel(Machine& m, Point p, int colour) {
    if ((m.memory[at::fill_flags] & 2) == 0) return store(m, p, mapped(m, colour));
    store_patterned(m, p, m.memory[at::secondary_palette + mapped(m, colour)]);
}

inline void sprite_pixel(Machine& m, Point p, int colour) {
    if (m.memory[at::draw_palette + colour] < 16) opaque_sprite_pixel(m, p, colour);
}

// Calls visit(pixel, its distance from `from`) in that order, for the console's own line.
template <typename Visit>
void for_line(Point from, Point to, Visit visit) {
    const bool exchanged = to.y < from.y;
    if (exchanged) std::swap(from, to);
    const int n = std::max(std::abs(to.x - from.x), to.y - from.y);
    const int64_t sx = int64_t{65536} * (to.x - from.x) / std::max(n, 1);
    const int64_t sy = int64_t{65536} * (to.y - from.y) / std::max(n, 1);
    for (int count = 0; count <= n; ++count) {
        const int i = exchanged ? n - count : count;
        visit(
            from + Point{static_cast<int>((32768 + i * sx) >> 16), static_cast<int>((32768 + i * sy) >> 16)},
            count);
    }
}

// Makes random arguments and draw states, the same ones on every run.
class Dice {
public:
    int between(int low, int high) { return low + static_cast<int>(engine_() % (high - low + 1)); }
    bool one_in(int n) { return between(1, n) == 1; }
    // Mostly near the screen, and now and then anywhere that 16 bits reach.
    int coordinate() { return one_in(12) ? between(-32768, 32767) : between(-30, 158); }
    Point point() { return {coordinate(), coordinate()}; }

    void scramble(Machine& m, int address, int count) {
        for (int i = 0; i < count; ++i) m.memory[address + i] = static_cast<uint8_t>(engine_());
    }

    // Each part of the state is usually left alone, so that every fast path gets its turn.
    void upset_draw_state(Machine& m) {
        reset_draw_state(m);
        scramble(m, at::pen, 1);
        if (one_in(3)) set_camera(m, point() - Point{64, 64});
        if (one_in(3)) set_clip(m, Rect::spanning(point(), point()));
        if (one_in(12)) scramble(m, at::clip, 4);
        if (one_in(3))
            for (int i = between(1, 8); i > 0; --i)
                m.memory[at::draw_palette + between(0, 15)] = between(0, 40);
        if (one_in(3)) scramble(m, at::fill_pattern, 3);
        if (one_in(3)) scramble(m, at::secondary_palette, 16);
        if (one_in(5)) scramble(m, at::bitplanes, 1);
        for (const int page : {at::sheet_page, at::target_page})
            if (one_in(4)) m.memory[page] = 0x20 * between(0, 7);
    }

private:
    std::mt19937 engine_{1};
};

// Many times over, `trial(dice, real, model)` draws on two like machines, which must stay alike.
template <typename Trial>
void check_alike(int trials, Trial trial) {
    Dice dice;
    Machine start;
    dice.scramble(start, 0, memory_size);
    for (int number = 0; number < trials; ++number) {
        dice.upset_draw_state(start);
        Machine real = start, model = start;
        trial(dice, real, model);
        // Calls note where they ended, which the model does not.
        real.memory.reset_registers();
        model.memory.reset_registers();
        real.memory.set32(at::margin, model.memory.get32(at::margin));
        CAPTURE(number);
        REQUIRE((real.memory.bytes == model.memory.bytes));
    }
}

}  // namespace mote::plain
