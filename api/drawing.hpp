// What the drawing builtins share: their costs in cycles, and how to read their arguments. Each Parameter
// reads one C++ parameter from `width` Lua arguments, which its comment lists.
#pragma once

#include "api/families.hpp"
#include "runtime/machine/sprites.hpp"

namespace mote {

namespace cycles {
constexpr int pixels_filled_per_cycle = 8;
constexpr int per_sprite_pixel = 2;

constexpr int of_map(int cells) {
    return std::max(cells * tile_side * tile_side * per_sprite_pixel, 2);
}
}  // namespace cycles

// A colour argument. If it is left out, the pen keeps its colour. nil and false mean black.
struct Colour : Given<Fixed> {};

template <>
struct Parameter<Colour> {
    static constexpr int width = 1;
    static Colour read(Call& call, int index) {
        refuse_text(call, index, "a colour is 0 to 15");
        return {Parameter<Given<Fixed>>::read(call, index)};
    }
};

inline void use_colour(Machine& m, const Colour& colour) {
    if (colour) set_pen(m, *colour);
}

// x, y
template <>
struct Parameter<Point> {
    static constexpr int width = 2;
    static Point read(Call& call, int index) { return {call[index].integer(), call[index + 1].integer()}; }
};

// x, y, w, h
template <>
struct Parameter<Rect> {
    static constexpr int width = 4;
    static Rect read(Call& call, int index) {
        return Rect::sized(Parameter<Point>::read(call, index), call[index + 2].integer(),
                           call[index + 3].integer());
    }
};

// flip_x, flip_y
template <>
struct Parameter<Flip> {
    static constexpr int width = 2;
    static Flip read(Call& call, int index) { return {call[index].truthy(), call[index + 1].truthy()}; }
};

// sx, sy, sw, sh, x, y, [w], [h]
struct Stretch {
    Rect source;
    Rect target;
};

template <>
struct Parameter<Stretch> {
    static constexpr int width = 8;
    static Stretch read(Call& call, int index) {
        const Rect source = Parameter<Rect>::read(call, index);
        const auto size = [&](int i, int usual) { return call[i].is_nil() ? usual : call[i].integer(); };
        return {source, Rect::sized(Parameter<Point>::read(call, index + 4), size(index + 6, source.width()),
                                    size(index + 7, source.height()))};
    }
};

// x0, y0, x1, y1, mx, my, [mdx], [mdy]
template <>
struct Parameter<TexturedLine> {
    static constexpr int width = 8;
    static TexturedLine read(Call& call, int index) {
        const Machine& m = Parameter<Machine&>::read(call, index);
        return {.from = Parameter<Point>::read(call, index),
                .to = Parameter<Point>::read(call, index + 2),
                .x = call[index + 4].number(),
                .y = call[index + 5].number(),
                .dx = Parameter<Given<Fixed>>::read(call, index + 6).value_or(one_texture_pixel(m)),
                .dy = call[index + 7].number()};
    }
};

// The PICO-8 forms of these calls, which take numbers. The Mote forms also take an asset's name, and fall
// back on these.
namespace numbered {
void spr(Call& call, Machine& m, int sprite, Point corner, Value width, Value height, Flip flip);
void sspr(Call& call, Machine& m, Stretch stretch, Flip flip);
int sget(Call& call, Machine& m, Point p);
void sset(Machine& m, Point p, Colour colour);
Value fget(Call& call, Machine& m, int sprite, Given<int> flag);
void map(Call& call, Machine& m, Point cell, Point corner, std::optional<int> width,
         std::optional<int> height, int layers);
int mget(Call& call, Machine& m, Point cell);
void mset(Call& call, Machine& m, Point cell, int sprite);
void tline(Call& call, Machine& m, TexturedLine line, int layers);
}  // namespace numbered

}  // namespace mote
