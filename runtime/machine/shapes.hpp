// Draws pixels, lines, boxes and round shapes with the pen. Positions are as a cart gives them: whole numbers
// of 16 bits, before the camera. A function that returns an int gives the number of pixels that it covered
// after clipping, from which the cart is charged.
#pragma once

#include <cstdint>

#include "runtime/machine/brush.hpp"
#include "runtime/machine/line_walk.hpp"

namespace mote {

// Also resets the clip rectangle and the text cursor.
void clear_screen(Machine& m, int colour);

inline int screen_pixel(const Machine& m, Point p) {
    p = p - camera_offset(m);
    if (!whole_screen.contains(p)) return out_of_range_value(m, Lookup::screen);
    return pixel_at(&m.memory[m.memory.target_start()], p);
}

// The slow path of draw_pixel. `p` is on the screen, and inside the clip rectangle.
void draw_patterned_pixel(Machine& m, Point p);

inline void draw_pixel(Machine& m, Point p) {
    const Canvas canvas(m);
    p = p - canvas.camera;
    if (!canvas.clip.contains(p)) return;
    if (m.memory.get16(at::fill_pattern) != 0 || m.memory[at::fill_flags] != 0)
        return draw_patterned_pixel(m, p);
    canvas.put(p, m.memory[at::draw_palette + (m.memory[at::pen] & 0x0f)]);
}

int draw_line(Machine& m, Point from, Point to, LineStyle style = LineStyle::pico8);
// Goes on from the end of the last line, or only notes the point if there is none.
int continue_line(Machine& m, Point to, LineStyle style = LineStyle::pico8);
inline Point line_end(const Machine& m) {
    return {m.memory.get16(at::line_end), m.memory.get16(at::line_end + 2)};
}
void forget_line_end(Machine& m);

enum class Paint : uint8_t {
    outline,
    inside,
    outside,  // Everything that `inside` would not paint.
};

int draw_rect(Machine& m, Rect box, Paint paint);
int draw_oval(Machine& m, Rect box, Paint paint);
int draw_circle(Machine& m, Point centre, Fixed radius, Paint paint);
int draw_rounded_rect(Machine& m, Rect box, int radius, Paint paint);

}  // namespace mote
