#include "tools/editor/music/clipboard.hpp"

#include <map>
#include <set>

#include "runtime/base/cart_error.hpp"
#include "runtime/cart/sections.hpp"
#include "tools/editor/music/tracks.hpp"

namespace mote::editor {
namespace {

// Gives `read` the text as a document, and words a mistake in it for the status bar.
template <class Read>
auto read_pasted(std::string_view text, const std::string& kind, Read read) {
    const bool has_opener = std::ranges::any_of(split_at(text, '\n'), is_opener);
    const std::string opener = has_opener ? "" : "== " + kind + " pasted ==\n";
    try {
        return read(Document("clipboard", "mote cart 1\n" + opener + std::string(text)));
    } catch (const CartError& error) {
        throw Refusal("not pasted: " + error.cause);
    }
}

std::vector<std::string> track_names(const Content& content) {
    std::vector<std::string> names = content.names(Kind::sound);
    names.resize(names.size() - content.sample_names.size());
    if (content.is_numbered)
        for (std::string& name : names) name.insert(0, "sfx");
    return names;
}

// The text of a sound without its name, and as long as an sfx that holds it would be.
std::string fingerprint(const Content& content, Sound sound) {
    sound.name.clear();
    if (content.is_numbered && sound.loop_end > 0 && sound.notes.size() < sfx_layout::notes)
        sound.notes.resize(sfx_layout::notes);
    return write_sound(sound);
}

// The cart's sound of that name if it is the same, or else any that is, or else a new one.
int find_or_add(Content& content, const Sound& sound, std::multimap<std::string, int>& known,
                const std::set<int>& taken) {
    const std::string text = fingerprint(content, sound);
    const auto [first, last] = known.equal_range(text);
    const auto named = std::find_if(
        first, last, [&](const auto& each) { return track(content, each.second).name == sound.name; });
    if (named != last) return named->second;
    // Two empty sounds are seldom meant to stay alike.
    if (first != last && count_heard(sound.notes) > 0) return first->second;
    return known.emplace(text, add_track(content, sound, taken))->second;
}

}  // namespace

std::string write_notes(const std::vector<Sound>& channels, Range rows) {
    std::string text;
    for (int i = 0; const Sound& sound : channels)
        text += write_sound({.name = "block" + std::to_string(i++),
                             .notes = slice(sound.notes, rows),
                             .speed = sound.speed,
                             .filters = sound.filters});
    return text;
}

std::vector<Sound> read_notes(std::string_view text) {
    return read_pasted(text, "sound", [](const Document& document) {
        std::vector<Sound> channels;
        for (const Section& section : document.sections()) {
            if (section.kind == "music") throw Refusal("those are patterns; paste them into the list");
            if (section.kind == "sound") channels.push_back(read_sound(section));
        }
        if (channels.empty()) throw Refusal("there are no notes to paste");
        return channels;
    });
}

std::string write_patterns(const Content& content, const Patterns& patterns) {
    Song song{.name = "block"};
    std::set<int> sounds;
    for (const PatternData& pattern : patterns) {
        std::ranges::copy(pattern.sounds, song.patterns.emplace_back().sounds.begin());
        sounds.insert(pattern.sounds.begin(), pattern.sounds.end());
    }
    std::string text = write_song(song, track_names(content));
    for (const int sound : sounds)
        if (sound >= 0 && !is_waveform(content, sound))
            append_section(text, write_sound(track(content, sound)));
    return text;
}

Patterns read_patterns(Content& content, std::string_view text) {
    return read_pasted(text, "music", [&](const Document& document) {
        const std::vector<Section>& sections = document.sections();
        const auto music = std::ranges::find(sections, "music", &Section::kind);
        if (music == sections.end()) throw Refusal("no patterns to paste; notes go into the tracker");

        // A name means the cart's sound unless the text has one of its own.
        std::vector<std::string> names = track_names(content);
        const NameIndex own(names);
        std::multimap<std::string, int> known;
        for (int i = 0; i < std::ssize(names); ++i) known.emplace(fingerprint(content, track(content, i)), i);
        for (const Section& section : sections)
            if (section.kind == "sound" && !own.find(section.name)) names.push_back(section.name);

        std::map<int, int> sounds{{Song::Pattern::silent, Voice::idle}};
        std::set<int> taken;
        const auto resolve = [&](int16_t name) {
            if (!sounds.contains(name)) {
                const Section* const section = document.find("sound", names[name]);
                sounds[name] = section ? find_or_add(content, read_sound(*section), known, taken) : name;
                taken.insert(sounds[name]);
            }
            return sounds[name];
        };
        Patterns patterns;
        for (const Song::Pattern& pattern : read_song(*music, NameIndex(names)).patterns)
            std::ranges::transform(pattern.sounds, patterns.emplace_back().sounds.begin(), resolve);
        return patterns;
    });
}

}  // namespace mote::editor
