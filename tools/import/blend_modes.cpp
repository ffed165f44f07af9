// The formulas are those of the W3C's Compositing and Blending, with three more that paint programs have.
#include "tools/import/blend_modes.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace mote {
namespace {

using Rgb = std::array<float, 3>;  // Each from 0 to 1.

float channel_at(uint32_t colour, int shift) {
    return static_cast<float>(colour >> shift & 0xff) / 255;
}

Rgb channels_of(uint32_t colour) {
    return {channel_at(colour, 16), channel_at(colour, 8), channel_at(colour, 0)};
}

// The result is at most 1, and 0/0 is 0.
float bounded_ratio(float part, float whole) {
    return part <= 0 ? 0 : part >= whole ? 1 : part / whole;
}

float hard_lit(float below, float above) {
    return above <= 0.5F ? 2 * below * above : 1 - 2 * (1 - below) * (1 - above);
}

float soft_lit(float below, float above) {
    if (above <= 0.5F) return below - (1 - 2 * above) * below * (1 - below);
    const float lifted = below <= 0.25F ? ((16 * below - 12) * below + 4) * below : std::sqrt(below);
    return below + (2 * above - 1) * (lifted - below);
}

float mix_channel(float below, float above, BlendMode mode) {
    using enum BlendMode;
    switch (mode) {
        case multiply: return below * above;
        case screen: return below + above - below * above;
        case overlay: return hard_lit(above, below);  // NOLINT(readability-suspicious-call-argument)
        case darken: return std::min(below, above);
        case lighten: return std::max(below, above);
        case colour_dodge: return bounded_ratio(below, 1 - above);
        case colour_burn: return 1 - bounded_ratio(1 - below, above);
        case hard_light: return hard_lit(below, above);
        case soft_light: return soft_lit(below, above);
        case difference: return std::abs(below - above);
        case exclusion: return below + above - 2 * below * above;
        case addition: return std::min(below + above, 1.0F);
        case subtract: return std::max(below - above, 0.0F);
        case divide: return bounded_ratio(below, above);
        default: return above;
    }
}

float luminosity_of(const Rgb& rgb) {
    return 0.3F * rgb[0] + 0.59F * rgb[1] + 0.11F * rgb[2];
}

float saturation_of(const Rgb& rgb) {
    return std::ranges::max(rgb) - std::ranges::min(rgb);
}

// A colour that would leave the range is moved towards grey until it fits.
Rgb with_luminosity(Rgb rgb, float grey) {
    const float own = luminosity_of(rgb);
    const float darker = own - std::ranges::min(rgb), lighter = std::ranges::max(rgb) - own;
    const float scale = std::min(bounded_ratio(grey, darker), bounded_ratio(1 - grey, lighter));
    for (float& channel : rgb) channel = grey + (channel - own) * scale;
    return rgb;
}

Rgb with_saturation(Rgb rgb, float saturation) {
    const float least = std::ranges::min(rgb), range = saturation_of(rgb);
    for (float& channel : rgb) channel = saturation * bounded_ratio(channel - least, range);
    return rgb;
}

Rgb mix_colours(const Rgb& below, const Rgb& above, BlendMode mode) {
    using enum BlendMode;
    switch (mode) {
        case hue: return with_luminosity(with_saturation(above, saturation_of(below)), luminosity_of(below));
        case saturation:
            return with_luminosity(with_saturation(below, saturation_of(above)), luminosity_of(below));
        case colour: return with_luminosity(above, luminosity_of(below));
        case luminosity: return with_luminosity(below, luminosity_of(above));
        default:
            return {mix_channel(below[0], above[0], mode), mix_channel(below[1], above[1], mode),
                    mix_channel(below[2], above[2], mode)};
    }
}

uint32_t channel_byte(float value) {
    return static_cast<uint32_t>(std::lround(255 * std::clamp(value, 0.0F, 1.0F)));
}

}  // namespace

uint32_t blend(uint32_t below, uint32_t above, BlendMode mode, float opacity) {
    const float cover = channel_at(above, 24) * opacity, backing = channel_at(below, 24);
    if (cover <= 0) return below;
    if (cover >= 1 && mode == BlendMode::normal) return above;

    const Rgb under = channels_of(below), over = channels_of(above), mixed = mix_colours(under, over, mode);
    const float alpha = cover + backing * (1 - cover);
    // Over a pixel that is partly transparent, Aseprite's exports show more of the mix than the W3C's
    // `backing`.
    const float share_of_mix = 1 - (1 - backing) * (1 - backing * cover);
    uint32_t result = channel_byte(alpha);
    for (size_t i = 0; i < mixed.size(); ++i) {
        const float source = std::lerp(over[i], mixed[i], share_of_mix);
        result = result << 8 | channel_byte(std::lerp(under[i], source, cover / alpha));
    }
    return result;
}

}  // namespace mote
