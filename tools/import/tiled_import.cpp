#include "tools/import/tiled_import.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

#include "runtime/base/cart_error.hpp"
#include "runtime/cart/revision.hpp"
#include "runtime/cart/sections.hpp"
#include "runtime/machine/map.hpp"
#include "tools/import/tiled_map.hpp"
#include "tools/import/tiled_marks.hpp"
#include "tools/import/tiled_objects.hpp"

namespace mote::tiled {
namespace {

// A map that the cart has already.
struct OldMap {
    explicit OldMap(const Section& section) : mark(MapMark::of(section)) {
        // The cart may lack a sprite that the legend names, so the names are taken from the legend itself.
        std::set<std::string> names;
        const auto add_names = [&](const Line& line) {
            for (const std::string_view word : line.words())
                if (word.find('=') != word.npos) names.insert(lower_case(word.substr(word.rfind('=') + 1)));
        };
        try {
            add_names(section.opener);
            std::ranges::for_each(section.content(), add_names);
            sprites.assign(names.begin(), names.end());
            tiles = mote::read_map(section, NameIndex(sprites));
        } catch (const CartError&) {
            tiles = {};  // The import may be about to replace it. If not, the mistake is reported later.
        }
    }

    std::optional<MapMark> mark;
    std::vector<std::string> sprites;
    TileMap tiles;
};

// A sprite that the cart has already.
struct OldSprite {
    Sprite sprite;
    std::optional<SpriteMark> mark;
    bool is_in_replaced_map = false;
    bool is_in_unmarked_replaced_map = false;
    bool is_in_other_map = false;
};

// A layer, and the map that it becomes.
struct Target {
    const Layer* layer;
    std::string key;  // What marks call the layer.
    std::string name;
};

bool has(const std::vector<std::string>& list, const std::string& item) {
    return std::ranges::find(list, item) != list.end();
}

class Importer {
public:
    Importer(Document& cart, const Map& map, const std::string& map_name, const ImportContext& context)
        : cart_(cart), map_(map), name_(map_name), context_(context) {
        for (const Section& section : cart.sections()) {
            if (section.kind == "map") old_maps_.try_emplace(section.name, section);
            if (section.kind == "sprite")
                old_sprites_[section.name] = {read_sprite(section), SpriteMark::of(section)};
        }
    }

    std::vector<std::string> run() {
        choose_layers();
        note_uses_of_sprites();
        std::vector<const Layer*> layers(targets_.size());
        std::ranges::transform(targets_, layers.begin(), &Target::layer);
        layout_ = lay_out(map_, layers, is_animated() ? context_.updates_per_second() : 0);
        const Point origin = choose_origin();

        std::vector<std::string> sprite_names;
        sprite_names.reserve(layout_.sprites.size());
        for (const TileSprite& made : layout_.sprites) sprite_names.push_back(add_sprite(made));
        cart_.put_all(sections_);
        std::vector<std::string> done{
            fmt::format("wrote {} for its tiles", counted(sprite_names.size(), "sprite"))};

        // The user may have laid the whole import over another map.
        const OldMap* first = old_map(name_);
        const bool keeps_base = first && !target_names_.contains(first->tiles.over);
        const std::string own_base = keeps_base ? first->tiles.over : "";
        sections_.clear();
        for (size_t i = 0; i < targets_.size(); ++i) {
            TileMap tiles = moved_to(origin, layout_.maps[i], targets_[i]);
            tiles.over = i > 0 && own_base.empty() ? name_ : own_base;
            sections_.push_back(
                with_mark(write_map(tiles, sprite_names), MapMark{name_, targets_[i].key, origin}.text()));
            done.push_back(fmt::format("{} map {}: {}x{} cells", old_map(tiles.name) ? "replaced" : "added",
                                       tiles.name, tiles.width, tiles.height));
        }
        cart_.put_all(sections_);
        put_layers_in_order();
        std::ranges::move(import_objects(cart_, map_, name_, {origin.x * tile_side, origin.y * tile_side}),
                          std::back_inserter(done));

        if (origin != Point{})
            note("the map's corner is at {},{} in Tiled, in cells of 8 pixels", origin.x, origin.y);
        for (const std::string& layer : layout_.clipped_layers)
            note("left out what the layer {} draws past the edge of the map", quote(layer));
        for (const std::string& layer : map_.other_layers)
            note("left out the layer {}, which has no tiles", quote(layer));
        set_aside_lost_layers();
        done.insert(done.end(), notes_.begin(), notes_.end());
        return done;
    }

private:
    // Code may name a map whose layer has gone, so it stays. But maplayers must no longer give it.
    void set_aside_lost_layers() {
        std::map<const Section*, std::string> texts;
        for (const auto& [name, old] : old_maps_) {
            if (!old.mark || old.mark->import_name != name_ || target_names_.contains(name)) continue;
            note("kept the map {} as it was, though no layer gives it now", name);
            const Section& section = *cart_.find("map", name);
            Revision revision(section);
            if (old.tiles.over == name_) revision.set_option("over", "");
            texts[&section] = revision.text();
        }
        cart_.replace_sections(texts);
    }

    template <class... Values>
    void note(fmt::format_string<Values...> format, Values&&... values) {
        notes_.push_back(fmt::format(format, std::forward<Values>(values)...));
    }

    const OldMap* old_map(const std::string& name) const {
        const auto found = old_maps_.find(name);
        return found == old_maps_.end() ? nullptr : &found->second;
    }

    bool has_unmarked_map(const std::string& name) const { return old_map(name) && !old_map(name)->mark; }

    bool is_animated() const {
        return std::ranges::any_of(map_.tilesets, [](const Tileset& tileset) {
            return std::ranges::any_of(tileset.tiles,
                                       [](const auto& tile) { return tile.second.animation.size() > 1; });
        });
    }

    std::vector<Target> with_names(std::vector<Target> targets) const {
        std::map<std::string, int> taken;
        for (Target& target : targets) {
            target.name =
                take_name(taken.empty() ? name_ : valid_name(name_ + "_" + target.layer->name), taken);
        }
        return targets;
    }

    // A hidden layer that the cart has is kept up to date, since the game may use it.
    void choose_layers() {
        if (map_.layers.empty()) map_.refuse("this map has no layer of tiles");
        std::vector<Target> all;
        all.reserve(map_.layers.size());
        for (std::map<std::string, int> keys; const Layer& layer : map_.layers)
            all.push_back({&layer, take_name(valid_name(layer.name), keys)});
        all = with_names(all);

        std::set<std::string> known;
        for (const auto& [name, old] : old_maps_)
            if (old.mark && old.mark->import_name == name_) known.insert(old.mark->layer);
        // Maps with no mark (see tiled_marks.hpp) come from an earlier Mote, which imported hidden layers
        // too.
        const bool is_unmarked = has_unmarked_map(name_);
        const bool had_all = is_unmarked && (all.size() == 1 || has_unmarked_map(all[1].name));
        for (const Target& target : all) {
            if (target.layer->is_visible || known.contains(target.key) ||
                (had_all && has_unmarked_map(target.name))) {
                targets_.push_back(target);
                if (target.layer->has_effects)
                    note("left out the opacity, blending or parallax of the layer {}",
                         quote(target.layer->name));
            } else {
                note("left out the layer {}, which is hidden", quote(target.layer->name));
            }
        }
        if (targets_.empty()) map_.refuse("all of its layers of tiles are hidden");
        targets_ = with_names(targets_);
        for (const Target& target : targets_) target_names_.insert(target.name);

        for (const Target& target : std::span(targets_).subspan(1)) {
            const OldMap* old = old_map(target.name);
            if (!old || (old->mark ? old->mark->import_name == name_ : is_unmarked)) continue;
            map_.refuse(fmt::format(
                "the layer {} would replace the map {}, which did not come from it; rename one of them",
                quote(target.layer->name), target.name));
        }
    }

    void note_uses_of_sprites() {
        for (const auto& [name, old] : old_maps_) {
            const bool is_replaced = target_names_.contains(name);
            for (const int16_t cell : std::set(old.tiles.cells.begin(), old.tiles.cells.end())) {
                if (cell == TileMap::empty || !old_sprites_.contains(old.sprites[cell])) continue;
                OldSprite& sprite = old_sprites_[old.sprites[cell]];
                sprite.is_in_replaced_map |= is_replaced;
                sprite.is_in_unmarked_replaced_map |= is_replaced && !old.mark;
                sprite.is_in_other_map |= !is_replaced;
            }
        }
    }

    // A map keeps the corner that it first had, so that a cell stays where the game expects it.
    Point choose_origin() const {
        const Rect area = layout_.area;
        Point fresh{std::min(area.left, 0), std::min(area.top, 0)};
        // Tiles that are far from Tiled's 0,0 fit in a cart only without the empty space before them.
        const Point size = Point{area.right, area.bottom} - fresh;
        if (!limit::map_side.allows(std::max(size.x, size.y)) ||
            !limit::map_cells.allows(targets_.size() * size.x * size.y))
            fresh = area.corner();
        const OldMap* old = old_map(name_);
        if (!old) return fresh;
        return old->mark ? old->mark->origin : find_unmarked_origin(*old).value_or(fresh);
    }

    // Finds the origin of a map that has no mark to record it. Its import began at the corner of some chunk,
    // so this picks the corner at which most of a sample of the old cells still match.
    std::optional<Point> find_unmarked_origin(const OldMap& old) const {
        constexpr size_t sample_size = 64;
        std::vector<std::pair<Point, int16_t>> filled;
        for (int i = 0; const int16_t cell : old.tiles.cells) {
            if (cell != TileMap::empty)
                filled.emplace_back(Point{i % old.tiles.width, i / old.tiles.width}, cell);
            ++i;
        }
        std::set<int> lefts, tops;
        for (const Target& target : targets_) {
            for (const Layer::Chunk& chunk : target.layer->chunks) {
                lefts.insert(cells_of(map_, chunk).left);
                tops.insert(cells_of(map_, chunk).top);
            }
        }
        // Chunks may have been erased since. They are usually 16 tiles square.
        if (map_.is_infinite && !lefts.empty()) {
            const Point first{*lefts.begin(), *tops.begin()};
            const Point chunk{16 * map_.cell_size.x / tile_side, 16 * map_.cell_size.y / tile_side};
            for (int x = chunk.x; x < old.tiles.width; x += chunk.x) lefts.insert(first.x - x);
            for (int y = chunk.y; y < old.tiles.height; y += chunk.y) tops.insert(first.y - y);
        }
        const auto matches_at = [&](Point corner) {
            int count = 0;
            for (size_t i = 0; i < filled.size(); i += filled.size() / sample_size + 1) {
                const auto [at, old_cell] = filled[i];
                const int cell = map_cell(layout_.maps[0], corner + at - layout_.area.corner());
                count += cell != TileMap::empty && layout_.sprites[cell].sprite.name == old.sprites[old_cell];
            }
            return count;
        };
        std::optional<Point> best;
        for (int most = 0; const int top : tops) {
            for (const int left : lefts) {
                if (const int count = matches_at({left, top}); count > most) {
                    most = count;
                    best = Point{left, top};
                }
            }
        }
        return best;
    }

    TileMap moved_to(Point origin, const TileMap& from, const Target& target) const {
        const Rect area{origin.x, origin.y, std::max(layout_.area.right, origin.x + 1),
                        std::max(layout_.area.bottom, origin.y + 1)};
        check_size(map_, area, targets_.size());
        TileMap tiles{target.name, area.width(), area.height(), std::vector(area.area(), TileMap::empty)};
        for (int i = 0; i < std::ssize(from.cells); ++i) {
            if (from.cells[i] == TileMap::empty) continue;
            const Point at = layout_.area.corner() + Point{i % from.width, i / from.width};
            if (!area.contains(at)) {
                map_.refuse(fmt::format(
                    "the layer {} has tiles left of or above the corner of the map {}, and to take them "
                    "would "
                    "move every cell; move them in Tiled, or delete that map from the cart and import again",
                    quote(target.layer->name), name_));
            }
            set_map_cell(tiles, at - origin, from.cells[i]);
        }
        return tiles;
    }

    // Layers lie over one another in the order of the file, and one may have been added or moved in Tiled.
    // The blank lines and comments between them stay where they are.
    void put_layers_in_order() {
        const auto own_size = [](const Section& section) -> size_t {
            const std::vector<Line> lines = section.content();
            const std::string_view last = (lines.empty() ? section.opener : lines.back()).text;
            return last.data() + last.size() - section.text.data();
        };
        std::map<const Section*, std::string> texts;
        for (const Target& target : targets_) texts[cart_.find("map", target.name)];
        for (auto target = targets_.begin(); auto& [place, text] : texts) {
            const Section& layer = *cart_.find("map", target++->name);
            text.append(layer.text.substr(0, own_size(layer))).append(place->text.substr(own_size(*place)));
        }
        cart_.replace_sections(texts);
    }

    bool may_replace(const OldSprite& old, const TileSprite& made, const SpriteMark& mark) const {
        if (!old.mark) return old.is_in_unmarked_replaced_map;
        if (old.is_in_replaced_map && !old.is_in_other_map) return true;
        if (mark.picture.empty() || old.mark->id != mark.id) return false;
        if (old.mark->picture != mark.picture)
            return old.is_in_replaced_map && is_marked_file_gone(old.mark->picture, cart_.path());
        // Two maps can each have a tileset of their own from one picture, and tag it differently.
        return !made.is_embedded || !old.is_in_other_map || old.mark->tags == mark.tags;
    }

    // Whether a sprite that this import may not replace is exactly what the tile needs, and so can be shared.
    static bool serves_as_it_is(const OldSprite& old, const Sprite& wanted) {
        const auto is_there = [&](const std::string& tag) { return has(old.sprite.tags, tag); };
        const auto is_wanted = [&](const std::string& tag) { return has(wanted.tags, tag); };
        return old.sprite.frames == wanted.frames && old.sprite.ticks == wanted.ticks &&
               old.sprite.frame_ticks.empty() && std::ranges::all_of(wanted.tags, is_there) &&
               (!old.mark || std::ranges::all_of(old.mark->tags, is_wanted));
    }

    // Takes the first name that harms no other sprite, and returns it.
    std::string add_sprite(const TileSprite& made) {
        const std::string& wanted_name = made.sprite.name;
        Sprite sprite = made.sprite;
        const auto [picture, is_new] = picture_marks_.try_emplace(made.picture_path);
        if (is_new && !made.picture_path.empty())
            picture->second = mark_for_path(made.picture_path, cart_.path());
        SpriteMark mark{picture->second, made.id};
        for (;;) {
            sprite.name = take_name(wanted_name, sprite_names_);
            // If the tile's name is taken, it becomes a tag, so that `maphit` and `mapcells` still find the
            // tile by it.
            if (made.has_own_name && sprite.name != wanted_name && !has(sprite.tags, wanted_name)) {
                sprite.tags.push_back(wanted_name);
            }
            mark.tags = sprite.tags;
            const auto old = old_sprites_.find(sprite.name);
            if (old == old_sprites_.end()) {
                if (sprite.name != wanted_name)
                    note("the name {} is taken, so the tile is {}", wanted_name, sprite.name);
                sections_.push_back(with_mark(write_sprite(sprite), mark.text()));
            } else if (may_replace(old->second, made, mark)) {
                replace(old->second, sprite, mark);
            } else if (!serves_as_it_is(old->second, sprite)) {
                continue;
            }
            return sprite.name;
        }
    }

    // Tags that were given in the cart stay. Without a mark they cannot be told from Tiled's.
    void replace(const OldSprite& old, Sprite sprite, const SpriteMark& mark) {
        for (const std::string& tag : old.sprite.tags) {
            if (has(sprite.tags, tag)) continue;
            if (old.mark && !has(old.mark->tags, tag)) {
                sprite.tags.push_back(tag);
            } else {
                note("took the tag {} off {}", tag, sprite.name);
            }
        }
        if (sprite != old.sprite || !old.mark || old.mark->text() != mark.text())
            sections_.push_back(with_mark(write_sprite(sprite), mark.text()));
    }

    Document& cart_;
    const Map& map_;
    const std::string& name_;
    const ImportContext& context_;
    std::map<std::string, OldMap> old_maps_;
    std::map<std::string, OldSprite> old_sprites_;
    std::map<std::string, std::string> picture_marks_;  // By path. Making one goes to the disk.
    std::vector<Target> targets_;
    std::set<std::string> target_names_;
    Layout layout_;
    // Each name that has been tried, with the last number that was put after it.
    std::map<std::string, int> sprite_names_;
    std::vector<std::string> sections_;  // The sections that are yet to be put in the cart.
    std::vector<std::string> notes_;
};

}  // namespace

std::vector<std::string> import_map(Document& cart, const Map& map, const std::string& name,
                                    const ImportContext& context) {
    return Importer(cart, map, name, context).run();
}

}  // namespace mote::tiled
