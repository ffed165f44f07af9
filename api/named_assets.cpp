// Finds the sprite and the frame that a cart means. An anim is a table that the cart may read and change.
#include "api/named_assets.hpp"
#include "runtime/base/wrapped.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "api/naming.hpp"

namespace mote {
namespace {

FrameId anim_argument(const Call& call, const ConsoleState& state) {
    const Table table(call.expect(0, Type::table));
    const Value name = call.field(table, "name");
    if (!name.is_string()) call.refuse(0, "anim expected, got another table");
    const int sprite = sprite_named(call, state, name.string());
    const int count = static_cast<int>(sprites_of(state)[sprite].frames.size());
    return {sprite, wrapped(call.field(table, "frame").integer() - 1, count)};
}

template <bool plays_once>
void reset(Call& call, Table anim) {
    call.set_field(anim, "frame", 1);
    call.set_field(anim, "age", 0);
    if (plays_once) call.set_field(anim, "done", false);
}

// Counts one update, and returns whether the last frame has then had its time.
bool advance(Call& call, const ConsoleState& state, Table anim, bool goes_round) {
    const FrameId id = anim_argument(call, state);
    const Sprite& sprite = sprites_of(state)[id.sprite];
    const int age = call.field(anim, "age").integer() + 1;
    const bool moves_on = age >= ticks_of(sprite, id.frame);
    const bool is_over = moves_on && id.frame + 1 == std::ssize(sprite.frames);
    if (is_over && !goes_round) return true;
    call.set_field(anim, "age", moves_on ? 0 : age);
    if (moves_on) call.set_field(anim, "frame", is_over ? 1 : id.frame + 2);
    return is_over;
}

void step(Call& call, ConsoleState& state, Table anim) {
    advance(call, state, anim, true);
}

bool step_once(Call& call, ConsoleState& state, Table anim) {
    const bool is_done = advance(call, state, anim, false);
    call.set_field(anim, "done", is_done);
    return is_done;
}

constexpr Builtin anim_step = {.name = "step of anim", .call = from_lua<step>, .state = ""};
constexpr Builtin anim_reset = {.name = "reset of anim", .call = from_lua<reset<false>>, .state = ""};
constexpr Builtin once_step = {.name = "step of anim once", .call = from_lua<step_once>, .state = ""};
constexpr Builtin once_reset = {.name = "reset of anim once", .call = from_lua<reset<true>>, .state = ""};
constexpr const Builtin* made_by_anim[] = {&anim_step, &anim_reset, &once_step, &once_reset};

Table anim_metatable(const Call& call, bool plays_once) {
    const std::string_view key = plays_once ? "anim once" : "anim";
    if (const Value known = call.field(call.registry(), key); known.is_table()) return Table(known);
    const Table methods = call.table();
    call.set_field(methods, "__index", methods);
    call.set_field(methods, "step", call.closure(plays_once ? once_step : anim_step));
    call.set_field(methods, "reset", call.closure(plays_once ? once_reset : anim_reset));
    call.set_field(call.registry(), key, methods);
    return methods;
}

}  // namespace

void refuse_name(const Call& call, std::string_view kind, std::string_view name,
                 const std::vector<std::string>& known) {
    name = name.substr(0, 64);
    refuse_unknown(call, fmt::format("no {} is named '{}'{}", kind, name, did_you_mean(name, known)),
                   known.size());
}

int sprite_named(const Call& call, const ConsoleState& state, std::string_view name) {
    const std::vector<Sprite>& sprites = sprites_of(state);
    if (const Sprite* sprite = look_up(call, sprites, name)) return static_cast<int>(sprite - sprites.data());
    refuse_name(call, "sprite", name, names_of(sprites));
}

FrameId frame_argument(const Call& call, const ConsoleState& state) {
    if (call[0].is_table()) return anim_argument(call, state);
    const int index = sprite_named(call, state, call.expect(0, Type::string).string());
    const Sprite& sprite = sprites_of(state)[index];
    call.charge(static_cast<int>(sprite.frame_ticks.size()) / names_per_cycle);
    return {index, frame_after(sprite, updates_done(state))};
}

bool answers_to(const Sprite& sprite, std::string_view what) {
    return sprite.name == what || std::ranges::find(sprite.tags, what) != sprite.tags.end();
}

void require_name_or_tag(const Call& call, const ConsoleState& state, std::string_view what) {
    const std::vector<Sprite>& sprites = sprites_of(state);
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

Table make_anim(Call& call, ConsoleState& state, Value name, bool plays_once) {
    sprite_named(call, state, call.expect(0, Type::string).string());
    const Table table = call.table();
    call.set_field(table, "name", name);
    plays_once ? reset<true>(call, table) : reset<false>(call, table);
    table.set_metatable(anim_metatable(call, plays_once));
    return table;
}

std::span<const Builtin* const> anim_functions() {
    return made_by_anim;
}

}  // namespace mote
