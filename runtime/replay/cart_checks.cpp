// The checks of a cart that a state carries. It has not been through the reader of carts, so it is held to
// the same limits here.
#include <algorithm>
#include <span>

#include "runtime/base/limits.hpp"
#include "runtime/replay/state_checks.hpp"

namespace mote {
namespace {

constexpr Expect of_cart{"it holds an impossible cart"};
constexpr Expect of_sprite{"it holds an impossible sprite"};
constexpr Expect of_map{"it holds an impossible map"};
constexpr Expect of_tune{"it holds an impossible sound, song or sample"};

// These loops have no early way out, so that the compiler can make them take many values at a time.

bool are_colours(const std::vector<uint8_t>& pixels) {
    uint8_t highest = 0;
    for (const uint8_t pixel : pixels) highest = std::max<uint8_t>(highest, pixel + 1);  // Transparent is 0.
    return highest <= 16;
}

// -1 stands for none.
bool are_indices(std::span<const int16_t> indices, size_t count) {
    uint16_t highest = 0;
    for (const int16_t index : indices) highest = std::max<uint16_t>(highest, index + 1);
    return highest <= count;
}

void check_source(const Source& source) {
    constexpr int last_line = limit::file_size.most;
    of_cart.that(limit::code_size.allows(source.text.size()));
    for (const auto& [first_line, origin] : source.line_ranges) {
        of_cart.within(first_line, 0, last_line);
        of_cart.within(origin.line, 0, last_line);
    }
    for (const OddCharacter& odd : source.odd_characters)
        of_cart.up_to(odd.kind, OddCharacter::Kind::look_alike);
}

void check_frame(const Bitmap& frame, const Bitmap& first) {
    of_sprite.that(frame.width == first.width && frame.height == first.height &&
                   std::ssize(frame.pixels) == int64_t{frame.width} * frame.height &&
                   are_colours(frame.pixels));
}

void check_sprite(const Sprite& sprite) {
    of_sprite.within(std::ssize(sprite.frames), 1, limit::sprite_frames.most);
    of_sprite.within(sprite.ticks, 0, INT16_MAX);
    of_sprite.that(sprite.frame_ticks.empty() || sprite.frame_ticks.size() == sprite.frames.size());
    for (const int ticks : sprite.frame_ticks) of_sprite.within(ticks, 1, INT16_MAX);
    of_sprite.that(limit::sprite_tags.allows(sprite.tags.size()));
    for (const std::string& tag : sprite.tags) of_sprite.that(limit::name_length.allows(tag.size()));
    const Bitmap& first = sprite.frames.front();
    for (const int side : {first.width, first.height}) of_sprite.within(side, 1, limit::sprite_side.most);
    for (const Bitmap& frame : sprite.frames) check_frame(frame, first);
}

void check_maps(const std::vector<TileMap>& maps, const Assets& assets) {
    size_t cells = 0;
    for (const TileMap& map : maps) {
        for (const int side : {map.width, map.height}) of_map.within(side, 0, limit::map_side.most);
        of_map.that(std::ssize(map.cells) == int64_t{map.width} * map.height &&
                    are_indices(map.cells, assets.sprites.size()));
        of_map.that(limit::name_length.allows(map.over.size()));
        cells += map.cells.size();
    }
    of_map.that(limit::map_cells.allows(cells));
}

void check_objects(const ObjectList& list) {
    const auto check_text = [](const std::string& text) {
        of_map.that(limit::object_text.allows(text.size()));
    };
    of_map.that(limit::map_objects.allows(list.objects.size()));
    for (const MapObject& object : list.objects) {
        check_text(object.name);
        check_text(object.class_name);
        of_map.that(limit::object_properties.allows(object.properties.size()));
        for (const MapObject::Property& property : object.properties) {
            of_map.up_to(property.type, MapObject::Property::Type::text);
            check_text(property.key);
            check_text(property.text);
        }
    }
}

void check_tunes(const Assets& assets) {
    for (const Sound& sound : assets.sounds) {
        of_tune.within(std::ssize(sound.notes), 1, Sound::max_notes);
        of_tune.within(sound.speed, 1, UINT8_MAX);
        for (const int note : {sound.loop_start, sound.loop_end}) of_tune.within(note, 0, Sound::max_notes);
    }
    for (const Song& song : assets.songs) {
        of_tune.that(limit::song_patterns.allows(song.patterns.size()));
        for (const Song::Pattern& pattern : song.patterns)
            of_tune.that(are_indices(pattern.sounds, assets.sounds.size()));
    }
    for (const Sample& sample : assets.samples) of_tune.that(limit::sample_length.allows(sample.pcm.size()));
}

template <class Asset>
void check_names(const std::vector<Asset>& list) {
    of_cart.that(limit::sections.allows(list.size()));
    for (const Asset& asset : list) of_cart.that(limit::name_length.allows(asset.name.size()));
}

}  // namespace

void check_carried_cart(const Cart& cart) {
    constexpr size_t longest_path = 1 << 15;
    of_cart.that(cart.path.size() <= longest_path && cart.path.find('\0') == std::string::npos);
    of_cart.up_to(cart.dialect, Dialect::mote);
    of_cart.within(cart.cpu, 1, limit::cpu.most);
    of_cart.that(!cart.label || std::ranges::max(*cart.label) < palette.size());
    check_source(cart.source);

    const Assets& assets = cart.assets;
    const auto& [sprites, maps, sounds, songs, samples, objects] = assets;
    check_names(sprites);
    check_names(maps);
    check_names(sounds);
    check_names(songs);
    check_names(samples);
    check_names(objects);
    for (const ObjectList& list : objects) check_objects(list);
    for (const Sprite& sprite : sprites) check_sprite(sprite);
    check_maps(maps, assets);
    check_tunes(assets);
}

void check_played_maps(const std::vector<TileMap>& maps, const Assets& assets) {
    of_map.that(std::ranges::equal(maps, assets.maps, {}, &TileMap::name, &TileMap::name));
    check_maps(maps, assets);
}

void check_painted_frames(const PaintedFrames& painted, const Assets& assets) {
    of_sprite.that(limit::painted_frames.allows(painted.frames.size()) &&
                   limit::painted_pixels.allows(painted.pixels()) &&
                   std::ranges::is_sorted(painted.frames, {}, &PaintedFrame::id));
    for (const auto& [id, bitmap] : painted.frames) {
        of_sprite.within(id.sprite, 0, std::ssize(assets.sprites) - 1);
        const std::vector<Bitmap>& frames = assets.sprites[id.sprite].frames;
        of_sprite.within(id.frame, 0, std::ssize(frames) - 1);
        check_frame(bitmap, frames.front());
    }
}

}  // namespace mote
