#include "tools/editor/screens/music_page.hpp"

#include <fmt/format.h>

#include "runtime/base/text.hpp"

namespace mote::editor {
namespace {

constexpr Icon repeat_song_icon{0b11110'10010'10111'10010'11100};
constexpr Icon repeat_pattern_icon{0b11011'10001'10101'10001'11011};
constexpr Icon follow_icon{0b00000'01110'10101'01110'00000};
constexpr Icon tracker_icon{0b11011'00000'11011'00000'11011};

using Repeat = SoundPreview::Repeat;

}  // namespace

void MusicPage::show(EditorContext& context) {
    Ui& ui = context.ui;
    if (watch_.has_changed(context, Kind::music)) {
        cursor_ = {};
        list_ = {};
        tracker_.go_to_start();
        context.sound_preview.stop();
    }
    cursor_.song = context.chosen(Kind::music);
    if (follows_ && !ui.is_pointer_down() && !context.dialog) follow_playing(context.sound_preview);
    cursor_.keep_inside(context.content());

    const Rect area = context.page_area();
    const bool has_both = area.width() >= 2 * screen_side;
    Rect list = area, tracker = area;
    if (has_both) {
        list.right = std::clamp(area.width() * 2 / 5, screen_side, 2 * screen_side);
        tracker.left = list.right + (area.width() > 2 * screen_side + 2 ? 2 : 0);
        const auto is_clicked = [&](Rect side) {
            return ui.clicked({side.left, side.top + 16, side.right, side.bottom});
        };
        is_in_tracker_ = is_clicked(tracker) || (is_in_tracker_ && !is_clicked(list));
    }
    take_keys(context);
    // A dialog that a key has just opened is about a pattern that no click may now remove.
    ui.ignores_input |= context.dialog != nullptr;
    show_buttons(context);
    is_in_tracker_ ? cursor_.pattern.anchor.reset() : tracker_.deselect();
    if (has_both || !is_in_tracker_) list_.show(context, cursor_, list, !is_in_tracker_);
    if (has_both || is_in_tracker_) tracker_.show(context, cursor_, tracker, is_in_tracker_);

    context.sound_preview.repeated = cursor_.pattern.range();
    // The sound editor then opens on what the tracker is on.
    const int sound = context.content().patterns(cursor_.song)[cursor_.pattern.at].sounds[cursor_.channel];
    if (is_in_tracker_ && sound >= 0) context.chosen(Kind::sound) = sound;
}

void MusicPage::take_keys(EditorContext& context) {
    const Ui& ui = context.ui;
    is_in_tracker_ ? tracker_.take_keys(context, cursor_) : list_.take_keys(context, cursor_);
    if (ui.typed('\r')) choose_sound(context, cursor_);
    if (ui.typed('{')) list_.mark_loop(context, cursor_.song, cursor_.pattern.at, LoopEnd::start);
    if (ui.typed('}')) list_.mark_loop(context, cursor_.song, cursor_.pattern.at, LoopEnd::end);
    if (const auto channel = function_key(ui, channel_count)) toggle_mute(context, *channel, ui.is_shifted());
    if (ui.typed(ctrl('g')))
        ask_timing(context, tracker_.has_selection() ? tracker_.block(cursor_).part()
                                                     : SongPart{cursor_.song, cursor_.pattern.range()});
}

void MusicPage::show_buttons(EditorContext& context) {
    Ui& ui = context.ui;
    SoundPreview& preview = context.sound_preview;
    const Rect area = context.page_area();
    const bool is_playing = preview.is_playing_music();
    if (ui.button(area.corner() + Point{1, 0}, is_playing ? Icon::stop : Icon::play,
                  "play from here, stop (space)", ' '))
        is_playing ? preview.stop() : preview.play_music(cursor_.song, cursor_.pattern.at);

    const auto place = [&](int from_right) { return Point{area.right - 8 * from_right, area.top}; };
    const auto show_repeat = [&](Point corner, Icon icon, std::string_view about, char key, Repeat repeat,
                                 int first) {
        if (ui.button(corner, icon, about, key, preview.repeat() == repeat))
            preview.repeat() == repeat ? preview.stop() : preview.play_music(cursor_.song, first, repeat);
    };
    show_repeat(place(5), repeat_song_icon, "loop the song (ctrl+l)", ctrl('l'), Repeat::song,
                cursor_.pattern.at);
    show_repeat(place(4), repeat_pattern_icon, "loop this pattern (ctrl+p)", ctrl('p'), Repeat::patterns,
                cursor_.pattern.range().from);
    follows_ ^= ui.button(place(3), follow_icon, "follow what plays (ctrl+f)", ctrl('f'), follows_);
    if (ui.button(place(2), Icon::duplicate, "own copy if shared (ctrl+u)", ctrl('u')))
        try_edit(context, [&](Content& content) {
            const int copies =
                unshare(content, is_in_tracker_ ? tracker_.block(cursor_).part()
                                                : SongPart{cursor_.song, cursor_.pattern.range()});
            return copies > 0 ? "copied " + counted(copies, "shared sound") : "nothing here is shared";
        });
    is_in_tracker_ ^=
        ui.button(place(1), tracker_icon, "tracker, or list (ctrl+t)", ctrl('t'), is_in_tracker_);
}

// Following waits while there is a selection, which it would drag along.
void MusicPage::follow_playing(const SoundPreview& preview) {
    if (preview.pattern() < 0 || cursor_.pattern.anchor || tracker_.has_selection()) return;
    // A repeated pattern is the one that the cursor is on, so there it is the music that follows.
    if (preview.repeat() != Repeat::patterns) cursor_.pattern.at = preview.pattern();
    if (cursor_.pattern.at != preview.pattern()) return;
    int row = preview.row(cursor_.channel);
    for (int channel = 0; channel < channel_count && row < 0; ++channel) row = preview.row(channel);
    if (row >= 0) tracker_.go_to_row(row);
}

void MusicPage::ask_timing(EditorContext& context, const SongPart& part) const {
    Sound shown = tracks_in(context.content(), part.song, cursor_.pattern.at)[cursor_.channel];
    if (shown.notes.empty() || (shown.loop_end > 0 && part.channels.size() > 1))
        shown = blank_track(context.content(), part.song, cursor_.pattern.at);
    const Timing old{shown.speed, static_cast<int>(shown.notes.size())};
    const auto accept = [&context, part, old](const std::string& text) {
        std::vector<std::string_view> words = split_at(text, ' ');
        std::erase(words, "");
        const auto number = [&](size_t index, int otherwise) {
            return index < words.size() ? parse_count(words[index]) : otherwise;
        };
        const std::optional<int> speed = number(0, old.speed), length = number(1, old.length);
        if (!speed || !length || words.size() > 2)
            throw Refusal("type a speed, or a speed and a length, such as 12 32");
        Content content = context.content();
        const SongPart now{context.chosen(Kind::music), part.patterns, part.channels};
        const std::string notice = retime(content, now, old, {*speed, *length});
        context.draft.edit() = std::move(content);
        if (!notice.empty()) context.tell(notice);
    };
    context.dialog = prompt("speed and length", fmt::format("{} {}", old.speed, old.length), accept);
}

bool MusicPage::reveal_change(EditorContext& context, const Content& before) {
    const Content& now = context.content();
    const int song = context.chosen(Kind::music);
    if (now.count(Kind::music) == 0 || now.names(Kind::music) != before.names(Kind::music) ||
        now.is_numbered != before.is_numbered)
        return false;
    const Patterns old = before.patterns(song), fresh = now.patterns(song);
    const auto reveal = [&](int pattern) {
        if (pattern >= std::ssize(old) || pattern >= std::ssize(fresh)) return old.size() != fresh.size();
        for (int channel = 0; channel < channel_count; ++channel) {
            const int was = old[pattern].sounds[channel], is = fresh[pattern].sounds[channel];
            const Sound a = was < 0 ? Sound{} : track(before, was), b = is < 0 ? Sound{} : track(now, is);
            if (a == b) continue;
            if (!is_in_tracker_ || tracker_.has_selection()) return true;
            const Range rows{0, most_notes(now)};
            const Notes from = slice(a.notes, rows), to = slice(b.notes, rows);
            if (from != to)
                tracker_.go_to_row(static_cast<int>(std::ranges::mismatch(from, to).in1 - from.begin()));
            cursor_.channel = channel;
            return true;
        }
        return old[pattern].loop_start != fresh[pattern].loop_start ||
               old[pattern].loop_back != fresh[pattern].loop_back;
    };
    if (cursor_.pattern.at < std::ssize(old) && reveal(cursor_.pattern.at)) return true;
    for (int pattern = 0; pattern <= std::ssize(fresh); ++pattern) {
        if (!reveal(pattern)) continue;
        cursor_.pattern.move_to(pattern);
        return true;
    }
    return false;
}

HelpLines music_help() {
    return {{"", "music"},
            {"ctrl+t", "tracker, or list"},
            {"space", "play from here, stop"},
            {"ctrl+l p", "loop song, pattern"},
            {"ctrl+f", "follow what plays"},
            {"f5 to f8", "mute; shift: solo"},
            {"enter", "choose a sound"},
            {"ctrl+u", "own copy if shared"},
            {"ctrl+g", "speed and length"},
            {"{ }", "mark the loop"},
            {"", "the list of patterns"},
            {"del right", "silence"},
            {"n", "new one, as this one"},
            {"< >", "move earlier, later"},
            {"", "the tracker"},
            {"z to i", "piano; - =: octave"},
            {"0 to 7", "in the other columns"},
            {". del", "rest"},
            {"_ +", "rows to step"},
            {"ctrl+side", "next channel"},
            {"ctrl+down", "next or new pattern"},
            {"", "notes and patterns"},
            {"shift", "selects; ctrl+a: all"},
            {"ctrl+c x", "copy, cut; v: paste"},
            {"ins", "insert; or ctrl+b"},
            {"ctrl+k", "remove, and close up"},
            {"alt+up", "transpose; or down"},
            {"+shift", "by an octave"}};
}

}  // namespace mote::editor
