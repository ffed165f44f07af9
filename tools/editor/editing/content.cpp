#include "tools/editor/editing/content.hpp"

#include <set>

#include "runtime/base/text.hpp"
#include "runtime/cart/names.hpp"
#include "runtime/machine/audio.hpp"
#include "runtime/machine/sprites.hpp"

namespace mote::editor {
namespace {

constexpr Point numbered_map_size{128, 64};
constexpr int pattern_flag = 0x80;
constexpr int channel_off = 0x40;

template <class AnyAssets, class Visit>
auto with_list(AnyAssets& assets, Kind kind, Visit visit) {
    if (kind == Kind::sprite) return visit(assets.sprites);
    if (kind == Kind::map) return visit(assets.maps);
    return kind == Kind::sound ? visit(assets.sounds) : visit(assets.songs);
}

Grid to_grid(const Bitmap& bitmap) {
    Grid grid{bitmap.width, bitmap.height};
    std::ranges::transform(bitmap.pixels, grid.cells.begin(),
                           [](uint8_t pixel) { return pixel == Bitmap::transparent ? Grid::none : pixel; });
    return grid;
}

Bitmap to_bitmap(const Grid& grid) {
    static_assert(static_cast<uint8_t>(Grid::none) == Bitmap::transparent);
    return {grid.width, grid.height, {grid.cells.begin(), grid.cells.end()}};
}

Rect sheet_area(Cel cel) {
    return Rect::sized(sprite_corner(cel.sprite), cel.tiles * tile_side, cel.tiles * tile_side) &
           whole_screen;
}

int cell_address(Point cell) {
    const int offset = cell.y * numbered_map_size.x + cell.x;
    return offset < at::flags - at::map ? at::map + offset : offset;
}

void check_map_room(const Assets& assets, int64_t more) {
    for (const TileMap& map : assets.maps) more += std::ssize(map.cells);
    check_limit(limit::map_cells, more);
}

int64_t pixels_of(const Sprite& sprite) {
    return std::ssize(sprite.frames) * std::ssize(sprite.frames[0].pixels);
}

// Each pixel takes a byte of the file, which must have room for the rest of the cart too.
void check_sprite_room(const Assets& assets, int64_t more) {
    if (more <= 0) return;
    for (const Sprite& sprite : assets.sprites) more += pixels_of(sprite);
    check_limit({limit::file_size.most / 2, "pixels in all sprites"}, more);
}

void check_spelling(std::string_view name) {
    if (!is_valid_name(name)) throw Refusal("a name has a-z, 0-9 and _, and no digit first");
    check_limit(limit::name_length, name.size());
}

void check_name(const Content& content, Kind kind, const std::string& name) {
    check_spelling(name);
    if (content.find(kind, name)) throw Refusal("that name is taken");
}

std::vector<int> all_ticks(const Sprite& sprite) {
    return sprite.frame_ticks.empty() ? std::vector(sprite.frames.size(), sprite.ticks) : sprite.frame_ticks;
}

// The map, with the layers that lie over it.
std::vector<int> with_layers(const Content& content, int map) {
    return content.base_of(map) == map ? content.layers(map) : std::vector{map};
}

// A copy of "cave_front" over "mine" is "mine_front".
int duplicate_map(Content& content, int index, const std::string& name) {
    Content changed = content;
    Assets& assets = changed.assets;
    const TileMap& base = content.assets.maps[index];
    for (const int layer : with_layers(content, index)) {
        TileMap copy = content.assets.maps[layer];
        const ObjectList* const list = find_named(content.assets.objects, copy.name);
        copy.name = changed.free_name(Kind::map, copy.name.starts_with(base.name)
                                                     ? name + copy.name.substr(base.name.size())
                                                     : name + "_" + copy.name);
        check_spelling(copy.name);
        check_map_room(assets, std::ssize(copy.cells));
        if (layer != index) copy.over = name;
        if (list) assets.objects.push_back({copy.name, list->objects});
        assets.maps.push_back(std::move(copy));
    }
    const int first = content.count(Kind::map);
    content = std::move(changed);
    return first;
}

void remove_map(Content& content, int index) {
    std::set<std::string> names;
    for (const int layer : with_layers(content, index)) names.insert(content.assets.maps[layer].name);
    const auto is_removed = [&](const auto& asset) { return names.contains(asset.name); };
    std::erase_if(content.assets.maps, is_removed);
    std::erase_if(content.assets.objects, is_removed);
}

void forget(int16_t& use, int removed) {
    use = static_cast<int16_t>(use == removed ? -1 : use - (use > removed));
}

}  // namespace

void check_limit(const Limit& limit, size_t amount) {
    if (!limit.allows(amount))
        throw Refusal("at most " + std::to_string(limit.most) + " " + std::string(limit.unit));
}

std::string name_of(Kind kind) {
    constexpr const char* names[] = {"sprite", "map", "sound", "music"};
    return names[static_cast<int>(kind)];
}

std::vector<std::string> Content::names(Kind kind) const {
    if (!is_numbered) {
        auto named = with_list(assets, kind, [](const auto& list) { return names_of(list); });
        if (kind == Kind::sound) named.insert(named.end(), sample_names.begin(), sample_names.end());
        return named;
    }
    if (kind == Kind::map || kind == Kind::music) return {name_of(kind)};
    std::vector<std::string> numbers(kind == Kind::sprite ? sprite_count : sfx_count);
    for (size_t i = 0; i < numbers.size(); ++i) numbers[i] = std::to_string(i);
    return numbers;
}

std::optional<int> Content::find(Kind kind, const std::string& name) const {
    return NameIndex(names(kind)).find(name);
}

bool Content::is_used(Kind kind, int index) const {
    const auto has = [&](const auto& uses) { return std::ranges::find(uses, index) != uses.end(); };
    if (kind == Kind::sprite) return std::ranges::any_of(assets.maps, has, &TileMap::cells);
    if (kind == Kind::map)
        return with_layers(*this, index).size() > 1 || find_named(assets.objects, assets.maps[index].name);
    return kind == Kind::sound && std::ranges::any_of(assets.songs, [&](const Song& song) {
               return std::ranges::any_of(song.patterns, has, &Song::Pattern::sounds);
           });
}

std::optional<Place> Content::first_change(const Content& before) const {
    std::optional<Place> place;
    const auto compare = [&](Kind kind, const auto& now, const auto& then) {
        if (!place && now != then)
            place = {kind, static_cast<int>(std::ranges::mismatch(now, then).in1 - now.begin())};
    };
    compare(Kind::sprite, assets.sprites, before.assets.sprites);
    compare(Kind::sound, assets.sounds, before.assets.sounds);
    compare(Kind::map, assets.maps, before.assets.maps);
    // A layer that has gone is missed over its base.
    if (place && place->kind == Kind::map && assets.maps.size() < before.assets.maps.size())
        place->index = find(Kind::map, before.assets.maps[place->index].over).value_or(place->index);
    if (const auto [now, then] = std::ranges::mismatch(assets.objects, before.assets.objects);
        !place && assets.objects != before.assets.objects) {
        const std::string& name =
            assets.objects.size() < before.assets.objects.size() ? then->name : now->name;
        place = {Kind::map, find(Kind::map, name).value_or(0)};
    }
    compare(Kind::music, assets.songs, before.assets.songs);
    return place;
}

Grid Content::picture(Cel cel) const {
    if (!is_numbered) return to_grid(assets.sprites[cel.sprite].frames[cel.frame]);
    const Rect area = sheet_area(cel);
    Grid grid{area.width(), area.height(), 0};
    for_each_point(area, [&](Point p) { grid.set(p - area.corner(), pixel_at(rom.data(), p)); });
    return grid;
}

void Content::set_picture(Cel cel, const Grid& grid) {
    if (!is_numbered) {
        assets.sprites[cel.sprite].frames[cel.frame] = to_bitmap(grid);
        return;
    }
    const Rect area = sheet_area(cel);
    for_each_point(area, [&](Point p) {
        uint8_t& pair = rom[p.y * row_bytes + p.x / 2];
        const int shift = p.x % 2 * 4;
        pair = (pair & ~(15 << shift)) | grid.at(p - area.corner()) << shift;
    });
}

Grid Content::map(int index) const {
    if (!is_numbered) {
        const TileMap& tiles = assets.maps[index];
        return {tiles.width, tiles.height, TileMap::empty, tiles.cells};
    }
    Grid grid{numbered_map_size.x, numbered_map_size.y, 0};
    for_each_point(grid.bounds(), [&](Point p) { grid.set(p, rom[cell_address(p)]); });
    return grid;
}

void Content::set_map(int index, const Grid& grid) {
    if (is_numbered) {
        for_each_point(grid.bounds(), [&](Point p) { rom[cell_address(p)] = grid.at(p); });
    } else {
        assets.maps[index] = {assets.maps[index].name, grid.width, grid.height, grid.cells,
                              assets.maps[index].over};
    }
}

Sound Content::sound(int index) const {
    if (!is_numbered) return assets.sounds[index];
    const uint8_t* bytes = &rom[sfx_layout::address(index)];
    Sound result{.speed = bytes[sfx_layout::speed],
                 .filters = bytes[sfx_layout::filters],
                 .loop_start = bytes[sfx_layout::loop_start],
                 .loop_end = bytes[sfx_layout::loop_end]};
    for (int i = 0; i < sfx_layout::notes; ++i) result.notes.push_back(bytes[2 * i] | bytes[2 * i + 1] << 8);
    return result;
}

void Content::set_sound(int index, const Sound& sound) {
    if (!is_numbered) {
        assets.sounds[index] = sound;
        return;
    }
    uint8_t* bytes = &rom[sfx_layout::address(index)];
    for (int i = 0; i < 2 * sfx_layout::notes; ++i) bytes[i] = sound.notes[i / 2] >> i % 2 * 8;
    bytes[sfx_layout::speed] = sound.speed;
    bytes[sfx_layout::filters] = sound.filters;
    bytes[sfx_layout::loop_start] = sound.loop_start;
    bytes[sfx_layout::loop_end] = sound.loop_end;
}

std::vector<PatternData> Content::patterns(int song) const {
    std::vector<PatternData> result;
    if (is_numbered) {
        Memory memory;
        std::ranges::copy(rom, memory.bytes.begin());
        for (int i = 0; i < pattern_count; ++i) result.push_back(read_pattern(memory, assets, -1, i));
        return result;
    }
    for (const Song::Pattern& pattern : assets.songs[song].patterns) {
        result.push_back({.loop_start = pattern.loop_start, .loop_back = pattern.loop_back});
        std::ranges::copy(pattern.sounds, result.back().sounds.begin());
    }
    return result;
}

void Content::set_patterns(int song, const std::vector<PatternData>& patterns) {
    if (!is_numbered) assets.songs[song].patterns.resize(patterns.size());
    for (size_t i = 0; i < patterns.size(); ++i) {
        const PatternData& pattern = patterns[i];
        if (!is_numbered) {
            Song::Pattern& named = assets.songs[song].patterns[i];
            named = {.loop_start = pattern.loop_start, .loop_back = pattern.loop_back};
            std::ranges::copy(pattern.sounds, named.sounds.begin());
            continue;
        }
        uint8_t* bytes = &rom[at::music + i * channel_count];
        const bool flags[] = {pattern.loop_start, pattern.loop_back, pattern.stop, bytes[3] >= pattern_flag};
        for (int channel = 0; channel < channel_count; ++channel) {
            const int sound = pattern.sounds[channel];
            bytes[channel] = (sound < 0 ? bytes[channel] % sfx_count | channel_off : sound) |
                             (flags[channel] ? pattern_flag : 0);
        }
    }
}

int Content::add(Kind kind, const std::string& name) {
    constexpr int screenful = screen_side / tile_side;
    check_name(*this, kind, name);
    if (kind == Kind::sprite) assets.sprites.push_back({name, {to_bitmap({tile_side, tile_side})}});
    if (kind == Kind::sound) assets.sounds.push_back({name, std::vector<uint16_t>(8), 8});
    if (kind == Kind::music) assets.songs.push_back({name, {Song::Pattern{}}});
    if (kind == Kind::map) {
        check_map_room(assets, int64_t{screenful} * screenful);
        assets.maps.push_back({name, screenful, screenful, Grid{screenful, screenful}.cells});
    }
    return with_list(assets, kind, [](const auto& list) { return static_cast<int>(list.size()) - 1; });
}

int Content::duplicate(Kind kind, int index, const std::string& name) {
    check_name(*this, kind, name);
    if (kind == Kind::map) return duplicate_map(*this, index, name);
    if (kind == Kind::sprite) check_sprite_room(assets, pixels_of(assets.sprites[index]));
    return with_list(assets, kind, [&](auto& list) {
        list.push_back(list[index]);
        list.back().name = name;
        return static_cast<int>(list.size()) - 1;
    });
}

void Content::rename(Kind kind, int index, const std::string& name) {
    if (names(kind)[index] != name) check_name(*this, kind, name);
    if (kind == Kind::map) {
        const std::string old = assets.maps[index].name;
        for (TileMap& layer : assets.maps)
            if (layer.over == old) layer.over = name;
        if (ObjectList* const list = find_named(assets.objects, old)) list->name = name;
    }
    with_list(assets, kind, [&](auto& list) { list[index].name = name; });
}

void Content::remove(Kind kind, int index) {
    if (kind == Kind::map) return remove_map(*this, index);
    with_list(assets, kind, [&](auto& list) { list.erase(list.begin() + index); });
    if (kind == Kind::sprite)
        for (TileMap& tiles : assets.maps)
            for (int16_t& cell : tiles.cells) forget(cell, index);
    if (kind == Kind::sound)
        for (Song& song : assets.songs)
            for (Song::Pattern& pattern : song.patterns)
                for (int16_t& use : pattern.sounds) forget(use, index);
}

Point Content::size(Kind kind, int index) const {
    if (kind == Kind::sound) return {static_cast<int>(assets.sounds[index].notes.size()), 1};
    if (kind == Kind::music) return {static_cast<int>(assets.songs[index].patterns.size()), 1};
    const Grid grid = kind == Kind::map ? map(index) : picture({index});
    return {grid.width, grid.height};
}

void Content::resize(Kind kind, int index, Point size) {
    if (size.x < 1 || size.y < 1) throw Refusal("a size is at least 1");
    const Rect area{0, 0, size.x, size.y};
    if (kind == Kind::sprite) {
        check_limit(limit::sprite_side, std::max(size.x, size.y));
        Sprite& sprite = assets.sprites[index];
        check_sprite_room(assets, std::ssize(sprite.frames) * area.area() - pixels_of(sprite));
        for (Bitmap& frame : sprite.frames) frame = to_bitmap(to_grid(frame).part(area));
    } else if (kind == Kind::map) {
        check_limit(limit::map_side, std::max(size.x, size.y));
        const std::vector<int> resized = with_layers(*this, index);
        int64_t more = 0;
        for (const int layer : resized) more += area.area() - std::ssize(assets.maps[layer].cells);
        check_map_room(assets, more);
        for (const int layer : resized) set_map(layer, map(layer).part(area));
    } else if (kind == Kind::sound) {
        check_limit({Sound::max_notes, "notes"}, size.x);
        Sound& named = assets.sounds[index];
        named.notes.resize(size.x);
        named.loop_start = std::min(named.loop_start, size.x);
        named.loop_end = std::min(named.loop_end, size.x);
    } else {
        check_limit(limit::song_patterns, size.x);
        std::vector<Song::Pattern>& patterns = assets.songs[index].patterns;
        patterns.resize(size.x);
        // A loop whose end is cut off ends with the song.
        if (std::ranges::none_of(patterns, &Song::Pattern::loop_back))
            patterns.back().loop_back = std::ranges::any_of(patterns, &Song::Pattern::loop_start);
    }
}

int Content::add_layer(int map, const std::string& name) {
    const TileMap& base = assets.maps[base_of(map)];
    check_name(*this, Kind::map, name);
    check_map_room(assets, std::ssize(base.cells));
    assets.maps.push_back({name, base.width, base.height, Grid{base.width, base.height}.cells, base.name});
    return count(Kind::map) - 1;
}

void Content::add_frame(Cel after) {
    constexpr int usual_ticks = 8;
    Sprite& sprite = assets.sprites[after.sprite];
    check_limit(limit::sprite_frames, sprite.frames.size() + 1);
    check_sprite_room(assets, std::ssize(sprite.frames[0].pixels));
    if (sprite.frames.size() == 1 && sprite.ticks == 0) sprite.ticks = usual_ticks;
    sprite.frames.insert(sprite.frames.begin() + after.frame, Bitmap(sprite.frames[after.frame]));
    if (!sprite.frame_ticks.empty())
        sprite.frame_ticks.insert(sprite.frame_ticks.begin() + after.frame, ticks_of(sprite, after.frame));
}

void Content::swap_frames(Cel cel, int other) {
    Sprite& sprite = assets.sprites[cel.sprite];
    std::vector<int> ticks = all_ticks(sprite);
    std::swap(sprite.frames[cel.frame], sprite.frames[other]);
    std::swap(ticks[cel.frame], ticks[other]);
    set_ticks(sprite, std::move(ticks));
}

void Content::remove_frame(Cel cel) {
    Sprite& sprite = assets.sprites[cel.sprite];
    std::vector<int> ticks = all_ticks(sprite);
    sprite.frames.erase(sprite.frames.begin() + cel.frame);
    ticks.erase(ticks.begin() + cel.frame);
    set_ticks(sprite, std::move(ticks));
}

void Content::set_frame_ticks(Cel cel, int ticks) {
    Sprite& sprite = assets.sprites[cel.sprite];
    std::vector<int> each = all_ticks(sprite);
    each[cel.frame] = ticks;
    std::ranges::replace(each, 0, 1);  // A sprite that moves at all shows every frame.
    set_ticks(sprite, std::move(each));
}

void Content::set_tags(int sprite, std::string_view words) {
    const std::string spaced = replace_all(words, ",", " ");
    std::vector<std::string> tags;
    for (const std::string_view tag : split_at(spaced, ' ')) {
        if (tag.empty() || std::ranges::find(tags, tag) != tags.end()) continue;
        check_spelling(tag);
        tags.emplace_back(tag);
    }
    check_limit(limit::sprite_tags, tags.size());
    assets.sprites[sprite].tags = tags;
}

std::string Content::free_name(Kind kind, const std::string& stem) const {
    const NameIndex taken(names(kind));
    std::string name = stem;
    for (int number = 2; taken.find(name); ++number) name = stem + std::to_string(number);
    return name;
}

}  // namespace mote::editor
