// What Mote carts add for their named sprites.
#include <fmt/format.h>

#include <algorithm>

#include "api/named_assets.hpp"
#include "api/naming.hpp"
#include "runtime/base/limits.hpp"
#include "runtime/base/wrapped.hpp"

namespace mote {
namespace {

// Drawing.

// The table that may follow spr's x and y.
class SpriteOptions {
public:
    SpriteOptions(const Call& call, Table table) : call_(call) {
        for (auto entry = call.next(table, {}); entry; entry = call.next(table, entry->key)) {
            const std::string_view key = entry->key.is_string() ? entry->key.string() : "";
            const auto* const known = std::ranges::find(keys, key);
            if (known == keys.end()) refuse_key(entry->key);
            values_[known - keys.begin()] = entry->value;
        }
    }

    std::optional<Fixed> number(std::string_view key) const {
        const Value value = at(key);
        if (!value.is_nil() && !value.to_number())
            call_.refuse(argument, fmt::format("{} must be a number, not a {}", key, value.type_name()));
        return value.to_number();
    }

    bool truth(std::string_view key) const {
        if (at(key).is_number()) call_.refuse(argument, fmt::format("{} must be true or false", key));
        return at(key).truthy();
    }

    static constexpr int argument = 3;

private:
    static constexpr std::array<std::string_view, 9> keys = {
        "frame", "angle", "scale", "scale_x", "scale_y", "pivot_x", "pivot_y", "flip_x", "flip_y"};

    Value at(std::string_view key) const { return values_[std::ranges::find(keys, key) - keys.begin()]; }

    [[noreturn]] void refuse_key(Value key) const {
        const std::string name = text_of(key).substr(0, 64);
        refuse_unknown(
            call_,
            fmt::format("spr has no option '{}'{}", name, did_you_mean(name, {keys.begin(), keys.end()})),
            keys.size());
    }

    const Call& call_;
    std::array<Value, keys.size()> values_;
};

int draw_with_options(const Call& call, ConsoleState& state, FrameId id, Point corner) {
    const SpriteOptions options(call, Table(call[SpriteOptions::argument]));
    if (!call[SpriteOptions::argument + 1].is_nil())
        call.refuse(SpriteOptions::argument + 1, "with a table of options, the flips go in it");
    call.charge(16);
    if (const std::optional<Fixed> frame = options.number("frame")) {
        const int count = static_cast<int>(sprites_of(state)[id.sprite].frames.size());
        id.frame = wrapped(frame->floor() - 1, count);
    }
    const Bitmap& bitmap = bitmap_of(state, id);
    const Fixed one = Fixed::whole(1), scale = options.number("scale").value_or(one);
    const Turn turn{.angle = options.number("angle").value_or(Fixed{}),
                    .scale_x = scale * options.number("scale_x").value_or(one),
                    .scale_y = scale * options.number("scale_y").value_or(one),
                    .pivot_x = options.number("pivot_x").value_or(Fixed{bitmap.width * FIX_ONE / 2}),
                    .pivot_y = options.number("pivot_y").value_or(Fixed{bitmap.height * FIX_ONE / 2})};
    const Flip flip{options.truth("flip_x"), options.truth("flip_y")};
    const bool is_plain = turn.angle.fraction() == 0 && turn.scale_x == one && turn.scale_y == one;
    return is_plain ? draw_sprite(state.machine, bitmap, corner, flip)
                    : draw_turned(state.machine, bitmap, corner, turn, flip);
}

void spr(Call& call, ConsoleState& state, Value, Point corner, Flip flip) {
    const FrameId id = frame_argument(call, state);
    for (const int index : {3, 4}) {
        if (call[index].is_number())
            call.refuse(index,
                        "a flip is true or false; a named sprite has its own size, so leave out w and h");
    }
    const int pixels = call[SpriteOptions::argument].is_table()
                           ? draw_with_options(call, state, id, corner)
                           : draw_sprite(state.machine, bitmap_of(state, id), corner, flip);
    call.charge(cycles::per_sprite_pixel * pixels);
}

void sspr(Call& call, ConsoleState& state, Value, Stretch stretch, Flip flip) {
    const Bitmap& bitmap = bitmap_of(state, frame_argument(call, state));
    for (const int index : {7, 9, 10}) {
        if (call[index].is_table()) call.refuse(index, "only spr takes a table of options");
        if (index > 8 && call[index].is_number()) call.refuse(index, "a flip is true or false");
    }
    call.charge(cycles::per_sprite_pixel *
                draw_stretched(state.machine, bitmap, stretch.source, stretch.target, flip));
}

// Pixels.

Value sget(Call& call, ConsoleState& state, Value, Point p) {
    const int colour = bitmap_pixel(bitmap_of(state, frame_argument(call, state)), p);
    return colour == Bitmap::transparent ? Value() : Value(colour);
}

Bitmap& frame_to_paint(const Call& call, ConsoleState& state, FrameId id) {
    PaintedFrames& painted = state.running.painted;
    if (Bitmap* known = painted.find(id)) return *known;
    const Bitmap& original = bitmap_of(state, id);
    call.charge(static_cast<int>(painted.frames.size() + original.pixels.size() / 8));
    for (const auto& [most, amount] :
         {std::pair(limit::painted_frames, painted.frames.size() + 1),
          std::pair(limit::painted_pixels, painted.pixels() + original.pixels.size())})
        if (!most.allows(amount)) throw ScriptError(most.excess(amount));
    return painted.add(id, original);
}

void sset(Call& call, ConsoleState& state, Value name, Point p, Given<Value> colour) {
    const FrameId shown = frame_argument(call, state);
    const Sprite& sprite = sprites_of(state)[shown.sprite];
    if (colour && !colour->is_nil()) require_number(call, 3, "a colour is 0 to 15, or nil for transparent");
    const int pixel = !colour            ? state.machine.memory[at::pen] & 15
                      : colour->is_nil() ? Bitmap::transparent
                                         : colour->integer() & 15;
    const Bitmap& size = sprite.frames.front();
    if (!Rect{0, 0, size.width, size.height}.contains(p)) return;
    const int first = name.is_table() ? shown.frame : 0;
    const int end = name.is_table() ? first + 1 : static_cast<int>(sprite.frames.size());
    call.charge(2 * (end - first));
    for (int frame = first; frame < end; ++frame)
        frame_to_paint(call, state, {shown.sprite, frame}).pixels[p.y * size.width + p.x] =
            static_cast<uint8_t>(pixel);
}

void sprreset(Call& call, ConsoleState& state) {
    call.charge(static_cast<int>(state.running.painted.frames.size()));
    state.running.painted.forget(frame_argument(call, state).sprite);
}

// Facts.

const Sprite& sprite_argument(const Call& call, const ConsoleState& state) {
    return sprites_of(state)[frame_argument(call, state).sprite];
}

std::pair<int, int> sprsize(Call& call, ConsoleState& state) {
    const Bitmap& bitmap = sprite_argument(call, state).frames.front();
    return {bitmap.width, bitmap.height};
}

int sprframes(Call& call, ConsoleState& state) {
    return static_cast<int>(sprite_argument(call, state).frames.size());
}

Table sprtags(Call& call, ConsoleState& state) {
    const std::vector<std::string>& tags = sprite_argument(call, state).tags;
    const Table list = call.table(static_cast<int>(tags.size()));
    for (int i = 0; i < std::ssize(tags); ++i) call.set(list, i + 1, call.string(tags[i]));
    call.charge(4 * static_cast<int>(tags.size()));
    return list;
}

// nil is what mget gives for an empty cell, which has no tags.
bool has_tag(Call& call, ConsoleState& state, Value name, Value tag) {
    if (!is_name(tag))
        call.refuse(1, "a named sprite has tags in place of flags, as in fget(name, \"solid\")");
    const bool is_there =
        !name.is_nil() && std::ranges::count(sprite_argument(call, state).tags, tag.string()) > 0;
    if (!is_there) require_name_or_tag(call, state, tag.string());
    return is_there;
}

Results fget(Call& call, Value sprite, Value flag) {
    const bool is_named = sprite.is_table() || is_name(sprite) || (sprite.is_nil() && is_name(flag));
    return is_named ? binding::invoke<has_tag>(call, has_tag)
                    : binding::invoke<numbered::fget>(call, numbered::fget);
}

constexpr Builtin named_sprites[] = {
    {.name = "spr",
     .signature = "name, x, y, [flip_x], [flip_y]",
     .doc = "Draw a named sprite or an anim. A sprite with ticks loops by itself. In place of the flips, a "
            "table "
            "can give frame, angle, scale, scale_x, scale_y, pivot_x, pivot_y, flip_x and flip_y.",
     .call = from_lua<either<spr, numbered::spr>>},
    {.name = "sspr",
     .signature = "name, sx, sy, sw, sh, x, y, [w, h], [flip_x], [flip_y]",
     .doc = "Stretch a box of a named sprite or an anim over a box of the screen.",
     .call = from_lua<either<sspr, numbered::sspr>>},
    {.name = "sget",
     .signature = "name, x, y",
     .doc = "The colour of a pixel of a named sprite or an anim, or nil where it is transparent.",
     .call = from_lua<either<sget, numbered::sget>>},
    {.name = "sset",
     .signature = "name, x, y, [col]",
     .doc =
         "Change a pixel in every frame of a named sprite, or in the frame that an anim shows. nil makes it "
         "transparent.",
     .call = from_lua<either<sset, numbered::sset>>},
    {.name = "sprreset",
     .signature = "name",
     .doc = "Put a named sprite back as the cart has it, undoing every sset.",
     .call = from_lua<sprreset>},
    {.name = "sprsize",
     .signature = "name",
     .doc = "The width and height of a named sprite or an anim, in pixels.",
     .call = from_lua<sprsize>},
    {.name = "sprframes",
     .signature = "name",
     .doc = "How many frames a named sprite or an anim has.",
     .call = from_lua<sprframes>},
    {.name = "sprtags",
     .signature = "name",
     .doc = "A list of a named sprite's tags.",
     .call = from_lua<sprtags>},
    {.name = "fget",
     .signature = "name, tag",
     .doc = "Whether a named sprite or an anim has a tag. The nil of an empty cell has none.",
     .call = from_lua<fget>},
    {.name = "anim",
     .signature = "name, [once]",
     .doc =
         "A flipbook under the cart's control: :step() counts one update, :reset() goes back to the "
         "start. Set .frame, which counts from 1, to choose a frame, and .name to switch sprite. With once, "
         "it stays on its last frame; when that has had its time, .done is true, and :step() returns true.",
     .call = from_lua<make_anim>},
};

constexpr std::string_view named_sprite_notes = R"(
A Mote cart can also have sprites of any size and several maps, as named sections of its file. A name that the
cart does not have is an error. So is a word in place of a colour, a button, a flag or a numbered sprite, and a
number in place of a named sprite's flip.

| Option of `spr` | Meaning |
|---|---|
| `frame` | From 1. It goes round, so a counter can be given as it is |
| `angle` | In turns, anticlockwise. A sprite that points right then points along `cos(angle), sin(angle)` |
| `scale`, `scale_x`, `scale_y` | 1 is its own size, and a negative one mirrors it. `scale` multiplies the other two |
| `pivot_x`, `pivot_y` | The point that stays in place when it is turned or scaled, from its corner. By default its middle |
| `flip_x`, `flip_y` | Mirror it within its box, before it is turned |

```lua
spr("ship", x, y, {angle = heading, frame = thrust and 2 or 1})
blast = anim("blast", true)
if blast:step() then blast = nil end
```
)";

}  // namespace

Family named_sprites_family() {
    return {.title = "Sprites and maps",
            .builtins = named_sprites,
            .made = anim_functions(),
            .dialect = Dialect::mote,
            .notes = named_sprite_notes};
}

}  // namespace mote
