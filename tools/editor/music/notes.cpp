#include "tools/editor/music/notes.hpp"

#include <fmt/format.h>

#include <span>

#include "runtime/cart/note.hpp"
#include "tools/editor/editing/grid.hpp"

namespace mote::editor {
namespace {

std::span<uint16_t> part_of(Notes& notes, Range range) {
    range = range.within(static_cast<int>(notes.size()));
    return std::span(notes).subspan(range.from, range.size());
}

}  // namespace

bool is_heard(uint16_t note) {
    return Note::unpack(note).volume > 0;
}

bool is_noise(uint16_t note) {
    return WrittenNote::unpack(note).wave == static_cast<int>(Wave::noise);
}

int count_heard(const Notes& notes) {
    return static_cast<int>(std::ranges::count_if(notes, is_heard));
}

bool is_drums(const Notes& notes) {
    return count_heard(notes) > 0 && std::ranges::all_of(notes, [](uint16_t note) {
               return !is_heard(note) || is_noise(note) || Note::unpack(note).effect == Effect::drop;
           });
}

std::string describe_note(uint16_t note) {
    const auto [pitch, wave, volume, effect] = WrittenNote::unpack(note);
    if (volume == 0) return "rest";
    return fmt::format("{} {} {}{}", pitch_name(pitch), wave_name(wave), volume,
                       effect != 0 ? " " + effect_name(effect) : "");
}

std::string counted(int count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

Notes slice(const Notes& notes, Range range) {
    const Range present = range.within(static_cast<int>(notes.size()));
    Notes block(notes.begin() + present.from, notes.begin() + present.to);
    block.resize(range.size());
    return block;
}

void overwrite(Notes& notes, int at, const Notes& block) {
    notes.resize(std::max(notes.size(), at + block.size()));
    std::ranges::copy(block, notes.begin() + at);
}

void clear_notes(Notes& notes, Range range) {
    std::ranges::fill(part_of(notes, range), 0);
}

int push_down(Notes& notes, Range range) {
    const int length = static_cast<int>(notes.size()), before = count_heard(notes);
    notes.insert(notes.begin() + range.within(length).from, range.size(), 0);
    notes.resize(length);
    return before - count_heard(notes);
}

void pull_up(Notes& notes, Range range) {
    const int length = static_cast<int>(notes.size());
    range = range.within(length);
    notes.erase(notes.begin() + range.from, notes.begin() + range.to);
    notes.resize(length);
}

void insert_rests(Sound& sound, Range range) {
    const int length = static_cast<int>(sound.notes.size()), at = range.within(length).from;
    if (length + range.size() > Sound::max_notes)
        throw Refusal("at most " + counted(Sound::max_notes, "note"));
    sound.notes.insert(sound.notes.begin() + at, range.size(), 0);
    if (sound.loop_end <= at) return;
    if (sound.loop_start >= at) sound.loop_start += range.size();
    sound.loop_end += range.size();
}

void remove_notes(Sound& sound, Range range) {
    range = range.within(static_cast<int>(sound.notes.size()));
    sound.notes.erase(sound.notes.begin() + range.from, sound.notes.begin() + range.to);
    if (sound.notes.empty()) sound.notes.push_back(0);
    for (int* const mark : {&sound.loop_start, &sound.loop_end}) *mark -= range.within(*mark).size();
    if (sound.loop_end <= sound.loop_start) sound.loop_start = sound.loop_end = 0;
}

void transpose(Notes& notes, Range range, int semitones, Noise noise) {
    Notes moved = notes;
    for (uint16_t& packed : part_of(moved, range)) {
        if (!is_heard(packed) || (noise == Noise::stays && is_noise(packed))) continue;
        WrittenNote note = WrittenNote::unpack(packed);
        const int pitch = note.pitch + semitones, nearest = std::clamp(pitch, 0, Note::max_pitch);
        if (pitch != nearest)
            throw Refusal(fmt::format("not transposed: {} would go past {}", pitch_name(note.pitch),
                                      pitch_name(nearest)));
        note.pitch = pitch;
        packed = note.pack();
    }
    notes = std::move(moved);
}

}  // namespace mote::editor
