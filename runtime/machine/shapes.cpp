#include "runtime/machine/shapes.hpp"

#include <cstring>

namespace mote {
namespace {

void set_line_end(Machine& m, Point end) {
    m.memory.set16(at::line_end, end.x);
    m.memory.set16(at::line_end + 2, end.y);
    m.memory[at::no_line_end] = 0;
}

// Fills what lies in `outer` but not in `hole`.
int fill_around(const Brush& brush, Rect outer, Rect hole) {
    if (hole.empty()) return brush.fill(outer);
    return brush.fill({outer.left, outer.top, outer.right, hole.top}) +
           brush.fill({outer.left, hole.top, hole.left, hole.bottom}) +
           brush.fill({hole.right, hole.top, outer.right, hole.bottom}) +
           brush.fill({outer.left, hole.bottom, outer.right, outer.bottom});
}

}  // namespace

void clear_screen(Machine& m, int colour) {
    std::memset(&m.memory[m.memory.target_start()], (colour & 0x0f) * 0x11, screen_bytes);
    set_clip(m, whole_screen);
    m.memory[at::margin] = 0;
    m.memory.set16(at::cursor, 0);
}

void draw_patterned_pixel(Machine& m, Point p) {
    Brush(m).plot(p);
}

int draw_line(Machine& m, Point from, Point to, LineStyle style) {
    set_line_end(m, to);
    const Brush brush(m);
    from = from - brush.canvas.camera;
    to = to - brush.canvas.camera;
    if (from.x == to.x || from.y == to.y) return brush.fill(Rect::spanning(from, to));

    LineWalk walk(from, to, brush.canvas.clip, style);
    const int drawn = walk.remaining();
    for (; !walk.done(); walk.advance()) brush.plot(walk.position());
    return drawn;
}

int continue_line(Machine& m, Point to, LineStyle style) {
    if (m.memory[at::no_line_end] != 0) {
        set_line_end(m, to);
        return 0;
    }
    return draw_line(m, line_end(m), to, style);
}

void forget_line_end(Machine& m) {
    m.memory[at::no_line_end] = 1;
}

int draw_rect(Machine& m, Rect box, Paint paint) {
    const Brush brush(m);
    box = box - brush.canvas.camera;
    if (paint == Paint::inside) return brush.fill(box);
    if (paint == Paint::outside) return fill_around(brush, whole_screen, box);
    return fill_around(brush, box, {box.left + 1, box.top + 1, box.right - 1, box.bottom - 1});
}

}  // namespace mote
