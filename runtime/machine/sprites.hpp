// Draws sprites, maps and textured lines, from memory or from a Mote cart's named assets. Positions are as a
// cart gives them: whole numbers of 16 bits, before the camera. Drawing returns the number of pixels covered
// after clipping, transparent ones too, from which the cart is charged.
#pragma once

#include <cstdint>
#include <span>

#include "runtime/machine/assets.hpp"
#include "runtime/machine/canvas.hpp"
#include "runtime/machine/map.hpp"
#include "runtime/machine/painted_frames.hpp"

namespace mote {

constexpr int sprite_count = 256;

constexpr bool is_sprite(int number) {
    return number >= 0 && number < sprite_count;
}
constexpr Point sprite_corner(int sprite) {
    return {sprite % 16 * tile_side, sprite / 16 * tile_side};
}

inline int sheet_pixel(const Machine& m, Point p) {
    if (!whole_screen.contains(p)) return out_of_range_value(m, Lookup::sheet);
    return pixel_at(&m.memory[m.memory.sheet_start()], p);
}
void set_sheet_pixel(Machine& m, Point p, int colour);

inline int sprite_flags(const Machine& m, int sprite) {
    return is_sprite(sprite) ? m.memory[at::flags + sprite] : 0;
}
inline void set_sprite_flags(Machine& m, int sprite, int flags) {
    if (is_sprite(sprite)) m.memory[at::flags + sprite] = static_cast<uint8_t>(flags);
}

// Gives Bitmap::transparent for a place outside the bitmap.
inline int bitmap_pixel(const Bitmap& bitmap, Point p) {
    const bool inside = Rect{0, 0, bitmap.width, bitmap.height}.contains(p);
    return inside ? bitmap.pixels[p.y * bitmap.width + p.x] : Bitmap::transparent;
}

// The frame that an animated sprite shows after this many updates.
inline const Bitmap& current_frame(const Sprite& sprite, uint64_t updates) {
    return sprite.frames[frame_after(sprite, updates)];
}

struct Flip {
    bool x = false;
    bool y = false;
};

// Draws a part of the sheet that starts at the sprite's corner, and is the size of `target`.
int draw_sprite(Machine& m, int sprite, Rect target, Flip flip = {});
int draw_sprite(Machine& m, const Bitmap& bitmap, Point corner, Flip flip = {});

// A target of negative width or height lies on the other side of its corner, and is mirrored.
int draw_stretched(Machine& m, Rect source, Rect target, Flip flip = {});
int draw_stretched(Machine& m, const Bitmap& bitmap, Rect source, Rect target, Flip flip = {});

// How a sprite is turned and scaled. The pivot stays where it would be without either.
struct Turn {
    Fixed angle;  // In turns, anticlockwise.
    Fixed scale_x = Fixed::whole(1);
    Fixed scale_y = Fixed::whole(1);
    Fixed pivot_x{}, pivot_y{};  // From the sprite's corner.
};

int draw_turned(Machine& m, const Bitmap& bitmap, Point corner, const Turn& turn, Flip flip = {});

// A named map, with what it takes to show its cells. Each shows the top-left 8x8 of its sprite.
struct NamedMap {
    const TileMap& tiles;
    std::span<const Sprite> sprites;
    uint64_t updates = 0;
    const PaintedFrames* painted = nullptr;
};

// These return how many cells they drew. With `layers`, only sprites with one of those flags are drawn.
int draw_map(Machine& m, Rect cells, Point corner, int layers = 0);
int draw_map(Machine& m, const NamedMap& map, Point corner);

// A line that takes its colours from a texture, starting at (x, y) and moving by (dx, dy) for each pixel.
struct TexturedLine {
    Point from;
    Point to;
    Fixed x, y, dx, dy;
};

void set_tline_bits(Machine& m, int bits);
inline Fixed one_texture_pixel(const Machine& m) {
    return Fixed::bits(1U << m.tline_bits);
}

int draw_textured_line(Machine& m, const TexturedLine& line, int layers = 0);
int draw_textured_line(Machine& m, const NamedMap& map, const TexturedLine& line);
int draw_textured_line(Machine& m, const Bitmap& bitmap, const TexturedLine& line);

}  // namespace mote
