// The sound and music sections of a .cart. A "voice" here is the wave, volume and effect that a note has
// unless it gives its own.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "runtime/cart/names.hpp"
#include "runtime/cart/note.hpp"
#include "runtime/cart/options.hpp"
#include "runtime/cart/revision.hpp"
#include "runtime/cart/sections.hpp"

namespace mote {
namespace {

const std::vector<std::string> waves = {"triangle", "tilted", "saw",  "square", "pulse", "organ",
                                        "noise",    "phaser", "sfx0", "sfx1",   "sfx2",  "sfx3",
                                        "sfx4",     "sfx5",   "sfx6", "sfx7"};
const std::vector<std::string> effects = {"none",    "slide",    "vibrato",  "drop",
                                          "fade_in", "fade_out", "arp_fast", "arp_slow"};
const std::vector<std::string> voice_keys = {"wave", "volume", "effect"};
constexpr WrittenNote default_voice{.volume = 5};

constexpr std::array<std::string_view, 12> semitones = {"c",  "c#", "d",  "d#", "e",  "f",
                                                        "f#", "g",  "g#", "a",  "a#", "b"};
constexpr int lowest_octave = 2;  // Pitch 0 is c2, which makes pitch 33 a4.

constexpr size_t notes_per_line = 8;
constexpr Limit sound_notes{Sound::max_notes, "notes in the sound"};

// The words of a line, in which a loop's brackets need no spaces around them.
std::vector<Word> words_and_brackets(const Line& line) {
    std::vector<Word> words;
    for (std::string_view rest : line.words()) {
        while (!rest.empty()) {
            const std::string_view word = rest.substr(0, std::max<size_t>(1, rest.find_first_of("[]")));
            rest.remove_prefix(word.size());
            words.push_back({line, word});
            line.check(word, limit::line_words, words.size());
        }
    }
    return words;
}

void set_voice(WrittenNote& voice, std::string_view key, const Word& value) {
    if (key == "wave") voice.wave = value.choice(key, waves);
    if (key == "volume") voice.volume = value.number(key, 0, Note::max_volume);
    if (key == "effect") voice.effect = value.choice(key, effects);
}

int read_pitch(const Word& word) {
    const std::string text = lower_case(word.text);
    const auto letter = std::find(semitones.begin(), semitones.end(), text.substr(0, 1));
    const int accidental = text.size() < 3 ? 0 : text[1] == '#' ? 1 : text[1] == 'b' ? -1 : 0;
    if (letter == semitones.end() || text.size() != (accidental == 0 ? 2 : 3) ||
        !digit_value(text.back(), 10))
        word.fail(quote(word.text) + " is not a note: write one like a4, c#5 or eb3, or . for a rest");
    const int octave = text.back() - '0';
    const int pitch =
        12 * (octave - lowest_octave) + static_cast<int>(letter - semitones.begin()) + accidental;
    if (pitch < 0 || pitch > Note::max_pitch)
        word.fail(quote(word.text) + " is out of range: notes go from c2 to d#7");
    return pitch;
}

// A pitch, then any of a wave, a volume and an effect, each after a colon.
uint16_t read_note(const Word& word, WrittenNote note) {
    if (word.text == ".") return 0;
    const std::vector<std::string_view> parts = split_at(word.text, ':');
    note.pitch = read_pitch({word.line, parts[0]});
    for (const std::string_view text : std::span(parts).subspan(1)) {
        const Word part{word.line, text};
        if (!text.empty() && digit_value(text[0], 10)) {
            set_voice(note, "volume", part);
            continue;
        }
        std::vector<std::string> choices = waves;
        choices.insert(choices.end(), effects.begin(), effects.end());
        set_voice(note, part.choice("wave or effect", choices) < std::ssize(waves) ? "wave" : "effect", part);
    }
    return note.pack();
}

std::string write_note(uint16_t word, const WrittenNote& voice) {
    if (word == 0) return ".";
    const WrittenNote note = WrittenNote::unpack(word);
    std::string text = pitch_name(note.pitch);
    if (note.wave != voice.wave) text += fmt::format(":{}", waves[note.wave]);
    if (note.volume != voice.volume) text += fmt::format(":{}", note.volume);
    if (note.effect != voice.effect) text += fmt::format(":{}", effects[note.effect]);
    return text;
}

// The wave, volume and effect that most notes have, so that few need their own.
WrittenNote usual_voice(const Sound& sound) {
    std::array<int, 16> wave_uses{};
    std::array<int, 8> volume_uses{}, effect_uses{};
    for (const uint16_t word : sound.notes) {
        if (word == 0) continue;
        ++wave_uses[WrittenNote::unpack(word).wave];
        ++volume_uses[WrittenNote::unpack(word).volume];
        ++effect_uses[WrittenNote::unpack(word).effect];
    }
    if (volume_uses == decltype(volume_uses){}) return default_voice;
    const auto most_used = [](const auto& uses) {
        return static_cast<int>(std::max_element(uses.begin(), uses.end()) - uses.begin());
    };
    return {.wave = most_used(wave_uses), .volume = most_used(volume_uses), .effect = most_used(effect_uses)};
}

// The one pair of brackets that a sound or a piece of music may have.
struct Loop {
    std::optional<Word> opening;
    std::optional<Word> closing;
    int start = 0;
    int end = 0;

    // Takes the word if it is a bracket, which stands after `position` notes or patterns.
    bool take(const Word& word, size_t position) {
        if (word.text == "[") {
            if (opening) word.fail("there can be only one loop");
            opening = word;
            start = static_cast<int>(position);
        } else if (word.text == "]") {
            if (!opening || end > 0) word.fail("this ] has no [ to loop back to");
            closing = word;
            end = static_cast<int>(position);
            if (end == start) word.fail("this loop is empty");
        }
        return word.text == "[" || word.text == "]";
    }

    void check_closed() const {
        if (opening && end == 0) opening->fail("this loop has no ] to end it");
    }
};

// A parsed sound, together with the words that it was read from, so that they can be revised.
struct Score {
    Sound sound;
    std::vector<Word> words;                 // The word of each note.
    std::vector<WrittenNote> voices;         // The voice in force at each note.
    WrittenNote last_voice = default_voice;  // The voice in force at the end of the section.
    Loop loop;
};

Score read_score(const Section& section) {
    std::vector<std::string> keys = voice_keys;
    keys.emplace_back("speed");
    for (const WrittenFilter& filter : written_filters) keys.emplace_back(filter.name);
    const Options options(section, keys);

    Score score{.sound = {.name = section.name}};
    auto& [sound, words, voices, voice, loop] = score;
    sound.speed = options.number("speed", 1, 255, sound.speed);
    for (const WrittenFilter& filter : written_filters)
        sound.filters += filter.place * options.number(filter.name, 0, filter.levels - 1, 0);
    for (const std::string& key : voice_keys)
        if (options[key]) set_voice(voice, key, *options[key]);

    for (const Line& line : section.content()) {
        for (const Word& word : words_and_brackets(line)) {
            if (word.text == "|" || loop.take(word, sound.notes.size())) continue;
            if (word.text.find('=') == std::string_view::npos) {
                sound.notes.push_back(read_note(word, voice));
                words.push_back(word);
                voices.push_back(voice);
            } else {
                const auto [key, value] = Option::parse(line, word.text);
                set_voice(voice, voice_keys[key.choice("setting", voice_keys)], value);
            }
        }
    }
    loop.check_closed();
    if (sound.notes.empty()) section.opener.fail(section.written_name, "this sound has no notes");
    section.opener.check(section.written_name, sound_notes, sound.notes.size());
    sound.loop_start = loop.start;
    sound.loop_end = loop.end;
    return score;
}

// The notes and patterns that a loop holds, from `start` up to `end`. Both are 0 if there is no loop.
struct Span {
    int start = 0;
    int end = 0;

    std::string bracketed(int index, std::string text) const {
        if (end > 0 && index == start) text.insert(0, "[ ");
        return index + 1 == end ? text + " ]" : text;
    }
};

Span loop_of(const Sound& sound) {
    const int end = std::min(sound.loop_end, static_cast<int>(sound.notes.size()));
    return end > sound.loop_start ? Span{sound.loop_start, end} : Span{};
}

// Play never gets past the first pattern that loops back, so only that loop is written.
Span loop_of(const Song& song) {
    const auto last = std::ranges::find(song.patterns, true, &Song::Pattern::loop_back);
    if (last == song.patterns.end()) return {};
    auto first = last;
    while (first != song.patterns.begin() && !first->loop_start) --first;
    return {static_cast<int>(first - song.patterns.begin()),
            static_cast<int>(last - song.patterns.begin()) + 1};
}

int level_of(const WrittenFilter& filter, const Sound& sound) {
    return sound.filters / filter.place % filter.levels;
}

// New notes fill the last line and then start others, with lines and bars as long as the author's.
void append_notes(Revision& revision, const Section& section, const Score& old, const Sound& sound) {
    std::map<int, size_t> line_lengths;
    size_t room = 0, bar = 0;
    for (const Word& word : old.words) {
        const size_t length = ++line_lengths[word.line.number];
        room = std::max(room, length);
        if (bar == 0 && trim({word.text.end(), word.line.text.end()}).starts_with('|')) bar = length;
    }
    if (line_lengths.size() == 1) room = std::max(room, 2 * notes_per_line);

    const Word& last = old.words.back();
    size_t column = line_lengths[last.line.number];
    std::vector<std::string> lines;
    for (size_t i = old.words.size(); i < sound.notes.size(); ++i, ++column) {
        if (column % room == 0) lines.emplace_back(indent_of(last.line));
        std::string& text = lines.empty() ? revision[last.text] : lines.back();
        if (column % room != 0) text += bar > 0 && column % room % bar == 0 ? " | " : " ";
        text += loop_of(sound).bracketed(
            static_cast<int>(i),
            write_note(sound.notes[i], lines.empty() ? old.voices.back() : old.last_voice));
    }
    const Line end = section.content().back();
    for (const std::string& line : lines) revision.add_line_after(end, line);
}

using Names = std::vector<std::string>;

Names names_in(const Song::Pattern& pattern, const Names& sounds) {
    Names names;
    for (const int16_t sound : pattern.sounds)
        names.push_back(sound == Song::Pattern::silent ? "." : sounds[sound]);
    return names;
}

// Drops the silent channels at the end of a pattern, but keeps at least one.
Names trimmed(Names names) {
    while (names.size() > 1 && names.back() == ".") names.pop_back();
    return names;
}

void revise_pattern(Revision& revision, const std::vector<Word>& words, Names names) {
    names.resize(std::max(names.size(), words.size()), ".");
    for (size_t i = 0; i < names.size(); ++i) {
        if (i >= words.size()) {
            revision[words.back().text].append(" ").append(names[i]);
        } else if (lower_case(words[i].text) != names[i]) {
            revision[words[i].text] = names[i];
        }
    }
}

}  // namespace

std::string pitch_name(int pitch) {
    return fmt::format("{}{}", semitones[pitch % 12], pitch / 12 + lowest_octave);
}

const std::string& wave_name(int wave) {
    return waves[wave];
}

const std::string& effect_name(int effect) {
    return effects[effect];
}

Sound read_sound(const Section& section) {
    return read_score(section).sound;
}

std::string write_sound(const Sound& sound) {
    const WrittenNote voice = usual_voice(sound);
    std::string text = fmt::format("== sound {} wave={} speed={} volume={}", sound.name, waves[voice.wave],
                                   sound.speed, voice.volume);
    if (voice.effect != default_voice.effect) text += fmt::format(" effect={}", effects[voice.effect]);
    for (const WrittenFilter& filter : written_filters)
        if (const int level = level_of(filter, sound)) text += fmt::format(" {}={}", filter.name, level);
    text += " ==";

    for (int i = 0; i < std::ssize(sound.notes); ++i) {
        text += i % notes_per_line == 0 ? '\n' : ' ';
        text += loop_of(sound).bracketed(i, write_note(sound.notes[i], voice));
    }
    return text + '\n';
}

std::string revise_sound(const Section& section, const Sound& sound) {
    const Score old = read_score(section);
    Revision revision(section);
    revision.keep_columns();
    if (sound.speed != old.sound.speed) revision.set_option("speed", std::to_string(sound.speed));
    for (const WrittenFilter& filter : written_filters)
        if (const int level = level_of(filter, sound); level != level_of(filter, old.sound))
            revision.set_option(filter.name, level > 0 ? std::to_string(level) : "");

    const int count = static_cast<int>(sound.notes.size()), old_count = static_cast<int>(old.words.size());
    const int kept = std::min(count, old_count);
    for (int i = 0; i < kept; ++i)
        if (sound.notes[i] != old.sound.notes[i])
            revision[old.words[i].text] = write_note(sound.notes[i], old.voices[i]);

    const Span loop = loop_of(sound);
    if (loop.start != old.loop.start || (loop.end > 0) != (old.loop.end > 0)) {
        if (old.loop.opening) revision[old.loop.opening->text].clear();
        if (loop.end > 0 && loop.start < kept) revision.precede(old.words[loop.start].text, "[ ");
    }
    if (loop.end != old.loop.end || (loop.end == kept && count != old_count)) {
        if (old.loop.closing) revision[old.loop.closing->text].clear();
        if (loop.end > 0 && loop.end <= kept) revision[old.words[loop.end - 1].text] += " ]";
    }

    if (count > old_count) append_notes(revision, section, old, sound);
    for (const Line& line : section.content())
        for (const Word& word : words_and_brackets(line))
            if (count < old_count && word.text.data() > old.words[count - 1].text.data())
                revision[word.text].clear();
    return revision.text();
}

Song read_song(const Section& section, const NameIndex& sounds) {
    const Options none(section, {});
    const std::vector<Line> lines = section.content();
    section.opener.check(section.written_name, limit::song_patterns, lines.size());

    Song song{.name = section.name};
    Loop loop;
    for (const Line& line : lines) {
        const std::vector<Word> words = words_and_brackets(line);
        size_t channel = 0;
        for (const Word& word : words) {
            if (loop.take(word, song.patterns.size())) {
                if (channel > 0 && (word.text == "[" || &word != &words.back()))
                    word.fail(
                        "a loop holds whole patterns: put [ at the start of a line, and ] at the end of one");
                continue;
            }
            if (channel == 0) song.patterns.emplace_back();
            auto& channels = song.patterns.back().sounds;
            if (channel == channels.size()) word.fail("a pattern has four channels, and this is a fifth");
            channels[channel++] = word.text == "." ? Song::Pattern::silent : word.choice("sound", sounds);
        }
    }
    loop.check_closed();
    if (song.patterns.empty()) section.opener.fail(section.written_name, "this music has no patterns");
    if (loop.opening) song.patterns[loop.start].loop_start = song.patterns[loop.end - 1].loop_back = true;
    return song;
}

std::string write_song(const Song& song, const std::vector<std::string>& sounds) {
    const Span loop = loop_of(song);
    const bool loops = std::ranges::any_of(song.patterns, &Song::Pattern::loop_back);
    const std::string_view indent = loops ? "  " : "";  // To line the rows up with the one that has the [.
    std::string text = fmt::format("== music {} ==\n", song.name);
    for (int i = 0; i < std::ssize(song.patterns); ++i) {
        const std::string line = fmt::format("{}", fmt::join(names_in(song.patterns[i], sounds), " "));
        const std::string row = loop.bracketed(i, line);
        text.append(row.starts_with('[') ? "" : indent).append(row).append("\n");
    }
    return text;
}

std::string revise_song(const Section& section, const Song& song, const std::vector<std::string>& sounds) {
    std::vector<std::vector<Word>> rows;
    std::vector<Names> old, fresh;
    Loop old_loop;
    for (const Line& line : section.content()) {
        std::vector<Word> row;
        Names names;
        for (const Word& word : words_and_brackets(line)) {
            if (old_loop.take(word, rows.size() + !row.empty())) continue;
            row.push_back(word);
            names.push_back(lower_case(word.text));
        }
        if (row.empty()) continue;
        rows.push_back(row);
        old.push_back(trimmed(names));
    }
    for (const Song::Pattern& pattern : song.patterns) fresh.push_back(trimmed(names_in(pattern, sounds)));
    const std::vector<int> places = places_among(old, fresh);

    Revision revision(section);
    revision.keep_columns();
    const Span loop = loop_of(song);
    const bool has_both = loop.end > 0 && old_loop.closing;
    const bool keeps_opening = has_both && places[loop.start] == old_loop.start;
    // A new pattern is added straight after the line of the one before it. If the ] has a line of its own,
    // the new pattern would land inside the loop, so the ] is written anew.
    const bool keeps_closing = has_both && places[loop.end - 1] == old_loop.end - 1 &&
                               (fresh.size() <= old.size() ||
                                old_loop.closing->line.number == rows[old_loop.end - 1][0].line.number);
    Revision bare = revision;
    if (old_loop.opening && old_loop.closing) {
        bare[old_loop.opening->text] = bare[old_loop.closing->text] = "";
        if (!keeps_opening) revision[old_loop.opening->text].clear();
        if (!keeps_closing) revision[old_loop.closing->text].clear();
    }

    const std::vector<Word>* row = nullptr;
    for (int i = 0; i < std::ssize(fresh); ++i) {
        // A new line is laid out as the one above it is.
        Revision copy = bare;
        const bool is_new = places[i] == no_place;
        Revision& target = is_new ? copy : revision;
        if (!is_new) row = &rows[places[i]];
        revise_pattern(target, *row, fresh[i]);
        if (loop.end > 0 && i == loop.start && !keeps_opening) target.precede(row->front().text, "[ ");
        if (i + 1 == loop.end && !keeps_closing) target[row->back().text] += " ]";
        if (is_new) revision.add_line_after(row->front().line, copy.text_of(row->front().line));
    }
    for (int i = 0; i < std::ssize(rows); ++i)
        if (std::ranges::find(places, i) == places.end())
            for (const Word& word : rows[i]) revision[word.text].clear();
    return revision.text();
}

}  // namespace mote
