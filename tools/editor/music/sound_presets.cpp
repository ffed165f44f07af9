#include "tools/editor/music/sound_presets.hpp"

#include <algorithm>
#include <initializer_list>
#include <random>

#include "runtime/machine/sound_data.hpp"

namespace mote::editor {
namespace {

// The standard fixes the numbers of mt19937, but not those of its distributions. Each call is a statement of
// its own, or an item in braces, since compilers differ in the order in which they evaluate arguments.
class Dice {
public:
    explicit Dice(int seed) : random_(seed) {}

    int between(int least, int most) { return least + static_cast<int>(random_() % (most - least + 1)); }
    template <class T>
    T one_of(std::initializer_list<T> choices) {
        return choices.begin()[random_() % choices.size()];
    }

private:
    std::mt19937 random_;
};

struct Sweep {
    Wave wave;
    int notes;
    int pitch;  // Of the first note.
    int rise;   // From that to the last.
    int volume;
    int last_volume;
    Effect effect = Effect::slide;
};

void add_note(Sound& sound, int pitch, Wave wave, int volume, Effect effect = Effect::none) {
    sound.notes.push_back(
        Note{std::clamp(pitch, 0, Note::max_pitch), static_cast<int>(wave), volume, effect}.pack());
}

// The last note fades out, so that the sound does not end with a click.
void add_sweep(Sound& sound, const Sweep& sweep) {
    const int last = sweep.notes - 1;
    for (int i = 0; i <= last; ++i) {
        const Effect effect = i == last ? Effect::fade_out : i == 0 ? Effect::none : sweep.effect;
        add_note(sound, sweep.pitch + sweep.rise * i / last, sweep.wave,
                 sweep.volume + (sweep.last_volume - sweep.volume) * i / last, effect);
    }
}

}  // namespace

Sound preset_sound(Preset preset, int variation) {
    using enum Wave;
    Dice dice(variation);
    Sound sound{.speed = dice.between(2, 3)};
    const Wave wave = dice.one_of({square, pulse, tilted_saw});
    const int pitch = dice.between(0, 9);
    switch (preset) {
        case Preset::jump:
            add_sweep(sound, {wave, dice.between(6, 9), 16 + pitch, dice.between(12, 22), 5, 3});
            break;
        case Preset::coin:
            sound.speed += 3;
            add_note(sound, 41 + pitch, wave, 5);
            add_sweep(sound, {wave, dice.between(4, 6), 41 + pitch + dice.one_of({4, 5, 7, 12}), 0, 5, 2});
            break;
        case Preset::hit:
            add_note(sound, dice.between(36, 54), noise, 7);
            add_sweep(sound, {dice.one_of({saw, square}), dice.between(4, 6), 18 + pitch,
                              -dice.between(10, 18), 6, 3});
            break;
        case Preset::explosion:
            sound.speed += dice.between(3, 6);
            add_note(sound, 12 + pitch, saw, 7, Effect::drop);
            add_sweep(sound, {noise, dice.between(10, 15), 24 + pitch, -dice.between(16, 24), 7, 1});
            break;
        case Preset::shot:
            add_sweep(sound, {wave, dice.between(5, 8), 48 + pitch, -dice.between(20, 36), 5, 2});
            break;
        case Preset::power_up:
            sound.speed += 2;
            for (int chord = 0, step = dice.one_of({2, 3, 5}); chord < 3; ++chord)
                for (const int interval : {0, 4, 7})
                    add_note(sound, 24 + pitch + chord * step + interval, wave, 4);
            add_sweep(sound, {wave, dice.between(2, 4), Note::unpack(sound.notes.back()).pitch + 5, 0, 4, 3,
                              Effect::vibrato});
            break;
    }
    return sound;
}

}  // namespace mote::editor
