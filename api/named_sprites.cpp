// What Mote carts add for their named sprites and maps.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "api/drawing.hpp"
#include "api/naming.hpp"

namespace mote {
namespace {

// Names.

[[noreturn]] void refuse_name(const Call& call, std::string_view kind, std::string_view name,
                              const std::vector<std::string>& known) {
    name = name.substr(0, 64);
    refuse_unknown(call, fmt::format("no {} is named '{}'{}", kind, name, did_you_mean(name, known)),
                   known.size());
}

const std::vector<Sprite>& sprites_of(const ConsoleState& state) {
    return state.running.cart->assets.sprites;
}

const Sprite& sprite_named(const Call& call, const ConsoleState& state, std::string_view name) {
    if (const Sprite* sprite = look_up(call, sprites_of(state), name)) return *sprite;
    refuse_name(call, "sprite", name, names_of(sprites_of(state)));
}

TileMap& map_named(const Call& call, ConsoleState& state, std::string_view name) {
    if (TileMap* map = look_up(call, state.running.maps, name)) return *map;
    refuse_name(call, "map", name, names_of(state.running.maps));
}

// The map that a call's first argument names.
TileMap& map_argument(const Call& call, ConsoleState& state) {
    return map_named(call, state, call.expect(0, Type::string).string());
}

// Flipbooks. One from anim is a table that the cart may read and change.

uint64_t updates_done(const ConsoleState& state) {
    return std::max(state.loop.updates - 1, 0);
}

struct Anim {
    const Sprite& sprite;
    int frame;  // From 0.
};

Anim anim_argument(const Call& call, const ConsoleState& state) {
    const Table table(call.expect(0, Type::table));
    const Value name = call.field(table, "name");
    if (!name.is_string()) call.refuse(0, "anim expected, got another table");
    const Sprite& sprite = sprite_named(call, state, name.string());
    const int count = static_cast<int>(sprite.frames.size());
    return {sprite, ((call.field(table, "frame").integer() - 1) % count + count) % count};
}

void reset(Call& call, Table anim) {
    call.set_field(anim, "frame", 1);
    call.set_field(anim, "age", 0);
}

void step(Call& call, ConsoleState& state, Table table) {
    const Anim anim = anim_argument(call, state);
    const int age = call.field(table, "age").integer() + 1;
    const bool moves_on = age >= anim.sprite.ticks;
    const int count = static_cast<int>(anim.sprite.frames.size());
    call.set_field(table, "age", moves_on ? 0 : age);
    if (moves_on) call.set_field(table, "frame", (anim.frame + 1) % count + 1);
}

constexpr Builtin anim_step = {.name = "step of anim", .call = from_lua<step>, .state = ""};
constexpr Builtin anim_reset = {.name = "reset of anim", .call = from_lua<reset>, .state = ""};

Table anim_metatable(const Call& call) {
    if (const Value known = call.field(call.registry(), "anim"); known.is_table()) return Table(known);
    const Table methods = call.table();
    call.set_field(methods, "__index", methods);
    call.set_field(methods, "step", call.closure(anim_step));
    call.set_field(methods, "reset", call.closure(anim_reset));
    call.set_field(call.registry(), "anim", methods);
    return methods;
}

Table anim(Call& call, ConsoleState& state, Value name) {
    sprite_named(call, state, call.expect(0, Type::string).string());
    const Table table = call.table();
    call.set_field(table, "name", name);
    reset(call, table);
    table.set_metatable(anim_metatable(call));
    return table;
}

// What a call's first argument shows now: it is a sprite's name or an anim.
const Bitmap& bitmap_argument(const Call& call, const ConsoleState& state) {
    if (call[0].is_string())
        return current_frame(sprite_named(call, state, call[0].string()), updates_done(state));
    const Anim anim = anim_argument(call, state);
    return anim.sprite.frames[anim.frame];
}

// Drawing. Each of these has the name as its first argument.

void spr(Call& call, ConsoleState& state, Value, Point corner, Flip flip) {
    call.charge(cycles::per_sprite_pixel *
                draw_sprite(state.machine, bitmap_argument(call, state), corner, flip));
}

void sspr(Call& call, ConsoleState& state, Value, Stretch stretch, Flip flip) {
    const Bitmap& bitmap = bitmap_argument(call, state);
    call.charge(cycles::per_sprite_pixel *
                draw_stretched(state.machine, bitmap, stretch.source, stretch.target, flip));
}

Value sget(Call& call, ConsoleState& state, Value, Point p) {
    const int colour = bitmap_pixel(bitmap_argument(call, state), p);
    return colour == Bitmap::transparent ? Value() : Value(colour);
}

NamedMap as_shown(const ConsoleState& state, const TileMap& tiles) {
    return {tiles, sprites_of(state), updates_done(state)};
}

void map(Call& call, ConsoleState& state, Value, Point corner) {
    call.charge(cycles::of_map(draw_map(state.machine, as_shown(state, map_argument(call, state)), corner)));
}

void tline(Call& call, ConsoleState& state, Value name, TexturedLine line) {
    const TileMap* tiles = name.is_string() ? look_up(call, state.running.maps, name.string()) : nullptr;
    if (name.is_string() && tiles == nullptr && look_up(call, sprites_of(state), name.string()) == nullptr) {
        std::vector<std::string> known = names_of(state.running.maps);
        for (const Sprite& sprite : sprites_of(state)) known.push_back(sprite.name);
        refuse_name(call, "map or sprite", name.string(), known);
    }
    const int pixels = tiles != nullptr
                           ? draw_textured_line(state.machine, as_shown(state, *tiles), line)
                           : draw_textured_line(state.machine, bitmap_argument(call, state), line);
    call.charge(cycles::per_sprite_pixel * pixels);
}

// Sizes.

std::pair<int, int> sprsize(Call& call, ConsoleState& state) {
    if (!call[0].is_table()) call.expect(0, Type::string);
    const Bitmap& bitmap = bitmap_argument(call, state);
    return {bitmap.width, bitmap.height};
}

std::pair<int, int> mapsize(Call& call, ConsoleState& state) {
    const TileMap& tiles = map_argument(call, state);
    return {tiles.width, tiles.height};
}

// Cells.

Value mget(Call& call, ConsoleState& state, Value, Point cell) {
    const int sprite = map_cell(map_argument(call, state), cell);
    return sprite == TileMap::empty ? Value() : call.string(sprites_of(state)[sprite].name);
}

void mset(Call& call, ConsoleState& state, Value, Point cell, Value name) {
    TileMap& tiles = map_argument(call, state);
    const Sprite* sprite =
        name.is_nil() ? nullptr : &sprite_named(call, state, call.expect(3, Type::string).string());
    set_map_cell(tiles, cell,
                 sprite == nullptr ? TileMap::empty : static_cast<int>(sprite - sprites_of(state).data()));
}

void mapreset(Call& call, ConsoleState& state) {
    TileMap& tiles = map_argument(call, state);
    tiles = *look_up(call, state.running.cart->assets.maps, tiles.name);
    call.charge(static_cast<int>(tiles.cells.size()));
}

// Collisions.

// One axis of a box, in raw numbers that are wide enough for its far edge not to wrap round.
struct Extent {
    int64_t from;
    int64_t to;

    Extent(Fixed start, Fixed length) : from(start.raw), to(from + length.raw) {}

    bool meets(Extent other) const { return std::max(from, other.from) < std::min(to, other.to); }
    // The cells that it touches, the end being exclusive.
    int first_cell() const { return static_cast<int>(from >> cell_bits); }
    int end_cell() const { return to > from ? static_cast<int>((to - 1) >> cell_bits) + 1 : first_cell(); }

    static constexpr int cell_bits = 16 + 3;
};

bool overlap(Fixed x1, Fixed y1, Fixed w1, Fixed h1, Fixed x2, Fixed y2, Fixed w2, Fixed h2) {
    return Extent(x1, w1).meets({x2, w2}) && Extent(y1, h1).meets({y2, h2});
}

// A distance too great for a number comes out as the greatest there is.
Fixed dist(Call& call, Fixed x1, Fixed y1, Fixed x2, Fixed y2) {
    call.charge(32);
    const auto square = [](int64_t gap) {
        gap = std::min<int64_t>(std::abs(gap), INT32_MAX);
        return gap * gap;
    };
    const int64_t sum = square(int64_t{x2.raw} - x1.raw) + square(int64_t{y2.raw} - y1.raw);
    return {static_cast<int32_t>(std::min<double>(std::sqrt(static_cast<double>(sum)), INT32_MAX))};
}

// Searching a map.

bool answers_to(const Sprite& sprite, std::string_view what) {
    return sprite.name == what || std::ranges::find(sprite.tags, what) != sprite.tags.end();
}

void require_name_or_tag(const Call& call, const std::vector<Sprite>& sprites, std::string_view what) {
    int names = 0;
    const bool is_known = std::ranges::any_of(sprites, [&](const Sprite& sprite) {
        names += 1 + static_cast<int>(sprite.tags.size());
        return answers_to(sprite, what);
    });
    call.charge(names / names_per_cycle);
    if (is_known) return;
    std::vector<std::string> known = names_of(sprites);
    for (const Sprite& sprite : sprites) known.insert(known.end(), sprite.tags.begin(), sprite.tags.end());
    refuse_name(call, "sprite or tag", what, known);
}

Results maphit(Call& call, ConsoleState& state, Value, Fixed x, Fixed y, Fixed w, Fixed h) {
    const TileMap& tiles = map_argument(call, state);
    const std::string_view what = call.expect(5, Type::string).string();
    require_name_or_tag(call, sprites_of(state), what);

    const Extent across(x, w), down(y, h);
    const Rect cells = Rect{across.first_cell(), down.first_cell(), across.end_cell(), down.end_cell()} &
                       Rect{0, 0, tiles.width, tiles.height};
    for (int row = cells.top; row < cells.bottom && !cells.empty(); ++row) {
        call.charge(2 * cells.width());
        for (int column = cells.left; column < cells.right; ++column) {
            const int sprite = map_cell(tiles, {column, row});
            if (sprite != TileMap::empty && answers_to(sprites_of(state)[sprite], what))
                return call.results(column, row);
        }
    }
    return call.results(Value());
}

// Its state is the map's name, what to look for, and the raw index of the next cell.
// The map is looked up each time, since a reload may have changed it.
Results next_cell(Call& call, ConsoleState& state) {
    const std::span<Value> kept = call.upvalues();
    const TileMap& tiles = map_named(call, state, kept[0].string());
    for (int index = kept[2].number().raw; index < std::ssize(tiles.cells); ++index) {
        call.charge(2);
        kept[2] = Fixed{index + 1};
        if (tiles.cells[index] == TileMap::empty) continue;
        const Sprite& sprite = sprites_of(state)[tiles.cells[index]];
        if (kept[1].is_nil() || answers_to(sprite, kept[1].string()))
            return call.results(index % tiles.width, index / tiles.width, sprite.name);
    }
    return call.results(Value());
}

constexpr Builtin cell_iterator = {
    .name = "iterator of mapcells", .call = from_lua<next_cell>, .state = "soi"};
constexpr const Builtin* made_functions[] = {&anim_step, &anim_reset, &cell_iterator};

Value mapcells(Call& call, ConsoleState& state, Value name, Value what) {
    map_argument(call, state);
    if (!what.is_nil()) require_name_or_tag(call, sprites_of(state), call.expect(1, Type::string).string());
    return call.closure(cell_iterator, {name, what, Fixed{}});
}

// No name starts with a digit, so a string that spells a number keeps the meaning it has in PICO-8.
template <auto by_name, auto by_number>
Results either(Call& call, Value first) {
    const bool is_named = first.is_table() || (first.is_string() && !first.to_number());
    return is_named ? binding::invoke<by_name>(call, by_name) : binding::invoke<by_number>(call, by_number);
}

constexpr Builtin named_sprites[] = {
    {.name = "spr",
     .signature = "name, x, y, [flip_x], [flip_y]",
     .doc = "Draw a named sprite or an anim. A sprite with ticks loops by itself.",
     .call = from_lua<either<spr, numbered::spr>>},
    {.name = "sspr",
     .signature = "name, sx, sy, sw, sh, x, y, [w, h], [flip_x], [flip_y]",
     .doc = "Stretch a box of a named sprite or an anim over a box of the screen.",
     .call = from_lua<either<sspr, numbered::sspr>>},
    {.name = "sget",
     .signature = "name, x, y",
     .doc = "The colour of a pixel of a named sprite or an anim, or nil where it is transparent.",
     .call = from_lua<either<sget, numbered::sget>>},
    {.name = "sprsize",
     .signature = "name",
     .doc = "The width and height of a named sprite or an anim, in pixels.",
     .call = from_lua<sprsize>},
    {.name = "anim",
     .signature = "name",
     .doc = "A flipbook under the cart's control: :step() counts one update, :reset() goes back to the "
            "start. Set .frame, which counts from 1, to choose a frame, and .name to switch sprite.",
     .call = from_lua<anim>},
    {.name = "map",
     .signature = "name, [x, y]",
     .doc = "Draw a named map with its corner at x, y.",
     .call = from_lua<either<map, numbered::map>>},
    {.name = "mget",
     .signature = "name, column, row",
     .doc = "The name of the sprite in a cell of a named map, or nil. Cells count from 0.",
     .call = from_lua<either<mget, numbered::mget>>},
    {.name = "mset",
     .signature = "name, column, row, [sprite]",
     .doc = "Put a named sprite in a cell of a named map, or empty the cell.",
     .call = from_lua<either<mset, numbered::mset>>},
    {.name = "mapsize",
     .signature = "name",
     .doc = "How many columns and rows a named map has.",
     .call = from_lua<mapsize>},
    {.name = "mapcells",
     .signature = "name, [what]",
     .doc =
         "For a for loop: the column, row and sprite of each cell that is not empty, row by row; or only of "
         "those whose sprite has the name or tag `what`.",
     .call = from_lua<mapcells>},
    {.name = "mapreset",
     .signature = "name",
     .doc = "Put a named map back as the cart has it, undoing every mset.",
     .call = from_lua<mapreset>},
    {.name = "tline",
     .signature = "name, x0, y0, x1, y1, mx, my, [mdx, mdy]",
     .doc = "Draw a line coloured from a named map, or else a named sprite or an anim.",
     .call = from_lua<either<tline, numbered::tline>>},
    {.name = "overlap",
     .signature = "x1, y1, w1, h1, x2, y2, w2, h2",
     .doc = "Whether two boxes share any area. Touching edges do not.",
     .call = from_lua<overlap>},
    {.name = "dist",
     .signature = "x1, y1, x2, y2",
     .doc = "The distance between two points. Unlike a sum of squares, it does not overflow past 181.",
     .call = from_lua<dist>},
    {.name = "maphit",
     .signature = "name, x, y, w, h, what",
     .doc =
         "The column and row of the first cell under a box whose sprite has the name or tag `what`, or nil.",
     .call = from_lua<maphit>},
};

constexpr std::string_view named_sprite_notes = R"(
A Mote cart can also have sprites of any size and several maps, as named sections of its file. A name that the
cart does not have is an error. `maphit` takes its box in pixels, from the map's corner.

```lua
map("room")
spr("coin", 40, 24)
local column, row = maphit("room", x, y, 8, 8, "coin")
if column then mset("room", column, row, nil) end
```
)";

}  // namespace

Family named_sprites_family() {
    return {.title = "Sprites and maps",
            .builtins = named_sprites,
            .made = made_functions,
            .dialect = Dialect::mote,
            .notes = named_sprite_notes};
}

}  // namespace mote
