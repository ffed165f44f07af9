#include "runtime/machine/voice.hpp"

#include <algorithm>

#include "runtime/base/wrapped.hpp"
#include "runtime/machine/audio.hpp"

namespace mote {
namespace {

constexpr int semitone = 1 << 16;
constexpr int octave = 12 * semitone;
constexpr int middle_pitch = 24 * semitone;  // An instrument at this pitch leaves the note's alone.
constexpr int volume_step = 256;
constexpr int full_amplitude = Note::max_volume * volume_step;

// One tick of a sound, after the effects that work on pitch and amplitude.
struct Moment {
    int index = 0;  // Of the note.
    int tick = 0;   // Within the note.
    int speed = 1;
    Note note;
    Note previous;
    int pitch = 0;
    int amplitude = 0;

    int ticks_left() const { return speed - tick; }
    int between(int from, int to) const { return (from * ticks_left() + to * tick) / speed; }
};

Moment moment_at(const SoundData& sound, const Cursor& cursor) {
    const int index = cursor.ticks / sound.speed;
    const int previous = cursor.has_looped && index == sound.loop_start ? sound.loop_end - 1 : index - 1;
    const Note note = sound.note(index);
    Moment now{.index = index,
               .tick = cursor.ticks % sound.speed,
               .speed = sound.speed,
               .note = note,
               .previous = sound.note(previous),
               .pitch = note.pitch * semitone,
               .amplitude = note.volume * volume_step};

    switch (note.effect) {
        case Effect::slide:
            if (previous < 0) {
                now.pitch = now.between(middle_pitch, now.pitch);
            } else {
                now.pitch = now.between(now.previous.pitch * semitone, now.pitch);
                now.amplitude = now.between(now.previous.volume * volume_step, now.amplitude);
            }
            break;
        case Effect::fade_in: now.amplitude = now.between(0, now.amplitude); break;
        case Effect::fade_out: now.amplitude = now.between(now.amplitude, 0); break;
        case Effect::fast_arpeggio:
        case Effect::slow_arpeggio: {
            const int hold = (note.effect == Effect::fast_arpeggio ? 2 : 4) * (sound.speed <= 8 ? 1 : 2);
            now.pitch = sound.note(index / 4 * 4 + cursor.ticks / hold % 4).pitch * semitone;
            break;
        }
        default: break;
    }
    return now;
}

bool has_run_out(const SoundData& sound, const Cursor& cursor) {
    return cursor.ticks >= sound.length * sound.speed;
}

void advance(Cursor& cursor, const SoundData& sound, bool looping) {
    if (!looping) {
        if (!has_run_out(sound, cursor)) ++cursor.ticks;
    } else if (++cursor.ticks >= sound.loop_end * sound.speed) {
        cursor = {.ticks = sound.loop_start * sound.speed, .has_looped = true};
    }
}

bool restarts_instrument(const Moment& now, bool run_out) {
    if (now.note.effect == Effect::fade_in) return true;
    const bool new_note = now.index == 0 || now.note.pitch != now.previous.pitch || now.previous.volume == 0;
    const bool usual = (new_note && now.note.effect != Effect::slide) || run_out;
    return usual != (now.note.effect == Effect::drop);
}

// The tick of the instrument that a note plays through.
Moment next_instrument_moment(Voice& voice, const SoundData& instrument, const Moment& now) {
    Cursor& cursor = voice.instrument_cursor;
    const auto run_out = [&] { return !instrument.loops() && has_run_out(instrument, cursor); };
    if (voice.instrument != now.note.wave || (now.tick == 0 && restarts_instrument(now, run_out())))
        cursor = {};

    const Moment moment = run_out() ? Moment{} : moment_at(instrument, cursor);
    advance(cursor, instrument, instrument.loops());
    return moment;
}

Filters stronger(const Filters& a, const Filters& b) {
    return {.noiz = a.noiz || b.noiz,
            .buzz = a.buzz || b.buzz,
            .detune = std::max(a.detune, b.detune),
            .reverb = std::max(a.reverb, b.reverb),
            .dampen = std::max(a.dampen, b.dampen)};
}

int with_vibrato(int step, int ticks, int depth) {
    constexpr int swing[] = {0, 1, 2, 1, 0, -1, -2, -1};
    return step * (128 + depth * swing[ticks / 2 % 8]) / 128;
}

Tone tone_at(Voice& voice, const SoundData& sound, const Memory& memory, int transpose) {
    const Moment now = moment_at(sound, voice.cursor);
    Tone tone{.filters = sound.filters, .amplitude = now.amplitude};
    int pitch = now.pitch + transpose * semitone;

    const bool through_instrument = now.note.custom && !is_wave_table(memory, now.note.wave);
    Moment inner;
    if (through_instrument) {
        const SoundData instrument(memory, now.note.wave);
        inner = next_instrument_moment(voice, instrument, now);
        pitch += inner.pitch - middle_pitch;
        tone.amplitude = tone.amplitude * inner.amplitude / full_amplitude;
        tone.filters = stronger(tone.filters, instrument.filters);
    }
    voice.instrument = through_instrument ? now.note.wave : Voice::idle;

    const Note& source = through_instrument ? inner.note : now.note;
    if (source.custom && is_wave_table(memory, source.wave)) {
        tone.wave = Wave::table;
        tone.table = source.wave;
        tone.filters = stronger(tone.filters, SoundData(memory, source.wave).filters);
        if (is_bass(memory, source.wave)) pitch -= octave;
    } else {
        tone.wave = static_cast<Wave>(source.wave);
    }

    tone.pitch = pitch >> 16;
    const int vibratos = (now.note.effect == Effect::vibrato) + (inner.note.effect == Effect::vibrato);
    tone.step = with_vibrato(phase_step(pitch), voice.cursor.ticks, vibratos);
    if (inner.note.effect == Effect::drop) tone.step = tone.step * inner.between(256, 0) / 256;
    if (now.note.effect == Effect::drop && !through_instrument) tone.step = now.between(tone.step, 0);
    return tone;
}

}  // namespace

int phase_step(int pitch) {
    // Hertz in octave 3. The console's B is flat: true tuning has 988.
    constexpr int hertz[] = {523, 554, 587, 622, 659, 698, 740, 784, 831, 880, 932, 984, 1046};
    const int within_octave = wrapped(pitch, octave);
    const int shift = (pitch - within_octave) / octave - 3;
    const int key = within_octave / semitone;
    const int fraction = within_octave % semitone;
    const int step = (hertz[key] * (semitone - fraction) + hertz[key + 1] * fraction) / sample_rate;
    return std::clamp(shift < 0 ? step >> -shift : step << shift, 8, 32768);
}

Tone next_tone(Voice& voice, const SoundData& sound, const Memory& memory, int transpose) {
    const bool looping = sound.loops() && !voice.released;
    const auto run_out = [&] { return !looping && has_run_out(sound, voice.cursor); };
    const Tone tone = run_out() ? Tone{} : tone_at(voice, sound, memory, transpose);

    voice.speed = sound.speed;
    advance(voice.cursor, sound, looping);
    const bool note_ended = voice.cursor.ticks % sound.speed == 0;
    if (run_out() || (note_ended && voice.notes_left == 1)) {
        voice = {.ringing = sound.filters.reverb > 0 ? sound.filters : Filters{}};
    } else if (note_ended && voice.notes_left > 0) {
        --voice.notes_left;
    }
    return tone;
}

}  // namespace mote
