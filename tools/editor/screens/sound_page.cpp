#include "tools/editor/screens/sound_page.hpp"

namespace mote::editor {
namespace {

constexpr Rect pitches{0, 34, screen_side, 98};
constexpr Rect volumes{0, 99, screen_side, 113};
constexpr int notes_in_view = 32;

// Scancodes, by semitone: the rows from Z and from Q, with the black keys above them.
constexpr int piano[] = {29, 22, 27, 7, 6,  25, 10, 5,  11, 17, 13, 16, 20,
                         31, 26, 32, 8, 21, 34, 23, 35, 28, 36, 24, 12};

// A short sound has wider notes.
int note_width(const Sound& sound) {
    return sound.notes.size() <= notes_in_view / 2 ? 8 : 4;
}

int most_notes(const Content& content) {
    return content.is_numbered ? sfx_layout::notes : Sound::max_notes;
}

int colour_of(const WrittenNote& note) {
    return note.wave < 8 ? 8 + note.wave : ink::white;
}

std::string describe(const WrittenNote& note) {
    if (note.volume == 0) return "rest";
    return pitch_name(note.pitch) + " " + wave_name(note.wave) + " " + std::to_string(note.volume) +
           (note.effect != 0 ? " " + effect_name(note.effect) : "");
}

void show_sample(EditorContext& context, int index) {
    Ui& ui = context.ui;
    const auto& pcm = context.draft.samples().samples[index - context.content().assets.sounds.size()].pcm;
    if (ui.button({1, 17}, Icon::play, "play (space); esc stops", ' '))
        context.sound_preview.play_sound(index);
    if (ui.typed('\x1b')) context.sound_preview.stop();
    ui.text("a sample of " + std::to_string(pcm.size() * 1000 / sample_rate) + " ms", {12, 18},
            ink::lavender);
    ui.fill(pitches, ink::black);
    ui.hover(pitches, "mote import replaces a sample");
    for (int x = 0; x < screen_side && !pcm.empty(); ++x) {
        const auto from = pcm.begin() + std::ssize(pcm) * x / screen_side;
        const auto to = std::max(from + 1, pcm.begin() + std::ssize(pcm) * (x + 1) / screen_side);
        const auto [low, high] = std::minmax_element(from, to);
        const int middle = pitches.top + pitches.height() / 2 - 1;
        ui.fill(Rect::spanning({x, middle - (*low >> 10)}, {x, middle - (*high >> 10)}), ink::green);
    }
}

}  // namespace

void SoundPage::show(EditorContext& context) {
    const int index = context.chosen(Kind::sound);
    if (context.content().is_sample(index)) return show_sample(context, index);
    Sound sound = context.content().sound(index);
    // One place past the end of a named sound is where typing makes it longer.
    const bool can_grow = !context.content().is_numbered && sound.notes.size() < Sound::max_notes;
    const int last = static_cast<int>(sound.notes.size()) - (can_grow ? 0 : 1);
    cursor_ = std::clamp(cursor_ + context.ui.arrows().x - 8 * context.ui.wheel(pitches), 0, last);
    first_ = std::clamp(first_, cursor_ - notes_in_view + 1, cursor_);
    first_ = std::clamp(first_, 0, std::max(0, last + 1 - notes_in_view));

    show_settings(context, sound);
    show_voice(context, sound);
    take_keys(context, sound);
    take_pointer(context, sound);
    draw_notes(context, sound);
    if (sound != context.content().sound(index)) context.draft.edit().set_sound(index, sound);
}

void SoundPage::show_settings(EditorContext& context, Sound& sound) {
    Ui& ui = context.ui;
    const bool is_playing = context.sound_preview.note() >= 0;
    if (ui.button({1, 17}, is_playing ? Icon::stop : Icon::play, "play, stop (space)", ' '))
        is_playing ? context.sound_preview.stop()
                   : context.sound_preview.play_sound(context.chosen(Kind::sound));
    const int count = static_cast<int>(sound.notes.size());
    ui.number({10, 17}, "spd", sound.speed, 1, 255, "ticks a note; right click: less");
    ui.number({38, 17}, "loop", sound.loop_start, 0, count, "the loop's first note");
    ui.number({68, 17}, "to", sound.loop_end, 0, count, "the loop's end; 0: no loop");
    ui.number({90, 17}, "vol", voice_.volume, 1, Note::max_volume, "volume of new notes");
    ui.number({109, 17}, "oct", octave_, 2, 6, "octave of the piano keys (- =)");
    octave_ = std::clamp(octave_ + ui.typed('=') - ui.typed('-'), 2, 6);

    int x = 0;
    for (const auto& [name, place, levels] : written_filters) {
        const int old = sound.filters / place % levels;
        if (int level = old;
            ui.number({x, 114}, name.substr(0, 4), level, 0, levels - 1, std::string(name) + " filter"))
            sound.filters += (level - old) * place;
        x += 26;
    }
}

void SoundPage::show_voice(EditorContext& context, const Sound& sound) {
    Ui& ui = context.ui;
    const uint16_t before = voice_.pack();
    for (int i = 0; i < 8; ++i) {
        const int wave = i + (ui.is_shifted() ? 8 : 0);
        if (ui.button({8 * i, 25}, wave_icons[i], "wave: " + wave_name(wave), 0, voice_.wave % 8 == i))
            voice_.wave = wave;
        ui.fill(Rect::sized({8 * i, 32}, 7, 1), colour_of({.wave = i}));
        if (ui.button({65 + 8 * i, 25}, effect_icons[i], "effect: " + effect_name(i), 0, voice_.effect == i))
            voice_.effect = i;
    }
    if (voice_.pack() != before) context.sound_preview.play_note(voice_.pack(), sound.filters);
}

void SoundPage::put(EditorContext& context, Sound& sound, WrittenNote note) const {
    if (cursor_ >= std::ssize(sound.notes)) sound.notes.resize(cursor_ + 1);
    note.pitch = std::clamp(note.pitch, 0, Note::max_pitch);
    const bool is_new = sound.notes[cursor_] != note.pack() || !context.ui.is_pointer_down();
    sound.notes[cursor_] = note.volume > 0 ? note.pack() : 0;
    if (is_new && note.volume > 0 && context.sound_preview.note() < 0)
        context.sound_preview.play_note(note.pack(), sound.filters);
}

void SoundPage::take_keys(EditorContext& context, Sound& sound) {
    const Ui& ui = context.ui;
    const int last = most_notes(context.content()) - 1;
    const auto enter = [&](WrittenNote note) {
        put(context, sound, note);
        cursor_ = std::min(cursor_ + 1, last);
    };
    if (cursor_ < std::ssize(sound.notes)) {
        WrittenNote note = WrittenNote::unpack(sound.notes[cursor_]);
        note.pitch -= ui.arrows().y * (ui.is_shifted() ? 12 : 1);
        if (ui.arrows().y != 0) put(context, sound, note);
        if (ui.typed('\r')) enter(note.volume > 0 ? voiced(note.pitch) : note);
        if (ui.pressed(Key::erase)) put(context, sound, {});
    }
    if (ui.typed('.')) enter({});
    if (ui.typed('\b') && cursor_ > 0) sound.notes[--cursor_] = 0;
    for (int semitone = 0; semitone < std::ssize(piano) && !ui.is_commanded(); ++semitone)
        if (ui.pressed(Key{piano[semitone]})) enter(voiced(12 * (octave_ - 2) + semitone));
}

void SoundPage::take_pointer(EditorContext& context, Sound& sound) {
    Ui& ui = context.ui;
    const int last = most_notes(context.content()) - 1;
    const auto note_at = [&](int x) {
        return std::min(first_ + std::clamp(x, 0, screen_side - 1) / note_width(sound), last);
    };
    const int pointed = note_at(ui.pointer().x);
    const bool is_past_end = pointed >= std::ssize(sound.notes);
    WrittenNote note = WrittenNote::unpack(is_past_end ? 0 : sound.notes[pointed]);
    ui.hover(pitches,
             is_past_end ? "draw here to make it longer" : std::to_string(pointed) + ": " + describe(note));
    ui.hover(volumes, "volume; below the bars: a rest");
    if (ui.clicked(pitches, right_button)) {
        cursor_ = pointed;
        if (note.volume > 0) voice_ = note;
    }
    if (ui.dragged(pitches)) {
        // A quick stroke passes over notes between frames.
        const int from = ui.clicked(pitches) ? pointed : note_at((ui.pointer() - ui.motion()).x);
        for (cursor_ = from;;) {
            cursor_ += (pointed > cursor_) - (pointed < cursor_);
            put(context, sound, voiced(pitches.bottom - 1 - ui.pointer().y));
            if (cursor_ == pointed) break;
        }
    }
    if (ui.dragged(volumes) && note.pack() != 0) {
        cursor_ = pointed;
        note.volume = std::clamp((volumes.bottom + 1 - ui.pointer().y) / 2, 0, Note::max_volume);
        put(context, sound, note);
    }
}

void SoundPage::draw_notes(EditorContext& context, const Sound& sound) const {
    Ui& ui = context.ui;
    const int width = note_width(sound), count = static_cast<int>(sound.notes.size());
    const auto columns = [&](int from, int to, Rect area) {
        return Rect{(from - first_) * width, area.top, (to - first_) * width, area.bottom} & area;
    };
    ui.fill(columns(0, count, pitches), ink::black);
    ui.fill(columns(0, count, volumes), ink::black);
    for (int y = pitches.bottom - 1; y > pitches.top; y -= 12)
        ui.fill(columns(0, count, {0, y, screen_side, y + 1}), ink::navy);
    ui.fill(columns(sound.loop_start, sound.loop_end, {0, pitches.top, screen_side, pitches.top + 1}),
            ink::blue);
    if (const int playing = context.sound_preview.note(); playing >= 0)
        ui.fill(columns(playing, playing + 1, pitches), ink::plum);
    if (count > notes_in_view)
        ui.fill({first_ * screen_side / count, pitches.bottom, (first_ + notes_in_view) * screen_side / count,
                 volumes.top},
                ink::silver);
    ui.outline(columns(cursor_, cursor_ + 1, pitches), ink::lavender);

    for (int i = first_; i < std::min(count, first_ + notes_in_view); ++i) {
        const WrittenNote note = WrittenNote::unpack(sound.notes[i]);
        if (note.volume == 0) continue;
        const int left = (i - first_) * width, right = left + width - 1,
                  top = pitches.bottom - 1 - note.pitch;
        ui.fill({left + 1, top, right - 1, pitches.bottom}, ink::slate);
        ui.fill(Rect{left, top, right, top + 2} & pitches, colour_of(note));
        if (note.effect != 0)
            ui.fill(Rect::sized({left + width / 2 - 1, top - 2}, 1, 1) & pitches, ink::white);
        ui.fill({left, volumes.bottom - 2 * note.volume, right, volumes.bottom}, colour_of(note));
    }
    if (ui.hint.empty())
        ui.hint = cursor_ < count
                      ? std::to_string(cursor_) + ": " + describe(WrittenNote::unpack(sound.notes[cursor_]))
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
            {"enter", "give it the voice"}};
}

}  // namespace mote::editor
