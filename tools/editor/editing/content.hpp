// The part of a cart that the editors change: its sprites, maps, sounds and music. One interface covers both
// a Mote cart's named assets and a PICO-8 cart's numbered ones.
#pragma once

#include <span>

#include "runtime/base/limits.hpp"
#include "runtime/cart/cart.hpp"
#include "runtime/machine/sound_data.hpp"
#include "tools/editor/editing/grid.hpp"

namespace mote::editor {

enum class Kind { sprite, map, sound, music };
constexpr std::array<Kind, 4> kinds = {Kind::sprite, Kind::map, Kind::sound, Kind::music};
std::string name_of(Kind kind);

struct Place {
    Kind kind;
    int index;
};

// Throws Refusal if `amount` is past the limit.
void check_limit(const Limit& limit, size_t amount);

// One picture to edit: a frame of a named sprite, or a square of the sheet that starts at a numbered sprite.
struct Cel {
    int sprite = 0;
    int frame = 0;
    int tiles = 1;  // Along a side of the square.
};

struct Content {
    bool is_numbered = false;
    Rom rom = blank_rom();
    Assets assets;  // Without the samples, which are large and are only ever played.
    std::vector<std::string> sample_names;

    // The samples are listed after the sounds.
    std::vector<std::string> names(Kind kind) const;
    int count(Kind kind) const { return static_cast<int>(names(kind).size()); }
    std::optional<int> find(Kind kind, const std::string& name) const;
    bool is_used(Kind kind, int index) const;  // By a map or music; or, of a map, by a layer or objects.
    // The first named asset that differs from `before`. If the last asset was removed, the index is past the
    // end.
    std::optional<Place> first_change(const Content& before) const;
    bool is_sample(int sound) const { return !is_numbered && sound >= std::ssize(assets.sounds); }

    Grid picture(Cel cel) const;
    void set_picture(Cel cel, const Grid& grid);
    Grid map(int index) const;
    void set_map(int index, const Grid& grid);
    // A layer is a map like any other. `layers` gives a map's base, and then all that lie over that, in
    // order.
    int base_of(int map) const;
    std::vector<int> layers(int map) const;
    std::vector<int> bases() const;
    // These are for named maps. A layer that has no objects of its own stands for its base.
    std::span<const MapObject> objects(int map) const;
    void set_objects(int map, std::vector<MapObject> placed);  // Throws Refusal.
    Sound sound(int index) const;
    void set_sound(int index, const Sound& sound);
    // A song's patterns. Their sounds are indices into names(Kind::sound), or negative for silence.
    std::vector<PatternData> patterns(int song) const;
    void set_patterns(int song, const std::vector<PatternData>& patterns);

    // The functions from here on are for named assets, and throw Refusal if they cannot make the edit. `add`
    // and `duplicate` put the new asset last among its kind, and return its index. `remove` also updates the
    // maps and music that use the asset. What is done to a base map is done to its layers and objects too.
    int add(Kind kind, const std::string& name);
    int duplicate(Kind kind, int index, const std::string& name);
    void rename(Kind kind, int index, const std::string& name);
    void remove(Kind kind, int index);
    // A sprite's size in pixels, a map's in cells, or {notes, 1} for a sound and {patterns, 1} for music.
    Point size(Kind kind, int index) const;
    void resize(Kind kind, int index, Point size);
    int add_layer(int map, const std::string& name);  // On top.
    void add_frame(Cel after);
    void swap_frames(Cel cel, int other);
    void remove_frame(Cel cel);
    void set_frame_ticks(Cel cel, int ticks);
    void set_tags(int sprite, std::string_view words);  // With commas or spaces between.
    std::string free_name(Kind kind, const std::string& stem) const;

    bool operator==(const Content&) const = default;
};

}  // namespace mote::editor
