// The sprite sheet, its flags and the map.
#include "api/drawing.hpp"

namespace mote {
namespace {

int bit_of(int flag) {
    return flag >= 0 && flag < 8 ? 1 << flag : 0;
}

}  // namespace

namespace numbered {

void spr(Call& call, Machine& m, int sprite, Point corner, Value width, Value height, Flip flip) {
    if (width.is_table()) refuse_unless_pico8(call, 3, "only a named sprite takes options");
    const auto pixels = [](Value tiles) {
        return tiles.is_nil() ? tile_side : tiles.number().raw / (FIX_ONE / tile_side);
    };
    const Rect target = Rect::sized(corner, pixels(width), pixels(height));
    call.charge(cycles::per_sprite_pixel * draw_sprite(m, sprite, target, flip));
}

void sspr(Call& call, Machine& m, Stretch stretch, Flip flip) {
    call.charge(cycles::per_sprite_pixel * draw_stretched(m, stretch.source, stretch.target, flip));
}

int sget(Call& call, Machine& m, Point p) {
    refuse_text(call, 2, "the sprite's name comes first");
    return sheet_pixel(m, p);
}

void map(Call& call, Machine& m, Point cell, Point corner, std::optional<int> width,
         std::optional<int> height, int layers) {
    refuse_text(call, 6, "only a named sprite has tags");
    const MapLayout whole(m);
    const Rect cells = Rect::sized(cell, width.value_or(whole.width()), height.value_or(whole.height()));
    call.charge(cycles::of_map(draw_map(m, cells, corner, layers)));
}

int mget(Call& call, Machine& m, Point cell) {
    refuse_text(call, 2, "the map's name comes first");
    return map_cell(m, cell);
}

void mset(Call& call, Machine& m, Point cell, int sprite) {
    refuse_text(call, 2, "a named sprite goes in a named map, as in mset(\"room\", x, y, name)");
    set_map_cell(m, cell, sprite);
}

void tline(Call& call, Machine& m, TexturedLine line, int layers) {
    if (call.count() == 1) return set_tline_bits(m, call[0].integer());
    call.charge(cycles::per_sprite_pixel * draw_textured_line(m, line, layers));
}

void sset(Machine& m, Point p, Colour colour) {
    set_sheet_pixel(m, p, colour ? colour->floor() : m.memory[at::pen]);
}

Value fget(Call& call, Machine& m, int sprite, Given<int> flag) {
    refuse_text(call, 1, "only a named sprite has tags");
    const int flags = sprite_flags(m, sprite);
    return flag ? Value((flags & bit_of(*flag)) != 0) : Value(flags);
}

}  // namespace numbered

namespace {

void mapdraw(Call& call) {
    refuse_text(call, 0, "map draws a named map");
    static_cast<void>(binding::invoke<numbered::map>(call, numbered::map));
}

void fset(Call& call, Machine& m, int sprite, int flag_or_all, Given<bool> on) {
    constexpr std::string_view advice =
        "a named sprite has tags in place of flags, which are set in the cart's file";
    require_number(call, 0, advice);
    refuse_text(call, 1, advice);
    if (!on) return set_sprite_flags(m, sprite, flag_or_all);
    const int old = sprite_flags(m, sprite);
    set_sprite_flags(m, sprite, *on ? old | bit_of(flag_or_all) : old & ~bit_of(flag_or_all));
}

constexpr std::string_view map_signature = "[column, row], [x, y], [w, h], [layers]";

constexpr Builtin sprites[] = {
    {.name = "spr",
     .signature = "n, x, y, [w, h], [flip_x], [flip_y]",
     .doc = "Draw sprite n, or a block of w by h sprites that starts there.",
     .call = from_lua<numbered::spr>},
    {.name = "sspr",
     .signature = "sx, sy, sw, sh, x, y, [w, h], [flip_x], [flip_y]",
     .doc = "Stretch a box of the sprite sheet over a box of the screen.",
     .call = from_lua<numbered::sspr>},
    {.name = "sget",
     .signature = "x, y",
     .doc = "The colour of a pixel of the sprite sheet.",
     .call = from_lua<numbered::sget>},
    {.name = "sset",
     .signature = "x, y, [col]",
     .doc = "Change a pixel of the sprite sheet.",
     .call = from_lua<numbered::sset>},
    {.name = "fget",
     .signature = "n, [flag]",
     .doc = "Whether sprite n has a flag, 0 to 7; or all its flags as bits.",
     .call = from_lua<numbered::fget>},
    {.name = "fset",
     .signature = "n, [flag], value",
     .doc = "Turn one flag of sprite n on or off, or set them all as bits.",
     .call = from_lua<fset>},
    {.name = "map",
     .signature = map_signature,
     .doc = "Draw w by h cells of the map at x, y. With layers, only sprites that have one of those flags.",
     .call = from_lua<numbered::map>},
    {.name = "mapdraw", .signature = map_signature, .doc = "An old name for map.", .call = from_lua<mapdraw>},
    {.name = "mget",
     .signature = "column, row",
     .doc = "The sprite in a cell of the map.",
     .call = from_lua<numbered::mget>},
    {.name = "mset",
     .signature = "column, row, n",
     .doc = "Put sprite n in a cell of the map.",
     .call = from_lua<numbered::mset>},
    {.name = "tline",
     .signature = "x0, y0, x1, y1, mx, my, [mdx, mdy], [layers]",
     .doc = "Draw a line coloured from the map, starting at mx, my and moving by mdx, mdy, in cells. "
            "After tline(16) they are in pixels.",
     .call = from_lua<numbered::tline>},
};

constexpr std::string_view sprite_notes = R"(
Sprites and maps with numbers are PICO-8's. The sheet is 128 by 128 pixels, and holds sprites 0 to 255 of 8 by 8,
16 to a row. Black is transparent in them unless `palt` says otherwise. The map is 128 by 32 cells, or 64 rows
with the lower half of the sheet, and a cell of sprite 0 is empty.
)";

}  // namespace

Family sprites_family() {
    return {.title = "Sprites and maps", .builtins = sprites, .notes = sprite_notes};
}

}  // namespace mote
