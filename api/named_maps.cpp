// What Mote carts add for their named maps: cells, collisions, layers and objects.
#include <algorithm>
#include <cmath>

#include "api/named_assets.hpp"
#include "api/naming.hpp"
#include "runtime/cart/document.hpp"
#include "runtime/cart/p8scii.hpp"

namespace mote {
namespace {

TileMap& map_named(const Call& call, ConsoleState& state, std::string_view name) {
    if (TileMap* map = look_up(call, state.running.maps, name)) return *map;
    refuse_name(call, "map", name, names_of(state.running.maps));
}

// The map that a call's first argument names.
TileMap& map_argument(const Call& call, ConsoleState& state) {
    return map_named(call, state, call.expect(0, Type::string).string());
}

// Drawing.

NamedMap as_shown(const ConsoleState& state, const TileMap& tiles) {
    return {tiles, sprites_of(state), updates_done(state), &state.running.painted};
}

void map(Call& call, ConsoleState& state, Value, Point corner) {
    if (call[3].is_number())
        call.refuse(3, "a named map takes only x and y; to draw a part of it, use camera and clip");
    call.charge(cycles::of_map(draw_map(state.machine, as_shown(state, map_argument(call, state)), corner)));
}

void tline(Call& call, ConsoleState& state, Value name, TexturedLine line) {
    const TileMap* tiles = name.is_string() ? look_up(call, state.running.maps, name.string()) : nullptr;
    if (name.is_string() && tiles == nullptr && look_up(call, sprites_of(state), name.string()) == nullptr) {
        std::vector<std::string> known = names_of(state.running.maps);
        for (const Sprite& sprite : sprites_of(state)) known.push_back(sprite.name);
        refuse_name(call, "map or sprite", name.string(), known);
    }
    const int pixels =
        tiles != nullptr
            ? draw_textured_line(state.machine, as_shown(state, *tiles), line)
            : draw_textured_line(state.machine, bitmap_of(state, frame_argument(call, state)), line);
    call.charge(cycles::per_sprite_pixel * pixels);
}

// Cells.

std::pair<int, int> mapsize(Call& call, ConsoleState& state) {
    const TileMap& tiles = map_argument(call, state);
    return {tiles.width, tiles.height};
}

Value mget(Call& call, ConsoleState& state, Value, Point cell) {
    const int sprite = map_cell(map_argument(call, state), cell);
    return sprite == TileMap::empty ? Value() : call.string(sprites_of(state)[sprite].name);
}

void mset(Call& call, ConsoleState& state, Value, Point cell, Value name) {
    TileMap& tiles = map_argument(call, state);
    set_map_cell(
        tiles, cell,
        name.is_nil() ? TileMap::empty : sprite_named(call, state, call.expect(3, Type::string).string()));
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

Results maphit(Call& call, ConsoleState& state, Value, Fixed x, Fixed y, Fixed w, Fixed h) {
    const TileMap& tiles = map_argument(call, state);
    const std::string_view what = call.expect(5, Type::string).string();
    require_name_or_tag(call, state, what);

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

Value mapcells(Call& call, ConsoleState& state, Value name, Value what) {
    map_argument(call, state);
    if (!what.is_nil()) require_name_or_tag(call, state, call.expect(1, Type::string).string());
    return call.closure(cell_iterator, {name, what, Fixed{}});
}

// Layers and objects.

Table maplayers(Call& call, ConsoleState& state, Value name) {
    const TileMap& base = map_argument(call, state);
    const Table list = call.table();
    call.set(list, 1, name);
    for (const TileMap& layer : state.running.maps)
        if (layer.over == base.name) call.set(list, list.length() + 1, call.string(layer.name));
    call.charge(static_cast<int>(state.running.maps.size()));
    return list;
}

Table as_table(const Call& call, const MapObject& object) {
    const auto string = [&](const std::string& utf8) {
        call.charge(8 + static_cast<int>(utf8.size()));
        return call.string(to_p8scii(utf8));
    };
    const Table table = call.table();
    call.set_field(table, "name", string(object.name));
    call.set_field(table, "class", string(object.class_name));
    for (const auto& [key, number] :
         {std::pair("x", object.x), {"y", object.y}, {"w", object.w}, {"h", object.h}})
        call.set_field(table, key, number);
    using enum MapObject::Property::Type;
    for (const MapObject::Property& property : object.properties) {
        if (is_extension(property.key)) continue;
        call.set(table, string(property.key),
                 property.type == text      ? string(property.text)
                 : property.type == boolean ? Value(property.number != Fixed{})
                                            : Value(property.number));
    }
    return table;
}

// Its state is the map's name, what to look for, and the raw index of the next object.
Value next_object(Call& call, ConsoleState& state) {
    const std::span<Value> kept = call.upvalues();
    const ObjectList* list = look_up(call, state.running.cart->assets.objects, kept[0].string());
    for (int index = kept[2].number().raw; list != nullptr && index < std::ssize(list->objects); ++index) {
        const MapObject& object = list->objects[index];
        call.charge(2 + static_cast<int>(object.name.size() + object.class_name.size()));
        kept[2] = Fixed{index + 1};
        if (kept[1].is_nil() || to_p8scii(object.class_name) == kept[1].string() ||
            to_p8scii(object.name) == kept[1].string())
            return as_table(call, object);
    }
    return {};
}

constexpr Builtin object_iterator = {
    .name = "iterator of mapobjects", .call = from_lua<next_object>, .state = "soi"};

Value mapobjects(Call& call, ConsoleState& state, Value name, Value what) {
    map_argument(call, state);
    if (!what.is_nil()) call.expect(1, Type::string);
    return call.closure(object_iterator, {name, what, Fixed{}});
}

constexpr const Builtin* made_functions[] = {&cell_iterator, &object_iterator};

constexpr Builtin named_maps[] = {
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
    {.name = "maplayers",
     .signature = "name",
     .doc = "A list of names: the map's, and then those of the layers over it, from the bottom up.",
     .call = from_lua<maplayers>},
    {.name = "mapobjects",
     .signature = "name, [what]",
     .doc =
         "For a for loop: each object on a map, or only those whose class or name is `what`. Each is a new "
         "table, with name, class, x, y, w, h and the object's properties.",
     .call = from_lua<mapobjects>},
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

constexpr std::string_view named_map_notes = R"(
`maphit` takes its box in pixels, from the map's corner. Each [layer](cart-format.md#layers) is a map of its own.

```lua
for o in mapobjects("room", "bat") do add(bats, o) end
foreach(maplayers("room"), map)
local column, row = maphit("room", x, y, 8, 8, "coin")
if column then mset("room", column, row, nil) end
```
)";

}  // namespace

Family named_maps_family() {
    return {.title = "Sprites and maps",
            .builtins = named_maps,
            .made = made_functions,
            .dialect = Dialect::mote,
            .notes = named_map_notes};
}

}  // namespace mote
