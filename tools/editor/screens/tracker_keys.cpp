// What the tracker does with the keyboard. tracker_view.cpp draws it.
#include "runtime/base/text.hpp"
#include "runtime/base/wrapped.hpp"
#include "tools/editor/music/clipboard.hpp"
#include "tools/editor/screens/tracker.hpp"

namespace mote::editor {
namespace {

// A typed note keeps the wave, volume and effect of the one it replaces. Otherwise it takes those of the
// nearest above, going round the sound, and then back through the channel's earlier patterns.
WrittenNote voice_at(const Content& content, const SongCursor& cursor, int row) {
    const Patterns patterns = content.patterns(cursor.song);
    for (int pattern = cursor.pattern.at; pattern >= 0; --pattern, row = -1) {
        const int sound = patterns[pattern].sounds[cursor.channel];
        if (sound < 0 && pattern < cursor.pattern.at) break;
        const Notes notes = sound < 0 ? Notes{} : track(content, sound).notes;
        const int count = static_cast<int>(notes.size());
        for (int back = 0; back < count; ++back)
            if (const uint16_t note = notes[wrapped(std::min(row, count - 1) - back, count)]; is_heard(note))
                return WrittenNote::unpack(note);
    }
    return {.volume = 5};
}

void hear_note(EditorContext& context, const NoteBlock& block) {
    const Sound sound = tracks_in(context.content(), block.song, block.pattern, block.channels)[0];
    const uint16_t note = slice(sound.notes, block.rows)[0];
    SoundPreview& preview = context.sound_preview;
    if (is_heard(note) && !preview.muted[block.channels.from]) preview.play_note(note, sound.filters);
}

bool edit_notes(EditorContext& context, const NoteBlock& block, const std::function<void(Notes&)>& change) {
    return try_edit(context, [&](Content& content) {
        change_block(content, block, change);
        return "";
    });
}

void clear_block(EditorContext& context, const NoteBlock& block) {
    edit_notes(context, block, [&](Notes& notes) { clear_notes(notes, block.rows); });
}

// Going on from the last pattern of a named song adds one, unless the last is still empty.
void step_pattern(EditorContext& context, SongCursor& cursor, int step) {
    const Patterns patterns = context.content().patterns(cursor.song);
    const int count = static_cast<int>(patterns.size()), next = cursor.pattern.at + step;
    if (next == count && !context.content().is_numbered && !is_silent(patterns.back()))
        try_edit(context, [&](Content& content) {
            replace_patterns(content, cursor.song, {count, count}, {PatternData{}});
            return "a new pattern";
        });
    cursor.pattern.move_to(next);
    cursor.keep_inside(context.content());
}

}  // namespace

NoteBlock Tracker::block(const SongCursor& cursor) const {
    const Caret channels{cursor.channel, has_selection() ? anchor_channel_ : cursor.channel};
    return {cursor.song, cursor.pattern.at, channels.range(), row_.range()};
}

void Tracker::take_keys(EditorContext& context, SongCursor& cursor) {
    const Ui& ui = context.ui;
    keep_inside(context, cursor);
    move(context, cursor);
    edit_block(context, cursor);
    if (column_ == Column::note) {
        for (const int pitch : piano_.pitches_pressed(ui)) type_note(context, cursor, pitch);
    } else {
        for (const char code : ui.typed())
            if (const auto digit = digit_value(code, column_ == Column::wave ? 16 : 10))
                type_digit(context, cursor, *digit);
    }
    if (ui.typed('\b') && !has_selection()) step_on(context, cursor, -std::max(1, step_));
    if (ui.typed('.') || ui.typed('\b') || ui.pressed(Key::erase)) clear_block(context, block(cursor));
    if (ui.typed('.')) step_on(context, cursor, step_);
}

void Tracker::keep_inside(const EditorContext& context, const SongCursor& cursor) {
    row_.keep_below(row_count(context.content(), cursor.song, cursor.pattern.at));
}

void Tracker::move(EditorContext& context, SongCursor& cursor) {
    const Ui& ui = context.ui;
    const BlockKeys keys(ui);
    const int rows = row_count(context.content(), cursor.song, cursor.pattern.at), across = ui.arrows().x;
    if (across != 0 && (ui.is_shifted() || ui.is_commanded())) {
        move_to(cursor, std::clamp(cursor.channel + across, 0, channel_count - 1), row_.at, ui.is_shifted());
        column_ = ui.is_shifted() ? column_ : Column::note;
    } else if (across != 0) {
        constexpr int all = channel_count * column_count;
        const int place = wrapped(cursor.channel * column_count + static_cast<int>(column_) + across, all);
        // A selection stays within the channel, so that its wave and then its volume can be set.
        if (place / column_count != cursor.channel) move_to(cursor, place / column_count, row_.at, false);
        column_ = Column{place % column_count};
    }

    if (keys.rows != 0 && ui.is_commanded()) {
        step_pattern(context, cursor, keys.rows);
        row_.move_to(0);
    } else if (keys.rows != 0 && ui.is_shifted()) {
        move_to(cursor, cursor.channel, std::clamp(row_.at + keys.rows, 0, rows - 1), true);
    } else if (keys.rows != 0) {
        step_on(context, cursor, keys.rows);
    }
    if (const auto row = jump_from(ui, row_.at, rows)) move_to(cursor, cursor.channel, *row, ui.is_shifted());
    if (keys.deselects) row_.anchor.reset();
    if (keys.selects_all) {
        const NoteBlock old = block(cursor);
        const bool takes_all = has_selection() && old.rows.size() == rows;
        cursor.channel = takes_all ? 0 : cursor.channel;
        anchor_channel_ = takes_all ? channel_count - 1 : cursor.channel;
        row_.select({0, rows});
    }
}

void Tracker::move_to(SongCursor& cursor, int channel, int row, bool selects) {
    if (!has_selection()) anchor_channel_ = cursor.channel;
    cursor.channel = channel;
    row_.move_to(row, selects);
}

void Tracker::step_on(EditorContext& context, const SongCursor& cursor, int rows) {
    const int count = row_count(context.content(), cursor.song, cursor.pattern.at);
    row_.move_to(wrapped(row_.at + rows, count));
}

void Tracker::edit_block(EditorContext& context, SongCursor& cursor) {
    const BlockKeys keys(context.ui);
    const NoteBlock chosen = block(cursor);
    if (keys.copies) {
        context.copied = write_notes(
            tracks_in(context.content(), chosen.song, chosen.pattern, chosen.channels), chosen.rows);
        context.tell("copied " + counted(chosen.rows.size(), "row") + " of " +
                     counted(chosen.channels.size(), "channel"));
    }
    if (keys.cuts) clear_block(context, chosen);
    if (!context.ui.pasted().empty()) paste(context, cursor);
    if (keys.removes && edit_notes(context, chosen, [&](Notes& notes) { pull_up(notes, chosen.rows); }))
        row_.move_to(chosen.rows.from);
    if (int lost = 0;
        keys.inserts &&
        edit_notes(context, chosen, [&](Notes& notes) { lost += push_down(notes, chosen.rows); }) && lost > 0)
        context.tell(counted(lost, "note") + " fell off the end");
    if (keys.semitones != 0 &&
        try_edit(context, [&](Content& content) { return transpose_block(content, chosen, keys.semitones); }))
        hear_note(context, chosen);
}

// The cursor goes to the row after the paste, so that pasting again repeats a figure.
void Tracker::paste(EditorContext& context, SongCursor& cursor) {
    const NoteBlock place = block(cursor);
    int rows = 0;
    const auto write = [&](Content& content) {
        const std::vector<Sound> channels = read_notes(context.ui.pasted());
        for (const Sound& sound : channels) rows = std::max(rows, static_cast<int>(sound.notes.size()));
        return write_block(content, place, channels);
    };
    if (!try_edit(context, write)) return;
    const int next = place.rows.from + rows;
    move_to(cursor, place.channels.from,
            next < row_count(context.content(), cursor.song, cursor.pattern.at) ? next : 0, false);
}

void Tracker::type_note(EditorContext& context, const SongCursor& cursor, int pitch) {
    if (pitch > Note::max_pitch) return context.tell("notes go up to " + pitch_name(Note::max_pitch));
    row_.anchor.reset();
    WrittenNote note = voice_at(context.content(), cursor, row_.at);
    note.pitch = pitch;
    if (!try_edit(context, [&](Content& content) {
            return write_block(content, block(cursor), {{.notes = {note.pack()}}});
        }))
        return;
    hear_note(context, block(cursor));
    step_on(context, cursor, step_);
}

// A digit goes to every note of the selection, and leaves rests as they are.
void Tracker::type_digit(EditorContext& context, const SongCursor& cursor, int digit) {
    const auto change = [&](WrittenNote note) {
        if (column_ == Column::octave) note.pitch = note.pitch % 12 + 12 * (digit - 2);
        if (column_ == Column::wave) note.wave = digit;
        if (column_ == Column::volume) note.volume = digit;
        if (column_ == Column::effect) note.effect = digit;
        if (note.pitch < 0 || note.pitch > Note::max_pitch) throw Refusal("notes go from c2 to d#7");
        if (note.volume > Note::max_volume || note.effect > 7) throw Refusal("type a digit from 0 to 7");
        return note.volume > 0 ? note.pack() : 0;
    };
    const NoteBlock chosen = block(cursor);
    const bool is_done = edit_notes(context, chosen, [&](Notes& notes) {
        for (int row = 0; row < std::ssize(notes); ++row)
            if (chosen.rows.contains(row) && is_heard(notes[row]))
                notes[row] = change(WrittenNote::unpack(notes[row]));
    });
    if (!is_done) return;
    hear_note(context, chosen);
    if (!has_selection()) step_on(context, cursor, step_);
}

}  // namespace mote::editor
