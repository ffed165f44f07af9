#include "runtime/hosts/terminal/colours.hpp"

#include <algorithm>

#include "runtime/machine/picture.hpp"

namespace mote {
namespace {

// The terminal's colour number for each of the console's colours. It is the nearest in the Oklab colour
// space, unless that loses the hue (as grey for dark blue would) or is too like another colour's. Numbers
// below 16 are not used, since themes change them.
constexpr std::array<uint8_t, palette.size()> indices = {
    16,  17,  89, 29, 130, 240, 251, 255, 197, 214, 226, 40, 39, 103, 211, 223,
    233, 234, 53, 23, 52,  237, 138, 228, 161, 202, 148, 34, 25, 96,  203, 216,
};

int distance(uint32_t a, uint32_t b) {
    const auto square = [&](int shift) {
        const int difference = static_cast<int>(a >> shift & 0xff) - static_cast<int>(b >> shift & 0xff);
        return difference * difference;
    };
    return 3 * square(16) + 4 * square(8) + 2 * square(0);
}

}  // namespace

// ssh does not pass COLORTERM on, so terminals that are known to have 24-bit colour are also recognised by
// TERM.
ColourDepth colour_depth(std::string_view term, std::string_view colorterm) {
    for (const char* name : {"direct", "kitty", "alacritty", "foot", "ghostty", "wezterm"})
        if (term.find(name) != std::string_view::npos) return ColourDepth::direct;
    return colorterm == "truecolor" || colorterm == "24bit" ? ColourDepth::direct : ColourDepth::indexed;
}

int colour_index(uint32_t colour) {
    const auto* nearest = std::ranges::find(palette, colour);
    if (nearest == palette.end())
        nearest =
            std::ranges::min_element(palette, {}, [&](uint32_t each) { return distance(each, colour); });
    return indices[nearest - palette.begin()];
}

}  // namespace mote
