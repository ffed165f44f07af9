#include "api/families.hpp"
#include "api/naming.hpp"
#include "runtime/cart/sound_names.hpp"
#include "runtime/machine/audio.hpp"

namespace mote {
namespace {

constexpr int call_cycles = 32;
constexpr int no_channel = -1;

// What sfx takes in place of a sound,
constexpr int stop_playing = -1;
constexpr int release = -2;
// and in place of a channel.
constexpr int stop_everywhere = -2;

int play_or_stop(ConsoleState& state, int sound, const SfxOptions& options) {
    if (options.channel != stop_everywhere)
        return play_sound(state.machine, state.running.cart->assets, sound, options);
    stop_sound(state.machine, sound);
    return no_channel;
}

int sfx(Call& call, ConsoleState& state, int number, std::optional<int> channel, int offset, int length) {
    call.charge(call_cycles);
    const SfxOptions options{channel.value_or(any_channel), offset, length};
    if (number == stop_playing) stop_channel(state.machine, options.channel);
    if (number == release) release_loop(state.machine, options.channel);
    return number >= 0 && number < sfx_count ? play_or_stop(state, number, options) : no_channel;
}

void music(Call& call, Machine& machine, int pattern, int fade_ms, int reserved) {
    call.charge(call_cycles);
    if (pattern < 0) {
        stop_music(machine, fade_ms);
    } else {
        play_music(machine, pattern, {fade_ms, reserved});
    }
}

bool is_name(Value value) {
    return value.is_string() && !value.to_number();
}

template <class Asset>
std::optional<int> number_of(const Call& call, const std::vector<Asset>& assets, Value name) {
    const Asset* found = look_up(call, assets, name.string());
    return found ? std::optional(static_cast<int>(found - assets.data())) : std::nullopt;
}

int sfx_by_name(Call& call, ConsoleState& state, Value which, std::optional<int> channel, int offset,
                int length) {
    if (!is_name(which)) return sfx(call, state, which.integer(), channel, offset, length);
    call.charge(call_cycles);
    const Assets& assets = state.running.cart->assets;
    if (const auto sound = number_of(call, assets.sounds, which))
        return play_or_stop(state, named_sound(*sound), {channel.value_or(any_channel), offset, length});

    const auto sample = number_of(call, assets.samples, which);
    if (!sample)
        refuse_unknown(call, no_such_sound(which.string(), assets),
                       assets.sounds.size() + assets.samples.size());
    (channel == stop_everywhere ? stop_sample : play_sample)(state.machine, *sample);
    return no_channel;
}

void music_by_name(Call& call, ConsoleState& state, Value which, int fade_ms, int reserved) {
    if (!is_name(which)) return music(call, state.machine, which.integer(), fade_ms, reserved);
    call.charge(call_cycles);
    const Assets& assets = state.running.cart->assets;
    const auto song = number_of(call, assets.songs, which);
    if (!song) refuse_unknown(call, no_such_song(which.string(), assets), assets.songs.size());
    play_song(state.machine, assets, *song, {fade_ms, reserved});
}

constexpr Builtin sound[] = {
    {.name = "sfx",
     .signature = "n, [channel], [offset], [length]",
     .doc = "Play sfx n and return its channel. n of -1 stops the channel, and -2 lets its loop end.",
     .call = from_lua<sfx>},
    {.name = "music",
     .signature = "pattern, [fade_ms], [reserved_channels]",
     .doc = "Play the music from a pattern on, or stop it with -1.",
     .call = from_lua<music>},
};

constexpr Builtin named_sounds[] = {
    {.name = "sfx",
     .signature = "name, [channel], [offset], [length]",
     .doc = "Play a named sound or sample. A channel of -2 stops it.",
     .call = from_lua<sfx_by_name>},
    {.name = "music",
     .signature = "name, [fade_ms], [reserved_channels]",
     .doc = "Play a named song.",
     .call = from_lua<music_by_name>},
};

constexpr std::string_view sound_notes = R"(
There are four channels, 0 to 3, which sounds and music share. Given none, `sfx` finds one. `offset` and `length`
count notes. `reserved_channels` has a bit for each channel that `sfx` should leave to the music. Sounds and
patterns with numbers go from 0 to 63.
)";

}  // namespace

Family sound_family() {
    return {.title = "Sound", .builtins = sound, .notes = sound_notes};
}

Family mote_sound_family() {
    return {.title = "Sound", .builtins = named_sounds, .dialect = Dialect::mote};
}

}  // namespace mote
