// What the builtins for named sprites and named maps share.
#pragma once

#include "api/drawing.hpp"

namespace mote {

[[noreturn]] void refuse_name(const Call& call, std::string_view kind, std::string_view name,
                              const std::vector<std::string>& known);

inline const std::vector<Sprite>& sprites_of(const ConsoleState& state) {
    return state.running.cart->assets.sprites;
}

// What a sprite with ticks goes by.
inline uint64_t updates_done(const ConsoleState& state) {
    return std::max(state.loop.updates - 1, 0);
}

// The index of a sprite. A name that the cart does not have is an error.
int sprite_named(const Call& call, const ConsoleState& state, std::string_view name);

// Whether `what` is the sprite's name or one of its tags, and an error unless that is so of some sprite.
bool answers_to(const Sprite& sprite, std::string_view what);
void require_name_or_tag(const Call& call, const ConsoleState& state, std::string_view what);

// The frame that a call's first argument shows now: it is a sprite's name or an anim.
FrameId frame_argument(const Call& call, const ConsoleState& state);

inline const Bitmap& bitmap_of(const ConsoleState& state, FrameId id) {
    return state.running.painted.shown(sprites_of(state), id);
}

// No name starts with a digit, so a string that spells a number keeps the meaning it has in PICO-8.
inline bool is_name(Value value) {
    return value.is_string() && !value.to_number();
}

template <auto by_name, auto by_number>
Results either(Call& call, Value first) {
    return first.is_table() || is_name(first) ? binding::invoke<by_name>(call, by_name)
                                              : binding::invoke<by_number>(call, by_number);
}

// The builtin `anim`, and the functions that it makes.
Table make_anim(Call& call, ConsoleState& state, Value name, bool plays_once);
std::span<const Builtin* const> anim_functions();

}  // namespace mote
