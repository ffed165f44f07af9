#include "tools/editor/music/song_edits.hpp"

#include <fmt/format.h>

#include <set>
#include <tuple>

#include "runtime/base/limits.hpp"

namespace mote::editor {
namespace {

constexpr int usual_length = 16;

template <class Visit>
void for_each_channel(Patterns& patterns, const SongPart& part, Visit visit) {
    for (int pattern = part.patterns.from; pattern < part.patterns.to; ++pattern)
        for (int channel = part.channels.from; channel < part.channels.to; ++channel)
            visit(patterns[pattern].sounds[channel], Point{channel, pattern});
}

std::set<int> sounds_in(const Content& content, const SongPart& part) {
    Patterns patterns = content.patterns(part.song);
    std::set<int> sounds;
    for_each_channel(patterns, part, [&](int sound, Point) { sounds.insert(sound); });
    sounds.erase(Voice::idle);
    return sounds;
}

// Such as "theme_2a", for the first channel of pattern 2.
std::string name_for(const Content& content, int song, Point place) {
    return fmt::format("{}_{}{}", content.names(Kind::music)[song], place.y,
                       static_cast<char>('a' + place.x));
}

int add_to_channel(Content& content, int song, Point place, Sound sound) {
    sound.name = name_for(content, song, place);
    Patterns patterns = content.patterns(song);
    const int index = patterns[place.y].sounds[place.x] = add_track(content, std::move(sound));
    content.set_patterns(song, patterns);
    return index;
}

int ticks_of(const Sound& sound) {
    return sound.speed * static_cast<int>(sound.notes.size());
}

// Copies the sounds in `wanted` that are used outside the part, and has the part play the copies.
int copy_shared(Content& content, const SongPart& part, const std::set<int>& wanted) {
    Patterns patterns = content.patterns(part.song), without = patterns;
    for_each_channel(without, part, [](int& sound, Point) { sound = Voice::idle; });
    Content rest = content;
    rest.set_patterns(part.song, without);
    const std::vector<int> uses = count_uses(rest);

    int copies = 0;
    for (const int old : wanted) {
        if ((uses[old] == 0 && !is_instrument(content, old)) || is_waveform(content, old)) continue;
        std::optional<int> copy;
        for_each_channel(patterns, part, [&](int& sound, Point place) {
            if (sound != old) return;
            if (!copy) {
                Sound original = track(content, old);
                if (original.name.starts_with(content.names(Kind::music)[part.song] + "_"))
                    original.name = name_for(content, part.song, place);
                copy = add_track(content, original);
            }
            sound = *copy;
        });
        // An empty sfx counts as free until a pattern plays it.
        content.set_patterns(part.song, patterns);
        ++copies;
    }
    return copies;
}

bool has_pitch(const Content& content, int sound, Range rows) {
    const Notes notes = track(content, sound).notes;
    Notes tuned = slice(notes, rows);
    std::erase_if(tuned, is_noise);
    return !is_waveform(content, sound) && !is_drums(notes) && count_heard(tuned) > 0;
}

void transpose_track(Content& content, int sound, Range rows, int semitones, Noise noise) {
    Notes notes = track(content, sound).notes;
    transpose(notes, rows, semitones, noise);
    set_track_notes(content, sound, notes);
}

bool has_drums(const Content& content, const std::set<int>& sounds, Range rows) {
    return std::ranges::any_of(sounds, [&](int sound) {
        const Notes notes = track(content, sound).notes;
        return std::ranges::any_of(slice(notes, rows), [&, are_drums = is_drums(notes)](uint16_t note) {
            return is_heard(note) && (are_drums || is_noise(note));
        });
    });
}

std::string transposed(int semitones, bool keeps_drums) {
    return fmt::format("{} {}{}", semitones > 0 ? "up" : "down", counted(std::abs(semitones), "semitone"),
                       keeps_drums ? ", but not the drums" : "");
}

// Makes the patterns 64 again, by adding or removing empty ones in the nearest gaps after `from`. Code plays
// a piece by its number, and this way the later pieces keep theirs. One empty pattern stays between pieces.
void fit_in_memory(Patterns& patterns, int from) {
    const auto gap = std::find_if(patterns.begin() + std::min<ptrdiff_t>(from, std::ssize(patterns)),
                                  patterns.end(), is_silent);
    if (patterns.size() < pattern_count) patterns.insert(gap, pattern_count - patterns.size(), {});
    for (size_t i = from; i < patterns.size() && patterns.size() > pattern_count;) {
        const bool is_spare =
            is_silent(patterns[i]) && (i + 1 == patterns.size() || is_silent(patterns[i + 1]));
        if (is_spare) {
            patterns.erase(patterns.begin() + i);
        } else {
            ++i;
        }
    }
    while (patterns.size() > pattern_count && is_silent(patterns.back())) patterns.pop_back();
    if (patterns.size() > pattern_count) throw Refusal("there is no room in the 64 patterns");
}

}  // namespace

std::vector<Sound> tracks_in(const Content& content, int song, int pattern, Range channels) {
    const PatternData data = content.patterns(song)[pattern];
    std::vector<Sound> tracks;
    for (int channel = channels.from; channel < channels.to; ++channel)
        tracks.push_back(data.sounds[channel] < 0 ? Sound{} : track(content, data.sounds[channel]));
    return tracks;
}

Sound blank_track(const Content& content, int song, int pattern) {
    const Patterns patterns = content.patterns(song);
    // In a .p8, what lies beyond an empty pattern is another piece.
    const int reach = content.is_numbered ? 1 : static_cast<int>(patterns.size());
    for (int step = 0; step <= 2 * reach; ++step) {
        const int other = pattern + (step % 2 == 0 ? step / 2 : -(step + 1) / 2);
        if (other < 0 || other >= std::ssize(patterns) || is_silent(patterns[other])) continue;
        // The pattern lasts as long as its first sound that does not loop, or else as its longest.
        const std::vector<Sound> tracks = tracks_in(content, song, other);
        const Sound& leader = *std::ranges::max_element(tracks, {}, [](const Sound& each) {
            return std::tuple(!each.notes.empty(), each.loop_end == 0,
                              each.loop_end == 0 ? 0 : ticks_of(each));
        });
        const Sound& finest = *std::ranges::max_element(tracks, {}, [&](const Sound& each) {
            return ticks_of(each) == ticks_of(leader) ? each.notes.size() : 0;
        });
        return {.notes = Notes(finest.notes.size()), .speed = finest.speed};
    }
    return {.notes = Notes(content.is_numbered ? sfx_layout::notes : usual_length)};
}

int row_count(const Content& content, int song, int pattern) {
    size_t rows = blank_track(content, song, pattern).notes.size();
    for (const Sound& sound : tracks_in(content, song, pattern)) rows = std::max(rows, sound.notes.size());
    return static_cast<int>(rows);
}

std::string write_block(Content& content, const NoteBlock& place, const std::vector<Sound>& channels) {
    const Sound blank = blank_track(content, place.song, place.pattern);
    const int room = row_count(content, place.song, place.pattern) - place.rows.from;
    std::string notice;
    std::set<int> written;
    int lost = 0;
    for (int channel = place.channels.from; const Sound& given : channels) {
        const Point cell{channel++, place.pattern};
        Notes block = slice(given.notes, {0, std::min(room, static_cast<int>(given.notes.size()))});
        int sound =
            cell.x < channel_count ? content.patterns(place.song)[cell.y].sounds[cell.x] : Voice::idle;
        if (cell.x >= channel_count || written.contains(sound)) block.clear();
        lost += count_heard(given.notes) - count_heard(block);
        if (block.empty() || (sound < 0 && count_heard(block) == 0)) continue;
        if (sound < 0) {
            Sound fresh = blank;
            fresh.filters = given.filters;
            sound = add_to_channel(content, place.song, cell, fresh);
        }
        written.insert(sound);

        // Rests alone do not make a sound longer.
        Notes notes = track(content, sound).notes;
        const size_t length = notes.size();
        overwrite(notes, place.rows.from, block);
        while (notes.size() > length && !is_heard(notes.back())) notes.pop_back();
        set_track_notes(content, sound, notes);
        if (notes.size() > length)
            notice = fmt::format("{} now has {} notes", track(content, sound).name, notes.size());
    }
    return lost > 0 ? counted(lost, "note") + " did not fit" : notice;
}

void change_block(Content& content, const NoteBlock& block, const std::function<void(Notes&)>& change) {
    for (const int sound : sounds_in(content, block.part())) {
        Notes notes = track(content, sound).notes;
        change(notes);
        set_track_notes(content, sound, notes);
    }
}

std::string transpose_block(Content& content, const NoteBlock& block, int semitones) {
    const std::set<int> sounds = sounds_in(content, block.part());
    std::set<int> tuned = sounds;
    std::erase_if(tuned, [&](int sound) { return !has_pitch(content, sound, block.rows); });
    const bool keeps_drums = !tuned.empty() && has_drums(content, sounds, block.rows);
    const std::vector<int> uses = count_uses(content);
    bool is_shared = false;
    for (const int sound : tuned.empty() ? sounds : tuned) {
        transpose_track(content, sound, block.rows, semitones, tuned.empty() ? Noise::moves : Noise::stays);
        is_shared |= uses[sound] > 1;
    }
    if (!keeps_drums && !is_shared) return "";
    return transposed(semitones, keeps_drums) + (is_shared ? "; other patterns share these notes" : "");
}

int unshare(Content& content, const SongPart& part) {
    return copy_shared(content, part, sounds_in(content, part));
}

std::string transpose_patterns(Content& content, const SongPart& part, int semitones) {
    const Range rows{0, most_notes(content)};
    const auto tuned = [&] {
        std::set<int> sounds = sounds_in(content, part);
        std::erase_if(sounds, [&](int sound) { return !has_pitch(content, sound, rows); });
        return sounds;
    };
    if (tuned().empty()) throw Refusal("there is no tune to transpose");
    const int copies = copy_shared(content, part, tuned());
    for (const int sound : tuned()) transpose_track(content, sound, rows, semitones, Noise::stays);
    return transposed(semitones, has_drums(content, sounds_in(content, part), rows)) +
           (copies > 0 ? "; copied " + counted(copies, "shared sound") : "");
}

std::string retime(Content& content, const SongPart& part, Timing from, Timing to) {
    if (sounds_in(content, part).empty()) {
        const Sound blank{.notes = Notes(from.length), .speed = from.speed};
        add_to_channel(content, part.song, {part.channels.from, part.patterns.from}, blank);
    }
    const auto scaled = [](int value, int64_t times, int over) {
        return static_cast<int>(std::min<int64_t>((value * times + over - 1) / over, INT16_MAX));
    };
    std::set<int> sounds = sounds_in(content, part);
    const auto keeps_length = [&, is_alone = sounds.size() == 1](int sound) {
        return to.length == from.length || (!is_alone && track(content, sound).loop_end > 0);
    };
    const auto keep_changing = [&] {
        sounds = sounds_in(content, part);
        std::erase_if(sounds, [&](int sound) { return to.speed == from.speed && keeps_length(sound); });
    };
    keep_changing();
    const int copies = copy_shared(content, part, sounds);
    keep_changing();

    int lost = 0;
    for (const int sound : sounds) {
        const Sound old = track(content, sound);
        if (int64_t{old.speed} * to.speed % from.speed != 0)
            throw Refusal(fmt::format("{}, at speed {}, could not keep in step", old.name, old.speed));
        set_track_speed(content, sound, scaled(old.speed, to.speed, from.speed));
        if (!keeps_length(sound))
            set_track_length(content, sound,
                             scaled(static_cast<int>(old.notes.size()), to.length, from.length));
        lost += count_heard(old.notes) - count_heard(track(content, sound).notes);
    }
    const std::string copied = copies > 0 ? "copied " + counted(copies, "shared sound") : "";
    return lost == 0 ? copied : "cut off " + counted(lost, "note") + (copies > 0 ? "; " : "") + copied;
}

std::string replace_patterns(Content& content, int song, Range range, const Patterns& added) {
    const Patterns before = content.patterns(song);
    Patterns patterns = before;
    const int common = std::min(range.size(), static_cast<int>(added.size())), at = range.from + common;
    for (int i = 0; i < common; ++i) patterns[range.from + i].sounds = added[i].sounds;
    if (at < range.to) remove_patterns(patterns, {at, range.to});
    if (common < std::ssize(added)) insert_patterns(patterns, at, {added.begin() + common, added.end()});

    if (content.is_numbered) {
        fit_in_memory(patterns, range.from + static_cast<int>(added.size()));
    } else if (!limit::song_patterns.allows(patterns.size())) {
        throw Refusal("at most " + counted(limit::song_patterns.most, "pattern"));
    }
    content.set_patterns(song, patterns);
    for (int i = range.to; content.is_numbered && i < pattern_count; ++i)
        if (start_of_piece(before, i) == i && !is_silent(before[i]) && patterns[i].sounds != before[i].sounds)
            return fmt::format("the music at {} has moved; change the code's music({})", i, i);
    return "";
}

}  // namespace mote::editor
