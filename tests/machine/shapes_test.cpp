#include "runtime/machine/shapes.hpp"

#include <cmath>

#include "tests/machine/plain_drawing.hpp"

using namespace mote;

namespace {

Paint any_paint(plain::Dice& dice) {
    return static_cast<Paint>(dice.between(0, 2));
}

template <typename Test>
void paint_where(Machine& m, Test test) {
    for (int y = 0; y < screen_side; ++y)
        for (int x = 0; x < screen_side; ++x)
            if (test(Point{x, y} + camera_offset(m))) plain::shape_pixel(m, {x, y});
}

// Where an ellipse with these radii is, at `offset` along the second.
int ellipse(int radius, int other_radius, int offset) {
    const long double part = static_cast<long double>(offset) / other_radius;
    return static_cast<int>(std::lround(radius * std::sqrt(1 - part * part)));
}

void plain_oval(Machine& m, Rect box, Paint paint) {
    const int a = (box.width() - 1) / 2, b = (box.height() - 1) / 2;
    if (a == 0 || b == 0)
        return paint_where(m, [&](Point p) { return box.contains(p) != (paint == Paint::outside); });

    std::vector<int> u_of_row(b + 1), v_of_column(a + 1);
    for (int v = 0; v <= b; ++v) u_of_row[v] = ellipse(a, b, v);
    std::vector<int> outermost = u_of_row;
    for (int u = 0; u <= a; ++u) {
        const int v = v_of_column[u] = ellipse(b, a, u);
        outermost[v] = std::max(outermost[v], u);
    }
    paint_where(m, [&](Point p) {
        if (!box.contains(p)) return paint == Paint::outside;
        const int u = std::max(box.left + a - p.x, p.x - (box.right - 1 - a));
        const int v = std::max(box.top + b - p.y, p.y - (box.bottom - 1 - b));
        if (paint == Paint::outline) return u == u_of_row[v] || v == v_of_column[u];
        return (u <= outermost[v]) == (paint == Paint::inside);
    });
}

}  // namespace

TEST_CASE("cls fills past the clip rectangle, resets it and homes the cursor") {
    Machine m;
    set_clip(m, {1, 1, 2, 2});
    m.memory[at::cursor + 1] = 40;
    clear_screen(m, 0x23);
    check_picture(m, {"333", "333"});
    CHECK(clip_rect(m) == whole_screen);
    CHECK(m.memory[at::cursor + 1] == 0);
}

TEST_CASE("pget follows the camera, and off the screen gives a value that can be chosen") {
    Machine m;
    draw_pixel(m, {3, 2});
    set_camera(m, {10, -10});
    CHECK(screen_pixel(m, {13, -8}) == 6);
    m.memory[0x5f5b] = 99;
    CHECK(screen_pixel(m, {0, 0}) == 0);
    m.memory[at::features] = 0x10;
    CHECK(screen_pixel(m, {0, 0}) == 99);
}

TEST_CASE("the console's line falls short at a tie, where Bresenham's does not") {
    Machine m;
    draw_line(m, {0, 0}, {10, 3}, LineStyle::pico8);
    draw_line(m, {12, 0}, {22, 3}, LineStyle::bresenham);
    check_picture(m, {
                         "66..........66.........",
                         "..6666........666......",
                         "......666........6666..",
                         ".........66..........66",
                     });
}

TEST_CASE("a line can go on from the last one") {
    Machine m;
    forget_line_end(m);
    CHECK(continue_line(m, {0, 2}) == 0);
    CHECK(continue_line(m, {2, 0}) == 3);
    continue_line(m, {4, 0});
    check_picture(m, {"..666.", ".6....", "6....."});
}

TEST_CASE("a rectangle takes its corners in any order and stops at the clip") {
    Machine m;
    set_clip(m, {0, 0, 9, 4});
    CHECK(draw_rect(m, Rect::spanning({3, 3}, {0, 0}), Paint::outline) == 12);
    CHECK(draw_rect(m, Rect::spanning({32767, 32767}, {6, 1}), Paint::inside) == 9);
    check_picture(m, {
                         "6666......",
                         "6..6..666.",
                         "6..6..666.",
                         "6666..666.",
                         "..........",
                     });
}

TEST_CASE("a filled circle matches its outline") {
    Machine m;
    draw_circle(m, {4, 4}, Fixed::whole(4), Paint::outline);
    draw_circle(m, {14, 4}, Fixed::whole(4), Paint::inside);
    check_picture(m, {
                         "...666.......666...",
                         ".66...66...6666666.",
                         ".6.....6...6666666.",
                         "6.......6.666666666",
                         "6.......6.666666666",
                         "6.......6.666666666",
                         ".6.....6...6666666.",
                         ".66...66...6666666.",
                         "...666.......666...",
                     });
}

TEST_CASE("a circle of radius 0 is a pixel, and one of negative radius is nothing") {
    Machine m;
    CHECK(draw_circle(m, {9, 9}, Fixed::whole(0), Paint::outline) == 1);
    CHECK(draw_circle(m, {9, 9}, Fixed{-1}, Paint::inside) == 0);
    CHECK(draw_circle(m, {9, 9}, Fixed::whole(-32768), Paint::outside) == 128 * 128);
}

TEST_CASE("half a pixel of radius widens a circle only when that is switched on") {
    Machine m;
    draw_circle(m, {1, 1}, Fixed{0x1'8000}, Paint::inside);
    m.memory[at::features] = 0x02;
    draw_circle(m, {5, 1}, Fixed{0x1'8000}, Paint::inside);
    check_picture(m, {".6...66.", "666.6666", ".6..6666", ".....66."});
}

TEST_CASE("an oval of even width repeats its middle column") {
    Machine m;
    draw_oval(m, {0, 0, 12, 5}, Paint::outline);
    check_picture(m, {
                         "..66666666..",
                         ".6........6.",
                         "6..........6",
                         ".6........6.",
                         "..66666666..",
                     });
}

TEST_CASE("a rounded rectangle of radius 2 loses three pixels at each corner") {
    Machine m;
    draw_rounded_rect(m, {0, 0, 9, 8}, 2, Paint::outline);
    draw_rounded_rect(m, {10, 0, 19, 8}, 2, Paint::inside);
    draw_rounded_rect(m, {20, 0, 29, 3}, 99, Paint::inside);
    check_picture(m, {
                         "..66666.....66666....6666666.",
                         ".6.....6...6666666..666666666",
                         "6.......6.666666666..6666666.",
                         "6.......6.666666666..........",
                         "6.......6.666666666..........",
                         "6.......6.666666666..........",
                         ".6.....6...6666666...........",
                         "..66666.....66666............",
                     });
}

TEST_CASE("property: pixels and rectangles follow the plain rule") {
    plain::check_alike(300, [](plain::Dice& dice, Machine& real, Machine& model) {
        const Rect box = Rect::spanning(dice.point(), dice.point());
        const Rect within{box.left + 1, box.top + 1, box.right - 1, box.bottom - 1};
        const Point dot = dice.point();
        const Paint paint = any_paint(dice);
        draw_rect(real, box, paint);
        draw_pixel(real, dot);
        paint_where(model, [&](Point p) {
            if (p == dot) return true;
            if (paint == Paint::outline) return box.contains(p) && !within.contains(p);
            return box.contains(p) == (paint == Paint::inside);
        });
    });
}

TEST_CASE("property: the console's lines follow the plain rule") {
    plain::check_alike(1000, [](plain::Dice& dice, Machine& real, Machine& model) {
        const Point from = dice.point();
        const Point to = dice.one_in(8) ? Point{from.x, dice.coordinate()} : dice.point();
        draw_line(real, from, to);
        plain::for_line(from, to, [&](Point p, int) { plain::shape_pixel(model, p - camera_offset(model)); });
    });
}

TEST_CASE("property: Bresenham's line takes the nearest pixels, from either end") {
    plain::check_alike(600, [](plain::Dice& dice, Machine& real, Machine& model) {
        const Point from = dice.point(), to = dice.point();
        const bool backward = dice.one_in(2);
        draw_line(real, backward ? to : from, backward ? from : to, LineStyle::bresenham);
        const int n = std::max({std::abs(to.x - from.x), std::abs(to.y - from.y), 1});
        const auto nearest = [&](int distance, int i) {
            return static_cast<int>(std::floor(static_cast<double>(distance) * i / n + 0.5));
        };
        for (int i = 0; i <= n; ++i) {
            const Point p = from + Point{nearest(to.x - from.x, i), nearest(to.y - from.y, i)};
            plain::shape_pixel(model, p - camera_offset(model));
        }
    });
}

TEST_CASE("property: ovals follow the plain rule") {
    plain::check_alike(400, [](plain::Dice& dice, Machine& real, Machine& model) {
        const Point corner = dice.point();
        const Rect box = dice.one_in(3) ? Rect::sized(corner, dice.between(1, 20), dice.between(1, 20))
                                        : Rect::spanning(corner, dice.point());
        const Paint paint = any_paint(dice);
        draw_oval(real, box, paint);
        plain_oval(model, box, paint);
    });
}

TEST_CASE("property: the edge of a huge circle is exact where it crosses the screen") {
    plain::check_alike(60, [](plain::Dice& dice, Machine& real, Machine& model) {
        const int r = dice.between(100, 32000), across = dice.between(0, r);
        const Point centre{64 + (dice.one_in(2) ? across : -across), 64 - ellipse(r, r, across)};
        const Paint paint = any_paint(dice);
        draw_circle(real, centre, Fixed::whole(r), paint);
        plain_oval(model, Rect::spanning(centre - Point{r, r}, centre + Point{r, r}), paint);
    });
}

TEST_CASE("property: a rounded rectangle's outline lies on its fill, and its inverse covers the rest") {
    plain::Dice dice;
    for (int trial = 0; trial < 500; ++trial) {
        const Rect box = Rect::sized(dice.point(), dice.between(-2, 60), dice.between(-2, 60));
        const int radius = dice.between(-2, 30);
        Machine m;
        const int inside = draw_rounded_rect(m, box, radius, Paint::inside);
        const Machine filled = m;
        draw_rounded_rect(m, box, radius, Paint::outline);
        CAPTURE(trial);
        REQUIRE((m.memory.bytes == filled.memory.bytes));
        REQUIRE(inside + draw_rounded_rect(m, box, radius, Paint::outside) == whole_screen.area());
    }
}
