#include <algorithm>

#include "api/families.hpp"
#include "runtime/machine/audio.hpp"

namespace mote {
namespace {

constexpr int cart_version = 43;

// Collections are not charged for, so they must be few, and fewer if a large heap is collected frame after
// frame.
constexpr int most_collections = 16;  // In a period.
constexpr int most_bytes_collected = 128 << 20;

void collect_if_allowed(Call& call, Loop& loop) {
    if (loop.collections >= most_collections || loop.bytes_collected >= most_bytes_collected) return;
    call.collect();
    ++loop.collections;
    loop.bytes_collected += std::max(call.bytes_in_use(), 0);
}

Fixed ratio(int64_t part, int64_t whole) {
    return {static_cast<int32_t>(std::min<int64_t>(part * FIX_ONE / whole, INT32_MAX))};
}

Fixed kibibytes_in_use(const Call& call) {
    return ratio(call.bytes_in_use(), 1024);
}

// Year, month, day, hour, minute or second.
int date_part(int64_t seconds, int part) {
    constexpr int day_length = 24 * 60 * 60;
    const auto is_leap = [](int year) { return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0); };
    seconds = std::clamp<int64_t>(seconds, 0, int64_t{day_length} * 365 * 1000);
    auto day = static_cast<int>(seconds / day_length);
    int year = 1970;
    for (; day >= (is_leap(year) ? 366 : 365); ++year) day -= is_leap(year) ? 366 : 365;
    const int lengths[] = {31, is_leap(year) ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    int month = 0;
    while (day >= lengths[month]) day -= lengths[month++];

    const auto time = static_cast<int>(seconds % day_length);
    const int parts[] = {year, month + 1, day + 1, time / 3600, time / 60 % 60, time % 60};
    return parts[part];
}

Value devkit_stat(Call& call, ConsoleState& state, int code, int key) {
    Devkit& devkit = state.input.devkit;
    const bool is_on = (state.machine.memory[at::devkit] & 0x1) != 0;
    switch (code) {
        case 28: return is_on && key >= 0 && key < std::ssize(devkit.held.keys) && devkit.held.keys[key];
        case 29: return devkit.held.controllers;
        case 30: return is_on && !devkit.typed.empty();
        case 31: {
            const Value character = call.string(std::string_view(devkit.typed).substr(0, is_on ? 1 : 0));
            if (is_on) devkit.typed.erase(0, 1);
            return character;
        }
        case 32: return is_on ? devkit.held.mouse.x : 0;
        case 33: return is_on ? devkit.held.mouse.y : 0;
        case 34: return is_on ? devkit.held.mouse.buttons : 0;
        case 36: return is_on ? devkit.motion.wheel : 0;
        case 38: return is_on ? devkit.motion.x : 0;
        case 39: return is_on ? devkit.motion.y : 0;
        default: return 0;
    }
}

Value sound_stat(const Machine& machine, int code) {
    const Music& music = machine.audio.music;
    if (code <= 49) return channel_sound(machine, code - 46);
    if (code <= 53) return channel_note(machine, code - 50);
    if (code == 57) return music.playing();
    if (!music.playing()) return -1;
    return code == 54 ? music.pattern : code == 55 ? music.patterns_played : music.ticks;
}

Value stat(Call& call, ConsoleState& state, int code, int argument) {
    call.charge(32);
    Loop& loop = state.loop;
    const int64_t now = state.settings.date + state.frame / frames_per_second;
    if (code >= 16 && code <= 26) return sound_stat(state.machine, code + 30);  // Their older numbers.
    if (code >= 46 && code <= 57) return sound_stat(state.machine, code);
    if (code >= 28 && code <= 39) return devkit_stat(call, state, code, argument);
    if (code >= 80 && code <= 85) return date_part(now, code - 80);
    if (code >= 90 && code <= 95) return date_part(now + state.settings.utc_offset, code - 90);

    switch (code) {
        case 0: collect_if_allowed(call, loop); return kibibytes_in_use(call);
        case 1: return ratio(loop.used + loop.budget - call.cycles_left(), state.cycles_per_period());
        case 2: return ratio(loop.system_used + call.system_cycles(), state.cycles_per_period());
        case 4: return call.string(state.input.devkit.clipboard);
        case 5: return cart_version;
        case 6: return call.string(state.running.parameter);
        case 7: return loop.pace.is_halved ? loop.pace.fps / 2 : loop.pace.fps;
        case 8: return loop.pace.fps;
        case 9: return frames_per_second;
        case 11: return 1;
        case 12: return state.menu.box().left;
        case 13: return state.menu.box().top;
        case 14: return state.menu.box().right - 1;
        case 15: return state.menu.box().bottom - 1;
        case 99: return kibibytes_in_use(call);
        case 100: return state.menu.breadcrumb ? call.string(*state.menu.breadcrumb) : Value();
        case 101: return {};
        case 103:
        case 106: return call.string("");
        case 104:
        case 110: return false;
        case 107: return state.game.load_outcome;
        case 108: return state.machine.audio.pcm.size;
        case 109:
        case 111: return pcm_target;
        case 120: return state.input.devkit.dropped_file.has_more();
        case 121: return state.input.devkit.dropped_image.has_more();
        case 124: return call.string("/");
        default: return 0;
    }
}

constexpr Builtin stats[] = {
    {.name = "stat",
     .signature = "code, [key]",
     .doc = "A fact about the system: 0 memory in KiB, 1 CPU used, 6 the parameter, 32 and 33 the mouse, and "
            "more.",
     .call = from_lua<stat>},
};

constexpr std::string_view stat_notes = R"(
| Code | Gives |
|---|---|
| 0, 99 | KiB of Lua memory in use, out of 2048: after collecting garbage, and without |
| 1, 2 | The share of this frame's CPU used so far, where 1 is all: in total, and by builtins |
| 4 | The text that the player last pasted |
| 5 | The version of the cart format |
| 6 | The parameter from `load`, `run` or `--param` |
| 7, 8 | Frames a second: as drawn, and as asked for |
| 12 to 15 | The pause menu's left, top, right and bottom |
| 16 to 26 | The same as 46 to 56 |
| 28 | Whether a key is down, by its SDL scancode: `stat(28, 44)` is the space bar |
| 29 | How many controllers there are |
| 30, 31 | Whether a typed character is waiting, and that character |
| 32, 33 | The mouse's x and y |
| 34 | Its buttons, as bits: 1 left, 2 right, 4 middle |
| 36 | How far its wheel has turned |
| 38, 39 | How far it has moved in x and y |
| 46 to 49 | The sound on each channel, or -1 |
| 50 to 53 | The note that each channel has reached, or -1 |
| 54, 55, 56 | The music's pattern, how many it has played, and ticks into this one; or -1 |
| 57 | Whether music is playing |
| 80 to 85 | The year, month, day, hour, minute and second, in UTC |
| 90 to 95 | The same in local time |
| 100 | The breadcrumb from `load`, or nil |
| 108, 109 | Bytes of PCM sound that are waiting, and how many to keep waiting |
| 120, 121 | Whether a dropped file, or a dropped image, has more for `serial` to read |

Keys and the mouse report nothing until `poke(0x5f2d, 1)`.
)";

}  // namespace

Family stat_family() {
    return {.title = "Status", .builtins = stats, .notes = stat_notes};
}

}  // namespace mote
