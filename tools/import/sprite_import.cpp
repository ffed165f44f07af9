// The sprite of a tag or of a cell has a name that the user did not give, so it must not replace one that was
// drawn by hand. It is marked with an `x-import` option, which names its import. A cell's mark also has the
// size of the cells and the columns that the sheet first had, as in x-import=tiles;8x8;16, so that no cell's
// number changes when the sheet is made wider.
#include "tools/import/sprite_import.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "runtime/base/file_error.hpp"
#include "runtime/cart/revision.hpp"
#include "runtime/cart/sections.hpp"
#include "tools/import/aseprite_file.hpp"
#include "tools/import/picture_file.hpp"
#include "tools/import/pictures.hpp"
#include "tools/import/tiled_marks.hpp"

namespace mote {
namespace {

constexpr std::string_view import_mark_key = "x-import";
constexpr int usual_ticks = 8;

std::string import_mark_of(const Section& section) {
    const std::string start = std::string(import_mark_key) + "=";
    for (const std::string_view option : section.options)
        if (const std::string lower = lower_case(option); lower.starts_with(start))
            return lower.substr(start.size());
    return "";
}

// The size of frames when the user gives none. An animated sprite that is being replaced keeps its size if
// the picture allows. Otherwise, a picture that is a row of squares is cut into them.
Point usual_frame_size(const Bitmap& picture, const Section* old_section) {
    if (old_section != nullptr) {
        const Sprite old = read_sprite(*old_section);
        const Bitmap& frame = old.frames.front();
        const bool was_cut = old.frames.size() > 1 || frame.width == picture.width;
        if (was_cut && frame.height == picture.height && picture.width % frame.width == 0)
            return {frame.width, frame.height};
    }
    return {picture.width % picture.height == 0 ? picture.height : picture.width, picture.height};
}

// Ping-pong shows its two ends only once in a round.
std::vector<int> frames_of(const Animation::Tag& tag) {
    std::vector<int> frames(tag.last - tag.first + 1);
    std::iota(frames.begin(), frames.end(), tag.first);
    if (tag.is_reversed) std::ranges::reverse(frames);
    for (int i = tag.last - tag.first - 1; tag.is_ping_pong && i > 0; --i) frames.push_back(frames[i]);
    return frames;
}

bool has_no_pixels(const Bitmap& picture) {
    return std::ranges::count(picture.pixels, Bitmap::transparent) == std::ssize(picture.pixels);
}

class SpriteImporter {
public:
    SpriteImporter(Document& cart, const std::string& path, const ImportOptions& options)
        : cart_(cart), path_(path), options_(options), name_(asset_name(path, options)) {}

    std::vector<std::string> run(std::string_view bytes, const ImportContext& context) {
        const Animation animation = decode_animation(path_, bytes);
        const bool is_animated = animation.frames.size() > 1;
        if (is_animated && options_.frame_size)
            refuse("this picture has frames of its own, so --frame cannot cut it");
        const int rate = is_animated ? context.updates_per_second() : 0;
        for (const Animation::Frame& frame : animation.frames) {
            frames_.push_back(in_console_colours(frame.picture));
            if (is_animated) ticks_.push_back(ticks_for(frame.milliseconds, rate));
        }

        if (options_.split) {
            add_cells(*options_.split);
            if (!animation.tags.empty()) done_.emplace_back("left out the tags, since the picture is split");
        } else {
            std::optional<Point> size = options_.frame_size;
            // An Aseprite file would have frames if it were meant to.
            if (!size && !is_animated && !aseprite::is_file(bytes))
                size = usual_frame_size(frames_[0], cart_.find("sprite", name_));
            add({name_, size ? cut_into_frames(frames_[0], *size) : frames_}, ticks_, "");
            add_tags(animation.tags);
        }
        note_what_is_left();
        write();
        return done_;
    }

private:
    [[noreturn]] void refuse(const std::string& cause) const { throw FileError(path_, cause); }

    void check(const Limit& limit, size_t amount) const {
        if (!limit.allows(amount)) refuse(limit.excess(amount));
    }

    std::vector<Bitmap> cut_into_frames(const Bitmap& picture, Point size) const {
        if (picture.width % size.x != 0 || picture.height % size.y != 0) {
            refuse(fmt::format("a picture of {}x{} cannot be cut into frames of {}x{}", picture.width,
                               picture.height, size.x, size.y));
        }
        check(limit::sprite_side, std::max(size.x, size.y));
        check(limit::sprite_frames, picture.pixels.size() / (size.x * size.y));
        std::vector<Bitmap> frames;
        for (int y = 0; y < picture.height; y += size.y) {
            for (int x = 0; x < picture.width; x += size.x)
                frames.push_back(crop(picture, Rect::sized({x, y}, size.x, size.y)));
        }
        return frames;
    }

    void add_tags(const std::vector<Animation::Tag>& tags) {
        std::map<std::string, int> taken;
        for (const Animation::Tag& tag : tags) {
            const bool is_nameless = tag.name.empty() || is_lost_as_name(tag.name);
            const std::string wanted = valid_name(name_ + "_" + (is_nameless ? "tag" : tag.name));
            Sprite sprite{take_name(wanted, taken)};
            if (is_nameless || sprite.name != wanted)
                done_.push_back(fmt::format("the tag {} cannot have its own name, so it is {}",
                                            quote(tag.name), sprite.name));
            std::vector<int> ticks;
            for (const int frame : frames_of(tag)) {
                sprite.frames.push_back(frames_[frame]);
                if (tag.last > tag.first) ticks.push_back(ticks_[frame]);
            }
            add(std::move(sprite), ticks, name_);
        }
    }

    // How many cells fit along a side. No more than a margin and a space may be left over.
    int cells_along(int side, int cell, const ImportOptions::Split& split) const {
        const int count = (side - split.margin + split.spacing) / (cell + split.spacing);
        if (count > 0 && side - count * (cell + split.spacing) <= 2 * split.margin) return count;
        refuse(fmt::format(
            "a picture of {}x{} cannot be cut into cells of {}x{}, with --margin {} and --spacing {}",
            frames_[0].width, frames_[0].height, split.size.x, split.size.y, split.margin, split.spacing));
    }

    std::optional<int> marked_columns(const std::string& mark_start) const {
        for (const Section& section : cart_.sections()) {
            if (const std::string mark = import_mark_of(section); mark.starts_with(mark_start)) {
                const int columns = parse_count(mark.substr(mark_start.size())).value_or(0);
                if (columns > 0 && limit::picture_side.allows(columns)) return columns;
            }
        }
        return std::nullopt;
    }

    void add_cells(const ImportOptions::Split& split) {
        const Point size = split.size;
        const Point cells{cells_along(frames_[0].width, size.x, split),
                          cells_along(frames_[0].height, size.y, split)};
        check({1 << 18, "cells in the picture"}, cells.x * cells.y * frames_.size());
        const std::string mark_start = fmt::format("{};{}x{};", name_, size.x, size.y);
        const int columns = marked_columns(mark_start).value_or(cells.x);
        if (split.names.size() > static_cast<size_t>(columns) * cells.y)
            refuse(fmt::format("--names has {} for {}", counted(split.names.size(), "name"),
                               counted(columns * cells.y, "cell")));

        for (int i = 0; i < cells.x * cells.y; ++i) {
            const Point cell{i % cells.x, i / cells.x};
            const size_t number = cell.y * columns + cell.x;
            const bool is_named =
                cell.x < columns && number < split.names.size() && !split.names[number].empty();
            const std::string name = is_named           ? split.names[number]
                                     : cell.x < columns ? fmt::format("{}_{}", name_, number)
                                                        : fmt::format("{}_{}_{}", name_, cell.y, cell.x);
            const Point corner{split.margin + cell.x * (size.x + split.spacing),
                               split.margin + cell.y * (size.y + split.spacing)};
            add_cell(name, Rect::sized(corner, size.x, size.y), mark_start + std::to_string(columns),
                     is_named);
        }
        if (marks_.empty()) refuse("every cell of the picture is blank");
    }

    // A blank cell is still written if code may name it: if the user named it, or it has just been rubbed
    // out.
    void add_cell(const std::string& name, Rect area, const std::string& mark, bool is_named) {
        Sprite sprite{name};
        for (const Bitmap& frame : frames_) sprite.frames.push_back(crop(frame, area));
        const Section* old = cart_.find("sprite", name);
        if (std::ranges::all_of(sprite.frames, has_no_pixels) && !is_named &&
            (old == nullptr || !is_own(*old)))
            return;

        const bool is_still =
            std::ranges::count(sprite.frames, sprite.frames[0]) == std::ssize(sprite.frames);
        if (is_still) sprite.frames.resize(1);
        if (options_.frame_size) sprite.frames = cut_into_frames(sprite.frames[0], *options_.frame_size);
        // A row of a sheet is as long as the longest.
        while (is_still && sprite.frames.size() > 1 && has_no_pixels(sprite.frames.back()))
            sprite.frames.pop_back();
        add(std::move(sprite), is_still ? std::vector<int>() : ticks_, mark, is_named);
    }

    bool is_own(const Section& section) const {
        return split_at(import_mark_of(section), ';').front() == name_;
    }

    // A sprite that is replaced keeps its tags, and its ticks unless the picture has its own.
    void add(Sprite sprite, std::vector<int> ticks, const std::string& mark, bool is_named = false) {
        const Bitmap& frame = sprite.frames.front();
        const size_t count = sprite.frames.size();
        check(limit::sprite_side, std::max(frame.width, frame.height));
        check(limit::sprite_frames, count);
        check(limit::animation_pixels, pixels_ += count * frame.pixels.size());
        if (!marks_.emplace(sprite.name, mark).second)
            refuse("two of its sprites would be called " + sprite.name);
        check(limit::sections, marks_.size());

        const Section* section = cart_.find("sprite", sprite.name);
        const Sprite old = section != nullptr ? read_sprite(*section) : Sprite{};
        if (section != nullptr && !mark.empty() && !is_named && !is_own(*section) &&
            old.frames != sprite.frames) {
            refuse(
                fmt::format("this would replace the sprite {}, which did not come from it; rename or delete "
                            "that, or choose another --name",
                            sprite.name));
        }
        if (ticks.empty() && count > 1 && old.frames.size() <= 1) ticks.assign(count, usual_ticks);
        for (size_t i = ticks.size(); i < count; ++i)
            ticks.push_back(section != nullptr ? ticks_of(old, std::min(i, old.frames.size() - 1)) : 0);
        set_ticks(sprite, std::move(ticks));
        sprite.tags = old.tags;

        if (section == nullptr) added_.push_back(write_sprite(sprite));
        if (section != nullptr && sprite != old) revised_[section] = revise_sprite(*section, sprite);
        done_.push_back(fmt::format("{} sprite {}: {} of {}x{}", section != nullptr ? "replaced" : "added",
                                    sprite.name, counted(count, "frame"), frame.width, frame.height));
    }

    void note_what_is_left() {
        for (const Section& section : cart_.sections()) {
            if (section.kind == "sprite" && is_own(section) && !marks_.contains(section.name))
                done_.push_back(fmt::format(
                    "kept the sprite {} as it was, though the picture does not give it now", section.name));
        }
    }

    void write() {
        cart_.replace_sections(revised_);
        cart_.put_all(added_);
        std::map<const Section*, std::string> marked;
        for (const auto& [name, mark] : marks_) {
            const Section* section = cart_.find("sprite", name);
            Revision revision(*section);
            revision.set_option(import_mark_key, mark);
            // If it was a tile, it is one no longer, and the next import of a map must leave it alone.
            revision.set_option(tiled::mark_key, "");
            marked[section] = revision.text();
        }
        cart_.replace_sections(marked);
    }

    Document& cart_;
    const std::string& path_;
    const ImportOptions& options_;
    std::string name_;
    std::vector<Bitmap> frames_;
    std::vector<int> ticks_;  // Of each frame. Empty for a still picture.

    std::map<std::string, std::string> marks_;  // Of each sprite that the picture gives, by its name.
    std::vector<std::string> added_;
    std::map<const Section*, std::string> revised_;
    size_t pixels_ = 0;
    std::vector<std::string> done_;
};

}  // namespace

std::vector<std::string> import_sprites(Document& cart, const std::string& path, std::string_view bytes,
                                        const ImportOptions& options, const ImportContext& context) {
    return SpriteImporter(cart, path, options).run(bytes, context);
}

}  // namespace mote
