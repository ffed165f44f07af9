#include "tools/editor/screens/pattern_list.hpp"

#include <utility>

#include "runtime/machine/font.hpp"
#include "tools/editor/music/clipboard.hpp"

namespace mote::editor {
namespace {

constexpr int pattern_pitch = 8;

Patterns selected_patterns(const EditorContext& context, const SongCursor& cursor) {
    const Patterns all = context.content().patterns(cursor.song);
    return {all.begin() + cursor.pattern.range().from, all.begin() + cursor.pattern.range().to};
}

void change_patterns(EditorContext& context, int song, const std::function<void(Patterns&)>& change) {
    Patterns patterns = context.content().patterns(song);
    change(patterns);
    context.draft.edit().set_patterns(song, patterns);
}

// Replaces the selection with `patterns`, and leaves the cursor on the one at `offset` among them.
void replace_selection(EditorContext& context, SongCursor& cursor, const Patterns& patterns, int offset = 0) {
    const Range range = cursor.pattern.range();
    if (try_edit(context,
                 [&](Content& content) { return replace_patterns(content, cursor.song, range, patterns); }))
        cursor.pattern.move_to(range.from + offset);
    cursor.keep_inside(context.content());
}

void repeat_selection(EditorContext& context, SongCursor& cursor) {
    const Patterns once = selected_patterns(context, cursor);
    Patterns twice = once;
    for (const PatternData& pattern : once) twice.push_back({.sounds = pattern.sounds});
    replace_selection(context, cursor, twice, static_cast<int>(once.size()));
}

void move_selection(EditorContext& context, SongCursor& cursor, int step) {
    change_patterns(context, cursor.song, [&](Patterns& patterns) {
        if (!move_patterns(patterns, cursor.pattern.range(), step)) return;
        cursor.pattern.at += step;
        if (cursor.pattern.anchor) *cursor.pattern.anchor += step;
    });
}

// A paste takes the place of a selection or of an empty pattern, and otherwise goes after the cursor.
void paste_patterns(EditorContext& context, SongCursor& cursor) {
    Range range = cursor.pattern.range();
    if (!cursor.pattern.anchor && !is_silent(selected_patterns(context, cursor)[0])) range.from = range.to;
    try_edit(context, [&](Content& content) {
        const Patterns pasted = read_patterns(content, context.ui.pasted());
        const std::string notice = replace_patterns(content, cursor.song, range, pasted);
        cursor.pattern.move_to(range.from + static_cast<int>(pasted.size()) - 1);
        cursor.keep_inside(content);
        return notice.empty() ? "pasted " + counted(static_cast<int>(pasted.size()), "pattern") : notice;
    });
}

}  // namespace

void PatternList::take_keys(EditorContext& context, SongCursor& cursor) {
    const Ui& ui = context.ui;
    const BlockKeys keys(ui);
    Caret& caret = cursor.pattern;
    const int count = static_cast<int>(context.content().patterns(cursor.song).size());
    cursor.channel = std::clamp(cursor.channel + ui.arrows().x, 0, channel_count - 1);
    if (keys.rows != 0) caret.move_to(std::clamp(caret.at + keys.rows, 0, count - 1), ui.is_shifted());
    if (const auto place = jump_from(ui, caret.at, count)) caret.move_to(*place, ui.is_shifted());
    if (keys.selects_all) caret.select({0, count});
    if (keys.deselects) caret.anchor.reset();

    if (keys.copies) {
        context.copied = write_patterns(context.content(), selected_patterns(context, cursor));
        context.tell("copied " + counted(caret.range().size(), "pattern"));
    }
    if (keys.cuts || keys.removes) replace_selection(context, cursor, {});
    if (keys.inserts) {
        Patterns patterns(caret.range().size());
        for (const PatternData& pattern : selected_patterns(context, cursor))
            patterns.push_back({.sounds = pattern.sounds});
        replace_selection(context, cursor, patterns);
    }
    if (!ui.pasted().empty()) paste_patterns(context, cursor);
    if (keys.semitones != 0)
        try_edit(context, [&](Content& content) {
            return transpose_patterns(content, {cursor.song, caret.range()}, keys.semitones);
        });
    if (ui.typed('n')) repeat_selection(context, cursor);
    if (const int step = ui.typed('>') - ui.typed('<'); step != 0) move_selection(context, cursor, step);
    if (ui.pressed(Key::erase) || ui.typed('\b'))
        change_patterns(context, cursor.song, [&](Patterns& patterns) {
            patterns[caret.at].sounds[cursor.channel] = Voice::idle;
            for (int i = caret.range().from; caret.anchor && i < caret.range().to; ++i)
                patterns[i].sounds.fill(Voice::idle);
        });
}

void PatternList::mark_loop(EditorContext& context, int song, int pattern, LoopEnd which) {
    change_patterns(context, song, [&](Patterns& patterns) {
        context.content().is_numbered ? marker_.toggle(patterns, pattern, which)
                                      : marker_.mark(patterns, pattern, which);
    });
}

void PatternList::show(EditorContext& context, SongCursor& cursor, Rect area, bool has_keys) {
    Ui& ui = context.ui;
    show_buttons(context, cursor, area.corner());
    const Patterns patterns = context.content().patterns(cursor.song);
    const Rect table{area.left, area.top + 16, area.right, area.bottom};
    const int count = static_cast<int>(patterns.size()), rows = table.height() / pattern_pitch;
    const int at = cursor.pattern.at, width = (table.width() - 24) / channel_count;
    if (std::exchange(seen_, at) != at) first_ = std::clamp(first_, at - rows + 1, at);
    first_ = std::clamp(first_ - ui.wheel(table), 0, std::max(0, count - rows));

    ui.fill(table, ink::black);
    const auto cell_at = [&](int channel, int top) {
        return Rect::sized({table.left + 16 + channel * width, top}, width - 1, 7);
    };
    for (int channel = 0; channel < channel_count; ++channel)
        show_channel_label(context, cell_at(channel, table.top - 7), channel, "ch " + std::to_string(channel),
                           ink::lavender);

    const std::vector<std::string> names = context.content().names(Kind::sound);
    const std::vector<int> uses = count_uses(context.content());
    for (int index = first_; index < std::min(count, first_ + rows); ++index) {
        const Rect row =
            Rect::sized({table.left, table.top + (index - first_) * pattern_pitch}, table.width(), 7);
        if (cursor.pattern.anchor ? cursor.pattern.range().contains(index) : index == at && !has_keys)
            ui.fill(row, cursor.pattern.anchor ? selection_ink : ink::slate);
        if (index == context.sound_preview.pattern()) ui.fill(row, ink::plum);
        show_marks(context, cursor, patterns[index], index, row);
        for (int channel = 0; channel < channel_count; ++channel) {
            const int sound = patterns[index].sounds[channel];
            const Rect cell = cell_at(channel, row.top);
            const bool is_shared = sound >= 0 && uses[sound] > 1;
            const std::string about = sound < 0   ? "choose a sound"
                                      : is_shared ? names[sound] + ", in " + counted(uses[sound], "pattern")
                                                  : names[sound];
            const bool is_current = has_keys && index == at && channel == cursor.channel;
            if (is_current && ui.hint.empty())
                ui.hint = sound < 0 ? "enter: a sound; ctrl+t: tracker" : about;
            if (ui.label_button(cell, sound < 0 ? "." : shortened(names[sound], (width - 2) / glyph_width),
                                about, is_current)) {
                cursor.pattern.move_to(index, ui.is_shifted());
                cursor.channel = channel;
                if (!ui.is_shifted()) choose_sound(context, cursor);
            }
            if (is_shared) ui.fill({cell.left + 1, cell.bottom - 1, cell.left + 4, cell.bottom}, shared_ink);
            if (ui.clicked(cell, right_button))
                change_patterns(context, cursor.song,
                                [&](Patterns& all) { all[index].sounds[channel] = Voice::idle; });
        }
    }
}

void PatternList::show_buttons(EditorContext& context, SongCursor& cursor, Point corner) {
    Ui& ui = context.ui;
    if (ui.button(corner + Point{13, 0}, Icon::left, "move the pattern earlier (<)"))
        move_selection(context, cursor, -1);
    if (ui.button(corner + Point{21, 0}, Icon::right, "move the pattern later (>)"))
        move_selection(context, cursor, 1);
    if (context.content().is_numbered) {
        const bool stops = context.content().patterns(cursor.song)[cursor.pattern.at].stop;
        if (ui.label_button(Rect::sized(corner + Point{33, 0}, 17, 7), "stop", "end after this pattern",
                            stops))
            change_patterns(context, cursor.song,
                            [&](Patterns& all) { all[cursor.pattern.at].stop = !stops; });
        return;
    }
    if (ui.button(corner + Point{33, 0}, Icon::add, "new pattern, as this one (n)"))
        repeat_selection(context, cursor);
    if (ui.button(corner + Point{41, 0}, Icon::remove, "delete the pattern (ctrl+k)"))
        replace_selection(context, cursor, {});
}

void PatternList::show_marks(EditorContext& context, SongCursor& cursor, const PatternData& pattern,
                             int index, Rect row) {
    Ui& ui = context.ui;
    const Rect number = Rect::sized(row.corner(), 9, pattern_pitch);
    ui.text(std::to_string(index % 100), row.corner() + Point{1, 1}, pattern.stop ? ink::red : ink::lavender);
    ui.hover(number, "pattern " + std::to_string(index));
    if (ui.clicked(number)) cursor.pattern.move_to(index, ui.is_shifted());

    for (const bool is_start : {true, false}) {
        const Rect area = Rect::sized({is_start ? number.right : row.right - 7, row.top}, 7, pattern_pitch);
        const bool is_over =
            ui.hover(area, is_start ? "the loop starts here ({)" : "the loop goes back here (})");
        const bool is_marked = is_start ? pattern.loop_start : pattern.loop_back;
        ui.icon(is_start ? Icon::loop_start : Icon::loop_back, area.corner() + Point{1, 1},
                is_marked ? ink::green
                : is_over ? ink::yellow
                          : ink::navy);
        if (ui.clicked(area))
            mark_loop(context, cursor.song, index, is_start ? LoopEnd::start : LoopEnd::end);
    }
}

}  // namespace mote::editor
