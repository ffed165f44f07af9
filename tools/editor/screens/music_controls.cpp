#include "tools/editor/screens/music_controls.hpp"

#include "tools/editor/music/patterns.hpp"

namespace mote::editor {
namespace {

namespace scancode {
constexpr Key insert{73}, home{74}, page_up{75}, end{77}, page_down{78}, left_alt{226}, right_alt{230};
constexpr int f5 = 62;
// By semitone: the rows from Z and from Q, with the black keys above them.
constexpr int piano[] = {29, 22, 27, 7, 6,  25, 10, 5,  11, 17, 13, 16, 20,
                         31, 26, 32, 8, 21, 34, 23, 35, 28, 36, 24, 12};
}  // namespace scancode

bool is_alt_held(const Ui& ui) {
    return ui.held(scancode::left_alt) || ui.held(scancode::right_alt);
}

}  // namespace

int note_ink(const WrittenNote& note) {
    return note.wave < 8 ? 8 + note.wave : ink::white;
}

// Names often share their start, as in "theme_bass", so a long one keeps some of its last word.
std::string shortened(const std::string& name, int columns) {
    const size_t room = columns, last_word = name.rfind('_');
    if (name.size() <= room || last_word == name.npos || last_word < room / 2) return name.substr(0, room);
    const std::string end = name.substr(last_word, room - 2);
    return name.substr(0, room - end.size()) + end;
}

void Piano::show_octave(Ui& ui, Point corner) {
    ui.number(corner, "oct", octave_, 2, 6, "octave of the piano keys (- =)");
    octave_ = std::clamp(octave_ + ui.typed('=') - ui.typed('-'), 2, 6);
}

std::vector<int> Piano::pitches_pressed(const Ui& ui) const {
    std::vector<int> pitches;
    for (int semitone = 0; semitone < std::ssize(scancode::piano) && !ui.is_commanded(); ++semitone)
        if (ui.pressed(Key{scancode::piano[semitone]})) pitches.push_back(12 * (octave_ - 2) + semitone);
    return pitches;
}

BlockKeys::BlockKeys(const Ui& ui)
    : copies(ui.typed(ctrl('c')) || ui.typed(ctrl('x'))),
      cuts(ui.typed(ctrl('x'))),
      inserts(ui.pressed(scancode::insert) || ui.typed(ctrl('b'))),
      removes(ui.typed(ctrl('k'))),
      selects_all(ui.typed(ctrl('a'))),
      deselects(ui.typed('\x1b')),
      semitones(is_alt_held(ui) ? -ui.arrows().y * (ui.is_shifted() ? 12 : 1) : 0),
      rows(is_alt_held(ui) ? 0 : ui.arrows().y) {}

std::optional<int> jump_from(const Ui& ui, int at, int count) {
    constexpr int page = 8;
    if (ui.pressed(scancode::home)) return 0;
    if (ui.pressed(scancode::end)) return count - 1;
    if (ui.pressed(scancode::page_up)) return std::max(0, at - page);
    if (ui.pressed(scancode::page_down)) return std::min(count - 1, at + page);
    return std::nullopt;
}

std::optional<int> function_key(const Ui& ui, int count) {
    for (int i = 0; i < count; ++i)
        if (ui.pressed(Key{scancode::f5 + i})) return i;
    return std::nullopt;
}

void show_channel_label(EditorContext& context, Rect area, int channel, std::string_view label, int colour) {
    Ui& ui = context.ui;
    const bool is_muted = context.sound_preview.muted[channel];
    const bool is_over = ui.hover(area, "mute (f" + std::to_string(5 + channel) + "); right click: solo");
    ui.text(label, area.corner() + Point{1, 1}, is_over ? ink::yellow : is_muted ? ink::slate : colour);
    if (is_muted) ui.fill(Rect::sized(area.corner() + Point{0, 3}, area.width(), 1), ink::red);
    if (ui.clicked(area) || ui.clicked(area, right_button)) toggle_mute(context, channel, !ui.clicked(area));
}

void toggle_mute(EditorContext& context, int channel, bool is_solo) {
    std::bitset<channel_count>& muted = context.sound_preview.muted;
    const auto others = ~std::bitset<channel_count>().set(channel);
    muted = !is_solo ? muted ^ ~others : muted == others ? 0 : others;
}

bool try_edit(EditorContext& context, const std::function<std::string(Content&)>& change) {
    try {
        Content content = context.content();
        const std::string notice = change(content);
        context.draft.edit() = std::move(content);
        context.notice_frames = 0;
        if (!notice.empty()) context.tell(notice);
        return true;
    } catch (const Refusal& refusal) {
        context.tell(refusal.what());
        return false;
    }
}

bool AssetWatch::has_changed(EditorContext& context, Kind kind) {
    const std::vector<std::string> names = context.content().names(kind);
    const int index = context.chosen(kind);
    const bool is_same = names[index] == name_ || (index == index_ && names.size() == count_);
    name_ = names[index];
    index_ = index;
    count_ = names.size();
    return !is_same;
}

void choose_sound(EditorContext& context, const SongCursor& cursor) {
    std::vector<std::string> names = context.content().names(Kind::sound);
    names.resize(names.size() - context.content().sample_names.size());
    names.insert(names.begin(), "(silence)");
    const int current = context.content().patterns(cursor.song)[cursor.pattern.at].sounds[cursor.channel];
    context.dialog = menu(std::move(names), current + 1, [&context, cursor](int item) {
        const int song = context.chosen(Kind::music);
        Patterns patterns = context.content().patterns(song);
        patterns[cursor.pattern.at].sounds[cursor.channel] = item - 1;
        context.draft.edit().set_patterns(song, patterns);
        if (item > 0 && !context.sound_preview.is_playing_music()) context.sound_preview.play_sound(item - 1);
    });
}

}  // namespace mote::editor
