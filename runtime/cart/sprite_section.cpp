// The sprite section of a .cart. Frames are written side by side, with a space between them, and such a block
// of lines is called a strip. A blank line starts another strip.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "runtime/cart/options.hpp"
#include "runtime/cart/revision.hpp"
#include "runtime/cart/sections.hpp"

namespace mote {
namespace {

constexpr int most_ticks = 32767;
constexpr int strip_columns = 100;  // Where the writer starts another strip.

void read_pixels(const Line& line, std::string_view row, Bitmap& frame) {
    while (!row.empty()) {
        const std::string_view character = take_character(row).text;
        const std::optional<int> colour =
            character == "." ? Bitmap::transparent : digit_value(character[0], 16);
        if (!colour)
            line.fail(character, quote(character) + " is not a colour: use 0-9 or a-f, or . for transparent");
        frame.pixels.push_back(static_cast<uint8_t>(*colour));
    }
    ++frame.height;
}

// Adds the frames that stand side by side in these lines.
void read_strip(Lines strip, std::vector<Bitmap>& frames) {
    const Line& top = strip.front();
    const std::vector<std::string_view> top_rows = top.words();
    const size_t first = frames.size();
    top.check(top_rows[0], limit::sprite_frames, first + top_rows.size());
    top.check(top_rows[0], limit::sprite_side, std::max(top_rows[0].size(), strip.size()));
    const int width = frames.empty() ? static_cast<int>(top_rows[0].size()) : frames[0].width;
    frames.resize(first + top_rows.size(), {.width = width});

    for (const Line& line : strip) {
        const std::vector<std::string_view> rows = line.words();
        for (size_t i = 0; i < std::min(rows.size(), top_rows.size()); ++i) {
            read_pixels(line, rows[i], frames[first + i]);
            if (std::ssize(rows[i]) != width)
                line.fail(rows[i], fmt::format("this row is {} pixels wide, but the sprite's first is {}",
                                               rows[i].size(), width));
        }
        if (rows.size() != top_rows.size())
            line.fail(rows.back(), fmt::format("frames side by side: {} in this line, but {} in line {}",
                                               rows.size(), top_rows.size(), top.number));
    }
    if (frames.back().height != frames[0].height)
        top.fail(
            top_rows[0],
            fmt::format(
                "this strip is {} rows high, but the sprite's first is {}; a blank line starts more frames",
                frames.back().height, frames[0].height));
}

// Splits the section's lines into strips, at blank lines.
std::vector<std::vector<Line>> strips_of(const Section& section) {
    std::vector<std::vector<Line>> strips;
    bool is_parted = true;
    for (const Line& line : section.body) {
        if (line.is_comment()) continue;
        if (is_parted && !line.is_blank()) strips.emplace_back();
        is_parted = line.is_blank();
        if (!is_parted) strips.back().push_back(line);
    }
    return strips;
}

size_t frames_in_a_strip(const Sprite& sprite) {
    return std::max(1, strip_columns / (sprite.frames[0].width + 1));
}

// One line of frames that stand side by side.
std::string write_row(std::span<const Bitmap> frames, int y, std::string_view gap = " ") {
    std::string text;
    for (const Bitmap& frame : frames) {
        if (!text.empty()) text += gap;
        for (const uint8_t pixel : std::span(frame.pixels).subspan(y * frame.width, frame.width))
            text += pixel == Bitmap::transparent ? '.' : digit_text(pixel);
    }
    return text;
}

// Gives a strip its new frames. Those past `room` go into further strips.
void revise_strip(Revision& revision, Lines strip, std::span<const Bitmap> frames, size_t room,
                  bool in_capitals) {
    const std::vector<std::string_view> words = strip[0].words();
    const std::string_view gap = words.size() > 1 ? std::string_view(words[0].end(), words[1].begin()) : " ";
    for (size_t first = 0; first < frames.size(); first += room) {
        if (first > 0) revision.add_line_after(strip.back(), "");
        for (int y = 0; y < frames[0].height; ++y) {
            std::string row = write_row(frames.subspan(first, std::min(room, frames.size() - first)), y, gap);
            if (in_capitals) row = upper_case(row);
            if (first > 0 || y >= std::ssize(strip)) {
                revision.add_line_after(strip.back(), std::string(indent_of(strip.back())) + row);
                continue;
            }
            const std::vector<std::string_view> old = strip[y].words(), fresh = Line{.text = row}.words();
            if (old.size() != fresh.size()) revision[trim(strip[y].text)] = row;
            for (size_t i = 0; i < old.size() && old.size() == fresh.size(); ++i)
                if (lower_case(old[i]) != lower_case(fresh[i])) revision[old[i]] = fresh[i];
        }
    }
    for (size_t y = frames.empty() ? 0 : frames[0].height; y < strip.size(); ++y)
        revision[strip[y].text].clear();
}

// The option is one number for all the frames, or a list with one for each.
void read_ticks(const Word& option, Sprite& sprite) {
    const std::vector<std::string_view> words = split_at(option.text, ',');
    if (words.size() > 1 && words.size() != sprite.frames.size()) {
        option.fail(
            fmt::format("ticks has {} numbers, but the sprite has {} frames; give one, or one for each",
                        words.size(), sprite.frames.size()));
    }
    std::vector<int> ticks;
    ticks.reserve(words.size());
    for (const std::string_view word : words)
        ticks.push_back(Word{option.line, word}.number("ticks", words.size() > 1 ? 1 : 0, most_ticks));
    set_ticks(sprite, std::move(ticks));
}

// Empty for a sprite that does not move.
std::string ticks_text(const Sprite& sprite) {
    if (!sprite.frame_ticks.empty()) return fmt::format("{}", fmt::join(sprite.frame_ticks, ","));
    return sprite.ticks > 0 ? std::to_string(sprite.ticks) : "";
}

}  // namespace

Sprite read_sprite(const Section& section) {
    const Options options(section, {"ticks", "tags"});
    Sprite sprite{.name = section.name};
    if (const std::optional<Word>& tags = options["tags"]) {
        tags->line.check(tags->text, limit::sprite_tags,
                         std::count(tags->text.begin(), tags->text.end(), ',') + 1);
        for (const std::string_view tag : split_at(tags->text, ','))
            sprite.tags.push_back(Word{tags->line, tag}.name(section.in_capitals));
    }

    for (const std::vector<Line>& strip : strips_of(section)) read_strip(strip, sprite.frames);
    if (sprite.frames.empty()) section.opener.fail(section.written_name, "this sprite has no rows of pixels");
    if (const std::optional<Word>& ticks = options["ticks"]) read_ticks(*ticks, sprite);
    return sprite;
}

std::string write_sprite(const Sprite& sprite) {
    std::string text = "== sprite " + sprite.name;
    if (sprite.ticks > 0) text += " ticks=" + ticks_text(sprite);
    if (!sprite.tags.empty()) text += fmt::format(" tags={}", fmt::join(sprite.tags, ","));
    text += " ==\n";

    const size_t per_strip = frames_in_a_strip(sprite);
    for (size_t first = 0; first < sprite.frames.size(); first += per_strip) {
        if (first > 0) text += '\n';
        const auto strip =
            std::span(sprite.frames).subspan(first, std::min(per_strip, sprite.frames.size() - first));
        for (int y = 0; y < strip[0].height; ++y) text.append(write_row(strip, y)).append("\n");
    }
    return text;
}

std::string revise_sprite(const Section& section, const Sprite& sprite) {
    const Sprite old = read_sprite(section);
    Revision revision(section);
    if (ticks_text(sprite) != ticks_text(old)) revision.set_option("ticks", ticks_text(sprite));
    if (sprite.tags != old.tags) revision.set_option("tags", fmt::format("{}", fmt::join(sprite.tags, ",")));

    const std::vector<std::vector<Line>> strips = strips_of(section);
    const bool is_stacked = strips.size() > 1 && strips.size() == old.frames.size();
    const bool in_capitals = std::ranges::any_of(section.content(), [](const Line& line) {
        return line.text.find_first_of("ABCDEF") != line.text.npos;
    });
    const std::vector<int> places = places_among(old.frames, sprite.frames);
    size_t next = 0;
    int old_end = 0;
    for (const std::vector<Line>& strip : strips) {
        // A new frame joins the strip of the one before it.
        const size_t first = next, old_count = strip[0].words().size();
        old_end += static_cast<int>(old_count);
        while (next < places.size() && places[next] < old_end) ++next;
        revise_strip(revision, strip, std::span(sprite.frames).subspan(first, next - first),
                     is_stacked ? 1 : std::max(old_count, frames_in_a_strip(sprite)), in_capitals);

        // When a strip is removed, so is one of the blank lines beside it.
        if (next > first) continue;
        const int beside = first > 0 ? strip.front().number - 1 : strip.back().number + 1;
        const Line& line = section.body[beside - section.body[0].number];
        if (line.is_blank()) revision[line.text].clear();
    }
    return revision.text();
}

}  // namespace mote
