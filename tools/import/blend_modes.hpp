// How a layer's pixel mixes with what is below it.
#pragma once

#include <cstdint>

namespace mote {

// In the order of their numbers in an Aseprite file.
enum class BlendMode {
    normal,
    multiply,
    screen,
    overlay,
    darken,
    lighten,
    colour_dodge,
    colour_burn,
    hard_light,
    soft_light,
    difference,
    exclusion,
    hue,
    saturation,
    colour,
    luminosity,
    addition,
    subtract,
    divide,
};

// Colours are 0xAARRGGBB, and `opacity` is from 0 to 1.
uint32_t blend(uint32_t below, uint32_t above, BlendMode mode, float opacity);

}  // namespace mote
