// The named sprites, maps and sounds of a Mote cart. They live beside memory, not in it.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "runtime/machine/fixed.hpp"

namespace mote {

struct Bitmap {
    static constexpr uint8_t transparent = 0xff;

    int width = 0;
    int height = 0;
    std::vector<uint8_t> pixels;  // Row by row: a colour from 0 to 15, or `transparent`.

    bool operator==(const Bitmap&) const = default;
};

struct Sprite {
    std::string name;
    std::vector<Bitmap> frames;  // At least one, all of one size.
    int ticks = 0;               // How many updates each frame lasts, or 0 if it is not animated.
    std::vector<std::string> tags;
    // If the frames last unequally, the ticks of each, and `ticks` is then the first one's. Otherwise empty.
    std::vector<int> frame_ticks{};

    bool operator==(const Sprite&) const = default;
};

inline int ticks_of(const Sprite& sprite, size_t frame) {
    return sprite.frame_ticks.empty() ? sprite.ticks : sprite.frame_ticks[frame];
}

// Takes the ticks of each frame. If they differ, each must be at least 1.
void set_ticks(Sprite& sprite, std::vector<int> ticks);

// Which frame, from 0, a sprite shows after this many updates.
int frame_after(const Sprite& sprite, uint64_t updates);

struct TileMap {
    static constexpr int16_t empty = -1;

    std::string name;
    int width = 0;
    int height = 0;
    std::vector<int16_t> cells;  // Row by row: an index into Assets::sprites, or `empty`.
    std::string over{};          // For a further layer, the name of the map that it lies over.

    bool operator==(const TileMap&) const = default;
};

// Something placed on a map that is not a tile, such as a door or where an enemy starts. Its texts are UTF-8.
struct MapObject {
    struct Property {
        enum class Type { number, boolean, text };

        std::string
            key;  // One that starts with "x-" is a tool's note, which is text and hidden from the game.
        Type type = Type::text;
        Fixed number{};  // For a boolean, any number but 0 is true.
        std::string text{};

        bool operator==(const Property&) const = default;
    };

    std::string name;
    std::string class_name;
    Fixed x, y, w, h;  // In pixels, from the map's corner.
    std::vector<Property> properties{};

    bool operator==(const MapObject&) const = default;
};

struct ObjectList {
    std::string name;  // Of the map that they are on.
    std::vector<MapObject> objects;

    bool operator==(const ObjectList&) const = default;
};

// A sound effect made of notes. It is like an sfx in memory, but of any length up to `max_notes`.
struct Sound {
    static constexpr int max_notes = 256;

    std::string name;
    std::vector<uint16_t> notes;  // Packed as in memory: pitch, waveform, volume, effect.
    int speed = 16;               // How many audio ticks each note lasts.
    uint8_t filters = 0;          // Packed as in byte 64 of an sfx.
    int loop_start = 0;
    int loop_end = 0;  // Exclusive. The sound loops if this is above loop_start.

    bool operator==(const Sound&) const = default;
};

// Music: a list of patterns, each of which plays a sound on up to four channels.
struct Song {
    struct Pattern {
        static constexpr int16_t silent = -1;

        std::array<int16_t, 4> sounds{silent, silent, silent, silent};  // Indices into Assets::sounds.
        bool loop_start = false;
        bool loop_back = false;

        bool operator==(const Pattern&) const = default;
    };

    std::string name;
    std::vector<Pattern> patterns;

    bool operator==(const Song&) const = default;
};

// Recorded sound: mono, 22050 Hz.
struct Sample {
    std::string name;
    std::vector<int16_t> pcm;

    bool operator==(const Sample&) const = default;
};

// Each list is in the order of the cart's file.
struct Assets {
    std::vector<Sprite> sprites;
    std::vector<TileMap> maps;
    std::vector<Sound> sounds;
    std::vector<Song> songs;
    std::vector<Sample> samples;
    std::vector<ObjectList> objects{};

    bool operator==(const Assets&) const = default;
};

}  // namespace mote
