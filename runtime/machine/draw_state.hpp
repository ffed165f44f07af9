// The registers that steer drawing: pen, camera, clip rectangle, palettes and fill pattern.
#pragma once

#include <cstdint>

#include "runtime/machine/fixed.hpp"
#include "runtime/machine/geometry.hpp"
#include "runtime/machine/machine.hpp"

namespace mote {

constexpr Rect whole_screen{0, 0, screen_side, screen_side};

// Gives the registers their defaults, and also tline's precision, which has no address.
void reset_draw_state(Machine& m);

inline Point camera_offset(const Machine& m) {
    return {m.memory.get16(at::camera), m.memory.get16(at::camera + 2)};
}
void set_camera(Machine& m, Point offset);

// The clip rectangle never reaches past the screen, whatever has been poked.
inline Rect clip_rect(const Machine& m) {
    const uint8_t* edges = &m.memory[at::clip];
    return Rect{edges[0], edges[1], edges[2], edges[3]} & whole_screen;
}
void set_clip(Machine& m, Rect area);

enum class Palette : uint8_t { draw, display, secondary };

// Returns the colour that the entry had. The draw palette keeps its transparency.
int set_palette_entry(Machine& m, Palette which, int index, int colour);
void reset_palette(Machine& m, Palette which);

// Any high bit of a draw palette entry hides that colour in sprites.
constexpr bool is_transparent(uint8_t entry) {
    return entry > 0x0f;
}
// Returns whether the colour was transparent.
bool set_transparent(Machine& m, int colour, bool transparent);
// Sets all sixteen colours at once, with colour 0 in the top bit. Returns the old set.
uint16_t set_transparent_colours(Machine& m, uint16_t colours);

// The bits of at::fill_flags.
namespace fill_flag {
constexpr int transparent = 0x1;       // Pixels under the pattern's 1 bits are left alone.
constexpr int sprites = 0x2;           // Sprites are patterned, through the secondary palette.
constexpr int secondary_shapes = 0x4;  // Shapes go through the secondary palette too.
}  // namespace fill_flag

// A pattern is one number, as for fillp: the 4x4 tile in the whole part, and the flags in the fraction.
Fixed fill_pattern(const Machine& m);
void set_fill_pattern(Machine& m, Fixed pattern);

// Takes a call's colour argument: it becomes the pen, and may bring a fill pattern with it.
inline void set_pen(Machine& m, Fixed colour) {
    m.memory[at::pen] = static_cast<uint8_t>(colour.floor());
    if ((m.memory[at::colour_flags] & 0x1) != 0 && (colour.floor() & 0x1000) != 0) {
        m.memory.set16(at::fill_pattern, colour.fraction());
        m.memory[at::fill_flags] = colour.floor() >> 8 & 0x7;
    }
}

// Whether a colour argument asks a filled shape to paint everything outside itself.
inline bool inverts_fill(const Machine& m, Fixed colour) {
    return (m.memory[at::colour_flags] & 0x2) != 0 && (colour.floor() & 0x1800) == 0x1800;
}

// What sget, mget and pget give for a place that does not exist.
enum class Lookup : uint8_t { sheet, map, screen };
inline uint8_t out_of_range_value(const Machine& m, Lookup lookup) {
    return m.memory.has(Feature::custom_out_of_range) ? m.memory[at::print_sizes + static_cast<int>(lookup)]
                                                      : 0;
}

}  // namespace mote
