// Draws the tracker, and takes the pointer. tracker_keys.cpp has what the keyboard does.
#include <fmt/format.h>

#include <utility>

#include "runtime/base/text.hpp"
#include "runtime/machine/font.hpp"
#include "tools/editor/screens/tracker.hpp"

namespace mote::editor {

struct Tracker::Layout {
    static constexpr int margin = 12;  // For the numbers of the rows.
    static constexpr int heading_height = 14;

    Layout(Rect area, int first_row, int row_total)
        : table{area.left, area.top + 8 + heading_height, area.right, area.bottom},
          first(first_row),
          count(row_total),
          width((table.width() - margin) / channel_count),
          gap(std::min((width - 26) / 4, 4)),
          pitch(table.height() >= 7 * count ? 7 : glyph_height) {}

    int rows() const { return (table.height() - 1) / pitch; }
    int left(int channel) const { return table.left + margin + channel * width; }
    Rect row(int index) const {
        return Rect::sized({table.left, table.top + (index - first) * pitch}, table.width(), 7);
    }
    Rect cell(int channel, int index) const {
        return Rect::sized({left(channel), row(index).top}, width - 1, 7);
    }
    // A note's name has two characters, and each other column has one.
    Rect field(int channel, int index, Column column) const {
        const int place = static_cast<int>(column);
        const int x = place == 0 ? 0 : (place + 1) * glyph_width + (place > 1 ? 1 + (place - 1) * gap : 0);
        return Rect::sized(cell(channel, index).corner() + Point{x, 0},
                           (place == 0 ? 2 : 1) * glyph_width + 1, 7);
    }

    Rect table;
    int first;
    int count;
    int width;
    int gap;
    int pitch;
};

void Tracker::show(EditorContext& context, SongCursor& cursor, Rect area, bool has_keys) {
    Ui& ui = context.ui;
    const Point corner = area.corner();
    piano_.show_octave(ui, corner + Point{11, 0});
    ui.number(corner + Point{32, 0}, "step", step_, 0, 8, "rows to move after a key (_ +)");
    step_ = std::clamp(step_ + ui.typed('+') - ui.typed('_'), 0, 8);
    const int last = static_cast<int>(context.content().patterns(cursor.song).size()) - 1;
    if (int pattern = cursor.pattern.at;
        ui.number(corner + Point{57, 0}, "pat", pattern, 0, last, "pattern (ctrl+up, ctrl+down)"))
        cursor.pattern.move_to(pattern);

    keep_inside(context, cursor);
    Layout layout(area, first_, row_count(context.content(), cursor.song, cursor.pattern.at));
    take_pointer(context, cursor, layout);
    // Some rows beyond the cursor stay in view, but not under a drag, which would then run away.
    const int rows = layout.rows(), ahead = ui.is_pointer_down() ? 0 : rows / 4;
    if (std::exchange(seen_, row_.at) != row_.at)
        first_ = std::clamp(first_, row_.at + ahead - rows + 1, row_.at - ahead);
    layout.first = first_ =
        std::clamp(first_ - 4 * ui.wheel(layout.table), 0, std::max(0, layout.count - rows));

    if (const int playing = context.sound_preview.pattern(); playing >= 0) {
        const Rect label = Rect::sized(corner + Point{0, 15}, Layout::margin - 1, 7);
        ui.fill(label, ink::plum);
        ui.text(fmt::format("{:>2}", playing % 100), label.corner() + Point{2, 1}, ink::white);
        ui.hover(label, fmt::format("pattern {} is playing", playing));
    }
    ui.fill(layout.table, ink::black);
    for (int row = first_; row < std::min(layout.count, first_ + rows); ++row) {
        if (row % 4 == 0) ui.fill(layout.row(row), ink::navy);
        ui.text(fmt::format("{:>{}}", row, layout.count > 100 ? 3 : 2),
                layout.row(row).corner() + Point{layout.count > 100 ? 0 : 2, 1},
                row == row_.at ? ink::white
                : row % 4 == 0 ? ink::lavender
                               : ink::slate);
    }
    for (int channel = 0; channel < channel_count; ++channel) {
        ui.fill(Rect::sized({layout.left(channel) - 1, layout.table.top}, 1, layout.table.height()),
                ink::navy);
        show_heading(context, cursor, layout, channel);
        draw_channel(context, cursor, layout, channel, has_keys);
    }
    if (has_keys && ui.hint.empty()) ui.hint = hint(context, cursor);
}

void Tracker::show_heading(EditorContext& context, const SongCursor& cursor, const Layout& layout,
                           int channel) {
    Ui& ui = context.ui;
    const int index = context.content().patterns(cursor.song)[cursor.pattern.at].sounds[channel];
    const Rect label =
        Rect::sized({layout.left(channel), layout.table.top - Layout::heading_height}, layout.width - 1, 7);
    if (index < 0)
        return show_channel_label(context, label, channel, "ch " + std::to_string(channel), ink::lavender);

    const Sound sound = track(context.content(), index);
    const bool is_shared = count_uses(context.content())[index] > 1;
    const std::string name = shortened(sound.name, (label.width() - 1) / glyph_width - is_shared);
    show_channel_label(context, label, channel, is_shared ? name + "*" : name,
                       is_shared ? shared_ink : ink::white);

    const bool is_wide = layout.width >= 54;
    int speed = sound.speed, length = static_cast<int>(sound.notes.size());
    const Point corner = label.corner() + Point{is_wide ? 0 : -1, 7};
    if (ui.number(corner, is_wide ? "spd" : "", speed, 1, 255, "speed; ctrl+g sets all four"))
        try_edit(context, [&](Content& content) {
            set_track_speed(content, index, speed);
            return "";
        });
    if (ui.number(corner + Point{is_wide ? 27 : 14, 0}, is_wide ? "len" : "", length, 1,
                  most_notes(context.content()), "length; ctrl+g sets all four"))
        try_edit(context, [&](Content& content) {
            set_track_length(content, index, length);
            const int lost = count_heard(sound.notes) - count_heard(track(content, index).notes);
            return lost > 0 ? "cut off " + counted(lost, "note") : "";
        });
}

void Tracker::take_pointer(EditorContext& context, SongCursor& cursor, const Layout& layout) {
    const Ui& ui = context.ui;
    if (!ui.dragged(layout.table)) return;
    const int channel = std::clamp((ui.pointer().x - layout.left(0)) / layout.width, 0, channel_count - 1);
    const int row =
        std::clamp(first_ + (ui.pointer().y - layout.table.top) / layout.pitch, 0, layout.count - 1);
    if (!ui.clicked(layout.table)) {
        if (ui.motion() != Point{} && (channel != cursor.channel || row != row_.at))
            move_to(cursor, channel, row, true);
        return;
    }
    move_to(cursor, channel, row, ui.is_shifted());
    column_ = Column::note;
    for (int column = 1; column < column_count; ++column)
        if (ui.pointer().x > layout.field(channel, row, Column{column}).left) column_ = Column{column};
}

void Tracker::draw_channel(EditorContext& context, const SongCursor& cursor, const Layout& layout,
                           int channel, bool has_keys) const {
    Ui& ui = context.ui;
    const SoundPreview& preview = context.sound_preview;
    const Sound sound = tracks_in(context.content(), cursor.song, cursor.pattern.at, Range::only(channel))[0];
    const NoteBlock chosen = block(cursor);
    const auto is_selected = [&](int row) {
        return has_selection() && chosen.channels.contains(channel) && chosen.rows.contains(row);
    };
    const int playing = preview.pattern() == cursor.pattern.at ? preview.row(channel) : -1;
    const Range shown{first_, std::min(layout.count, first_ + layout.rows())};
    for (int row = shown.from; row < shown.to; ++row) {
        const Rect cell = layout.cell(channel, row);
        if (is_selected(row)) ui.fill(cell, selection_ink);
        if (row == playing) ui.fill(cell, ink::plum);
        if (row >= sound.loop_start && row < sound.loop_end)
            ui.fill({cell.right - 1, cell.top, cell.right, cell.bottom}, ink::blue);
    }
    for (int row = shown.from; row < shown.to; ++row) {
        const bool is_present = row < std::ssize(sound.notes);
        const WrittenNote note = WrittenNote::unpack(is_present ? sound.notes[row] : 0);
        const std::string name = pitch_name(note.pitch);
        const std::pair<std::string, int> fields[] = {{name.substr(0, name.size() - 1), ink::white},
                                                      {name.substr(name.size() - 1), ink::silver},
                                                      {{digit_text(note.wave)}, note_ink(note)},
                                                      {{digit_text(note.volume)}, ink::blue},
                                                      {{note.effect != 0 ? digit_text(note.effect) : '.'},
                                                       note.effect != 0 ? ink::yellow : ink::slate}};
        for (int column = 0; column < column_count; ++column) {
            const Rect field = layout.field(channel, row, Column{column});
            const bool is_current = channel == cursor.channel && row == row_.at && Column{column} == column_;
            if (is_current) ui.fill(field, has_keys ? ink::white : ink::lavender);
            const bool is_dim = note.volume == 0 || preview.muted[channel];
            const std::string text = note.volume > 0 ? fields[column].first
                                     : is_present || (sound.notes.empty() && column == 0) ? "."
                                                                                          : "";
            ui.text(text, field.corner() + Point{1, 1},
                    is_current         ? ink::black
                    : is_selected(row) ? ink::white
                    : is_dim           ? ink::slate
                                       : fields[column].second);
        }
    }
}

std::string Tracker::hint(const EditorContext& context, const SongCursor& cursor) const {
    constexpr const char* about[] = {"type a note: z to m, q to i", "octave: 2 to 7",
                                     "wave: 0 to 7; 8 to f: an sfx", "volume: 0 to 7", "effect: 0 to 7"};
    const int sound = context.content().patterns(cursor.song)[cursor.pattern.at].sounds[cursor.channel];
    if (sound < 0) return "type a note, or enter: a sound";
    const uint16_t note = slice(track(context.content(), sound).notes, Range::only(row_.at))[0];
    const int uses = count_uses(context.content())[sound];
    std::string text = is_heard(note) ? describe_note(note) : about[static_cast<int>(column_)];
    if (uses == 1 || column_ != Column::note) return text;
    return fmt::format("in {} patterns; ctrl+u: own copy    {}", uses, text);
}

}  // namespace mote::editor
