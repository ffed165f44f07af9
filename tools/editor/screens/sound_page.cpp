#include "tools/editor/screens/sound_page.hpp"

#include <fmt/format.h>

#include "runtime/machine/font.hpp"
#include "tools/editor/music/clipboard.hpp"
#include "tools/editor/music/tracks.hpp"

namespace mote::editor {
namespace {

constexpr int pitch_count = Note::max_pitch + 1;

Rect pitch_area(Rect page) {
    return {page.left, page.top + 17, page.right, page.bottom - 23};
}

void show_sample(EditorContext& context, int index) {
    Ui& ui = context.ui;
    const Rect area = pitch_area(context.page_area());
    const auto& pcm = context.draft.samples().samples[index - context.content().assets.sounds.size()].pcm;
    if (ui.button({1, 17}, Icon::play, "play (space); esc stops", ' '))
        context.sound_preview.play_sound(index);
    if (ui.typed('\x1b')) context.sound_preview.stop();
    ui.text("a sample of " + std::to_string(pcm.size() * 1000 / sample_rate) + " ms", {12, 18},
            ink::lavender);
    ui.fill(area, ink::black);
    ui.hover(area, "mote import replaces a sample");
    const auto y_of = [&](int level) { return area.top + ((INT16_MAX - level) * area.height() >> 16); };
    for (int x = 0; x < area.width() && !pcm.empty(); ++x) {
        const auto from = pcm.begin() + std::ssize(pcm) * x / area.width();
        const auto to = std::max(from + 1, pcm.begin() + std::ssize(pcm) * (x + 1) / area.width());
        const auto [low, high] = std::minmax_element(from, to);
        ui.fill(Rect::spanning({x, y_of(*low)}, {x, y_of(*high)}), ink::green);
    }
}

int length_of(const Sound& sound) {
    return static_cast<int>(sound.notes.size());
}

}  // namespace

// Where the notes are on the page. A short sound has wider notes.
struct SoundPage::Graph {
    Graph(Rect page, const Sound& sound)
        : pitches(pitch_area(page)),
          volumes{page.left, pitches.bottom + 1, page.right, pitches.bottom + 15},
          width(std::clamp(page.width() / (length_of(sound) <= 16   ? 16
                                           : length_of(sound) <= 32 ? 32
                                                                    : 64),
                           4, 24)),
          notes(std::max(length_of(sound) <= 16 ? 17 : 32, page.width() / width)) {}

    int y_of(int pitch) const {
        return pitches.bottom - ((pitch + 1) * pitches.height() + pitch_count - 1) / pitch_count;
    }
    int pitch_at(int y) const { return (pitches.bottom - 1 - y) * pitch_count / pitches.height(); }

    Rect pitches;
    Rect volumes;
    int width;  // Of a note.
    int notes;  // How many are in view.
};

void SoundPage::show(EditorContext& context) {
    if (watch_.has_changed(context, Kind::sound)) {
        cursor_ = {};
        first_ = 0;
        early_end_.reset();
    }
    const int index = context.chosen(Kind::sound);
    if (context.content().is_sample(index)) return show_sample(context, index);
    Sound sound = context.content().sound(index);
    const Graph graph(context.page_area(), sound);
    move_cursor(context, sound, graph);

    show_settings(context, sound);
    show_loop(context, sound);
    show_voice(context, sound);
    const bool is_preset = show_presets(context, sound);
    try {
        edit_block(context, sound);
    } catch (const Refusal& refusal) {
        context.tell(refusal.what());
    }
    take_keys(context, sound);
    take_pointer(context, sound, graph);
    draw_notes(context, sound);
    if (sound != context.content().sound(index)) context.draft.edit().set_sound(index, sound);
    if (is_preset) context.sound_preview.play_sound(index);
}

void SoundPage::move_cursor(EditorContext& context, const Sound& sound, const Graph& graph) {
    const Ui& ui = context.ui;
    // One place past the end of a named sound is where typing makes it longer.
    const int places = std::min(length_of(sound) + 1, most_notes(context.content()));
    if (const int step = ui.arrows().x - 8 * ui.wheel(graph.pitches); step != 0)
        cursor_.move_to(cursor_.at + step, ui.is_shifted());
    if (const auto place = jump_from(ui, cursor_.at, length_of(sound)))
        cursor_.move_to(*place, ui.is_shifted());
    if (BlockKeys(ui).selects_all) cursor_.select({0, length_of(sound)});
    if (BlockKeys(ui).deselects) cursor_.anchor.reset();
    cursor_.keep_below(cursor_.anchor ? length_of(sound) : places);
    first_ = std::clamp(first_, cursor_.at - graph.notes + 1, cursor_.at);
    first_ = std::clamp(first_, 0, std::max(0, places - graph.notes));
}

void SoundPage::show_settings(EditorContext& context, Sound& sound) {
    Ui& ui = context.ui;
    SoundPreview& preview = context.sound_preview;
    const bool is_playing = preview.note() >= 0 || preview.is_playing_music();
    if (ui.button({1, 17}, is_playing ? Icon::stop : Icon::play, "play, stop (space)", ' '))
        is_playing ? preview.stop() : preview.play_sound(context.chosen(Kind::sound));
    ui.number({10, 17}, "spd", sound.speed, 1, 255, "ticks a note; right click: less");
    ui.number({90, 17}, "vol", voice_.volume, 1, Note::max_volume, "volume of new notes");
    piano_.show_octave(ui, {109, 17});

    const Rect page = context.page_area();
    const bool is_wide = page.width() >= 180;
    Point corner{0, page.bottom - 7};
    for (const auto& [name, place, levels] : written_filters) {
        const int old = sound.filters / place % levels;
        if (int level = old; ui.number(corner, is_wide ? name : name.substr(0, 4), level, 0, levels - 1,
                                       std::string(name) + " filter"))
            sound.filters += (level - old) * place;
        corner.x += is_wide ? 36 : 26;
    }
}

// Whatever order a loop's ends are set in, there is a loop: an end that is not past the start stands for the
// end of the sound.
void SoundPage::show_loop(EditorContext& context, Sound& sound) {
    Ui& ui = context.ui;
    const int count = length_of(sound);
    if (sound.loop_end != count) early_end_.reset();
    int start = sound.loop_start, end = early_end_.value_or(sound.loop_end);
    bool is_set = ui.number({38, 17}, "loop", start, 0, count, "the loop's first note ({)");
    is_set |= ui.number({68, 17}, "to", end, 0, count,
                        early_end_ ? "not past the start: to the end" : "the loop's end (}); 0: no loop");
    if (is_set) {
        early_end_ = end > 0 && end <= start ? std::optional(end) : std::nullopt;
        sound.loop_start = early_end_ ? std::min(start, count - 1) : start;
        sound.loop_end = early_end_ ? count : end;
    }

    const Range marked{std::min(cursor_.range().from, count - 1), std::min(cursor_.range().to, count)};
    const bool marks_start = ui.typed('{'), marks_end = ui.typed('}');
    if (!marks_start && !marks_end) return;
    const bool has_loop = sound.loop_end > sound.loop_start;
    early_end_.reset();
    if (marks_start || cursor_.anchor) sound.loop_start = marked.from;
    if (marks_end || cursor_.anchor) sound.loop_end = marked.to;
    if (marks_start && (sound.loop_end <= sound.loop_start || (!has_loop && !cursor_.anchor)))
        sound.loop_end = count;
    if (sound.loop_end <= sound.loop_start) sound.loop_start = 0;
}

void SoundPage::show_voice(EditorContext& context, const Sound& sound) {
    Ui& ui = context.ui;
    const uint16_t before = voice_.pack();
    for (int i = 0; i < 8; ++i) {
        const int wave = i + (ui.is_shifted() ? 8 : 0);
        if (ui.button({8 * i, 25}, wave_icons[i], "wave: " + wave_name(wave), 0, voice_.wave % 8 == i))
            voice_.wave = wave;
        ui.fill(Rect::sized({8 * i, 32}, 7, 1), note_ink({.wave = i}));
        if (ui.button({65 + 8 * i, 25}, effect_icons[i], "effect: " + effect_name(i), 0, voice_.effect == i))
            voice_.effect = i;
    }
    if (voice_.pack() != before) context.sound_preview.play_note(voice_.pack(), sound.filters);
}

// The buttons are shown where there is room for them. Returns whether the sound was replaced.
bool SoundPage::show_presets(EditorContext& context, Sound& sound) {
    Ui& ui = context.ui;
    std::optional<int> chosen = function_key(ui, preset_names.size());
    for (int i = 0, x = screen_side + 6; i < std::ssize(preset_names); ++i) {
        const std::string_view name = preset_names[i];
        const Rect area =
            Rect::sized({x, 17 + i / 3 * 8}, glyph_width * static_cast<int>(name.size()) + 1, 7);
        if (context.page_area().right >= screen_side + 110 &&
            ui.label_button(area, name, fmt::format("start from this sound (f{}); again: another", 5 + i)))
            chosen = i;
        x = i == 2 ? screen_side + 6 : x + (i % 3 == 0 ? 42 : 22);
    }
    if (!chosen) return false;
    // On the music page the same keys mute, and the habit must not cost a part of the song.
    if (context.sound_preview.is_playing_music()) {
        context.tell("this replaces the sound; stop the music first (space)");
        return false;
    }

    const Sound old = sound;
    while (sound.notes == old.notes) {
        sound = preset_sound(Preset{*chosen}, variations_[*chosen]++);
        sound.name = old.name;
        if (context.content().is_numbered) sound.notes.resize(sfx_layout::notes);
    }
    cursor_ = {};
    context.tell(
        fmt::format("{} {}; f{}: another", preset_names[*chosen], variations_[*chosen], 5 + *chosen));
    return true;
}

void SoundPage::edit_block(EditorContext& context, Sound& sound) {
    const Ui& ui = context.ui;
    const BlockKeys keys(ui);
    const Range range = cursor_.range();
    const bool is_fixed = context.content().is_numbered;
    if (keys.copies) {
        context.copied = write_notes({sound}, range);
        context.tell("copied " + counted(range.size(), "note"));
    }
    if (keys.cuts || ui.pressed(Key::erase)) clear_notes(sound.notes, range);
    if (!ui.pasted().empty()) paste(context, sound);
    if (keys.inserts && !is_fixed) insert_rests(sound, range);
    if (const int lost = keys.inserts && is_fixed ? push_down(sound.notes, range) : 0; lost > 0)
        context.tell(counted(lost, "note") + " fell off the end");
    if (keys.removes) {
        is_fixed ? pull_up(sound.notes, range) : remove_notes(sound, range);
        cursor_.move_to(std::min(range.from, length_of(sound)));
    }
    if (ui.arrows().y == 0) return;
    transpose(sound.notes, range, -ui.arrows().y * (ui.is_shifted() ? 12 : 1));
    if (const uint16_t note = slice(sound.notes, range)[0];
        is_heard(note) && context.sound_preview.note() < 0)
        context.sound_preview.play_note(note, sound.filters);
}

// Notes that are pasted into an empty sound bring their speed and filters, if the text has them.
void SoundPage::paste(EditorContext& context, Sound& sound) {
    const std::string_view text = context.ui.pasted();
    const std::vector<Sound> channels = read_notes(text);
    const Sound& pasted = channels[0];
    if (count_heard(sound.notes) == 0 && text.find("speed=") != text.npos) {
        sound.speed = pasted.speed;
        sound.filters = pasted.filters;
    }
    const int at = cursor_.range().from, most = most_notes(context.content());
    const Notes block = slice(pasted.notes, {0, std::min(length_of(pasted), most - at)});
    overwrite(sound.notes, at, block);
    cursor_.move_to(std::min(at + length_of(pasted), most - 1));
    if (channels.size() > 1)
        context.tell("pasted the first of " + std::to_string(channels.size()) + " channels");
    if (const int lost = count_heard(pasted.notes) - count_heard(block); lost > 0)
        context.tell(counted(lost, "note") + " did not fit");
}

void SoundPage::put(EditorContext& context, Sound& sound, WrittenNote note) const {
    if (cursor_.at >= std::ssize(sound.notes)) sound.notes.resize(cursor_.at + 1);
    note.pitch = std::clamp(note.pitch, 0, Note::max_pitch);
    const bool is_new = sound.notes[cursor_.at] != note.pack() || !context.ui.is_pointer_down();
    sound.notes[cursor_.at] = note.volume > 0 ? note.pack() : 0;
    if (is_new && note.volume > 0 && context.sound_preview.note() < 0)
        context.sound_preview.play_note(note.pack(), sound.filters);
}

void SoundPage::take_keys(EditorContext& context, Sound& sound) {
    const Ui& ui = context.ui;
    const int last = most_notes(context.content()) - 1;
    const auto enter = [&](WrittenNote note) {
        put(context, sound, note);
        cursor_.move_to(std::min(cursor_.at + 1, last));
    };
    if (ui.typed('\r') && cursor_.anchor) {
        for (int i = cursor_.range().from; i < std::min(cursor_.range().to, length_of(sound)); ++i)
            if (is_heard(sound.notes[i])) sound.notes[i] = voiced(Note::unpack(sound.notes[i]).pitch).pack();
    } else if (ui.typed('\r') && cursor_.at < length_of(sound)) {
        const WrittenNote note = WrittenNote::unpack(sound.notes[cursor_.at]);
        enter(note.volume > 0 ? voiced(note.pitch) : note);
    }
    if (ui.typed('.')) enter({});
    if (ui.typed('\b') && (cursor_.anchor || cursor_.at > 0)) {
        if (!cursor_.anchor) --cursor_.at;
        clear_notes(sound.notes, cursor_.range());
    }
    for (const int pitch : piano_.pitches_pressed(ui)) enter(voiced(pitch));
}

void SoundPage::take_pointer(EditorContext& context, Sound& sound, const Graph& graph) {
    Ui& ui = context.ui;
    const Rect pitches = graph.pitches, volumes = graph.volumes;
    const int last = most_notes(context.content()) - 1;
    const auto note_at = [&](int x) {
        return std::min(first_ + std::clamp(x, 0, pitches.right - 1) / graph.width, last);
    };
    const int pointed = note_at(ui.pointer().x);
    const uint16_t packed = slice(sound.notes, Range::only(pointed))[0];
    WrittenNote note = WrittenNote::unpack(packed);
    ui.hover(pitches, pointed >= length_of(sound) ? "draw here to make it longer"
                                                  : std::to_string(pointed) + ": " + describe_note(packed));
    ui.hover(volumes, "volume; below the bars: a rest");
    if (ui.clicked(pitches, right_button)) {
        cursor_.move_to(pointed, ui.is_shifted());
        if (note.volume > 0) voice_ = note;
    } else if (ui.dragged(pitches, right_button) && pointed != cursor_.at && pointed < length_of(sound)) {
        cursor_.move_to(pointed, true);
    }
    if (ui.dragged(pitches)) {
        // A quick stroke passes over notes between frames.
        cursor_.move_to(ui.clicked(pitches) ? pointed : note_at((ui.pointer() - ui.motion()).x));
        do {
            cursor_.at += (pointed > cursor_.at) - (pointed < cursor_.at);
            put(context, sound, voiced(graph.pitch_at(ui.pointer().y)));
        } while (cursor_.at != pointed);
    }
    if (ui.dragged(volumes) && packed != 0) {
        cursor_.move_to(pointed);
        note.volume = std::clamp((volumes.bottom + 1 - ui.pointer().y) / 2, 0, Note::max_volume);
        put(context, sound, note);
    }
}

void SoundPage::draw_notes(EditorContext& context, const Sound& sound) const {
    Ui& ui = context.ui;
    const Graph graph(context.page_area(), sound);
    const Rect pitches = graph.pitches, volumes = graph.volumes;
    const int width = graph.width, count = length_of(sound);
    const auto columns = [&](Range range, Rect area) {
        return Rect{(range.from - first_) * width, area.top, (range.to - first_) * width, area.bottom} & area;
    };
    const auto line_at = [&](int y) { return Rect{0, y, pitches.right, y + 1}; };
    ui.fill(columns({0, count}, pitches), ink::black);
    ui.fill(columns({0, count}, volumes), ink::black);
    if (cursor_.anchor) ui.fill(columns(cursor_.range(), pitches), selection_ink);
    for (int pitch = 0; pitch < pitch_count; pitch += 12)
        ui.fill(columns({0, count}, line_at(graph.y_of(pitch))), ink::navy);
    ui.fill(columns({sound.loop_start, sound.loop_end}, line_at(pitches.top)), ink::blue);
    if (const int playing = context.sound_preview.note_of(context.chosen(Kind::sound)); playing >= 0)
        ui.fill(columns(Range::only(playing), pitches), ink::plum);
    if (count > graph.notes)
        ui.fill({first_ * pitches.right / count, pitches.bottom,
                 (first_ + graph.notes) * pitches.right / count, volumes.top},
                ink::silver);
    ui.outline(columns(Range::only(cursor_.at), pitches), ink::lavender);

    for (int i = first_; i < std::min(count, first_ + graph.notes); ++i) {
        const WrittenNote note = WrittenNote::unpack(sound.notes[i]);
        if (note.volume == 0) continue;
        const int left = (i - first_) * width, right = left + width - 1, top = graph.y_of(note.pitch);
        const int inset = std::max(1, width / 2 - 3);
        ui.fill({left + inset, top, right - inset, pitches.bottom}, ink::slate);
        ui.fill(Rect{left, top, right, top + std::max(2, pitches.height() / pitch_count)} & pitches,
                note_ink(note));
        if (note.effect != 0)
            ui.fill(Rect::sized({left + width / 2 - 1, top - 2}, 1, 1) & pitches, ink::white);
        if (width >= 3 * glyph_width)
            ui.text(pitch_name(note.pitch), {left + 1, top - 8 < pitches.top ? top + 5 : top - 8},
                    ink::silver);
        ui.fill({left, volumes.bottom - 2 * note.volume, right, volumes.bottom}, note_ink(note));
    }
    if (!ui.hint.empty()) return;
    ui.hint = count_heard(sound.notes) == 0 ? "type notes, or f5-f10: effects"
              : cursor_.at < count
                  ? std::to_string(cursor_.at) + ": " + describe_note(sound.notes[cursor_.at])
                  : "type a note to go on";
}

HelpLines sound_help() {
    return {{"", "sounds"},
            {"space", "play, stop"},
            {"drag", "draw notes, volumes"},
            {"right", "take a note's voice"},
            {"z to m", "piano; s d g h j too"},
            {"q to i", "an octave higher"},
            {"- =", "octave"},
            {". del", "rest"},
            {"arrows", "move, transpose"},
            {"enter", "give it the voice"},
            {"{ }", "mark the loop"},
            {"f5 f6 f7", "jump, coin, hit"},
            {"f8 f9", "explosion, shot"},
            {"f10", "power-up"}};
}

}  // namespace mote::editor
