#include "runtime/machine/draw_state.hpp"

#include <algorithm>
#include <utility>

namespace mote {
namespace {

// fillp's three fraction bits are stored in the opposite order.
int reversed_flags(int flags) {
    return (flags & 1) << 2 | (flags & 2) | (flags & 4) >> 2;
}

constexpr int flags_shift = 13;

}  // namespace

void reset_draw_state(Machine& m) {
    m.memory.reset_registers();
    m.tline_bits = Machine::usual_tline_bits;
}

void set_camera(Machine& m, Point offset) {
    m.memory.set16(at::camera, offset.x);
    m.memory.set16(at::camera + 2, offset.y);
}

void set_clip(Machine& m, Rect area) {
    int address = at::clip;
    for (const int edge : {area.left, area.top, area.right, area.bottom})
        m.memory[address++] = std::clamp(edge, 0, screen_side);
}

int set_palette_entry(Machine& m, Palette which, int index, int colour) {
    index &= 0x0f;
    if (which == Palette::draw) {
        uint8_t& entry = m.memory[at::draw_palette + index];
        return std::exchange(entry, (entry & 0xf0) | (colour & 0x0f)) & 0x0f;
    }
    const int start = which == Palette::display ? at::display_palette : at::secondary_palette;
    return std::exchange(m.memory[start + index], static_cast<uint8_t>(colour));
}

void reset_palette(Machine& m, Palette which) {
    switch (which) {
        case Palette::draw: return m.memory.reset_draw_palette();
        case Palette::display: return m.memory.reset_display_palette();
        case Palette::secondary: return m.memory.reset_secondary_palette();
    }
}

bool set_transparent(Machine& m, int colour, bool transparent) {
    uint8_t& entry = m.memory[at::draw_palette + (colour & 0x0f)];
    return is_transparent(std::exchange(entry, (entry & 0x0f) | (transparent ? 0x10 : 0)));
}

uint16_t set_transparent_colours(Machine& m, uint16_t colours) {
    uint16_t old = 0;
    for (int colour = 0; colour < 16; ++colour) {
        const int bit = 0x8000 >> colour;
        if (set_transparent(m, colour, (colours & bit) != 0)) old |= bit;
    }
    return old;
}

Fixed fill_pattern(const Machine& m) {
    return Fixed::whole(m.memory.get16(at::fill_pattern)) +
           Fixed::bits(reversed_flags(m.memory[at::fill_flags]) << flags_shift);
}

void set_fill_pattern(Machine& m, Fixed pattern) {
    m.memory.set16(at::fill_pattern, pattern.floor());
    m.memory[at::fill_flags] = reversed_flags(pattern.fraction() >> flags_shift);
}

}  // namespace mote
