#include "runtime/machine/display.hpp"

#include <algorithm>
#include <cstring>

#include "runtime/machine/kernels.hpp"

namespace mote {
namespace {

// Values of at::scanline_mode.
constexpr int secondary_by_line = 0x10;
constexpr int secondary_by_hidden_half = 0x20;
constexpr int gradient = 0x30;  // Plus the colour that it replaces.

// A palette entry as an index into `palette`: 128 to 143 become 16 to 31.
uint8_t shown(uint8_t entry) {
    return (entry & 0x0f) | (entry & 0x80) >> 3;
}

uint8_t scanline_entry(const Screen& screen, Point p) {
    const int colour = pixel_at(screen.pixels.data(), p);
    const int line_bit = screen.scanline_bits[p.y / 8] >> p.y % 8 & 1;
    const int mode = screen.scanline_mode;
    if (mode == gradient + colour) return screen.secondary_palette[(p.y / 8 + line_bit) % 16];

    const Point hidden{(p.x + screen_side / 2) % screen_side, p.y};
    const bool secondary = (mode == secondary_by_line && line_bit != 0) ||
                           (mode == secondary_by_hidden_half && pixel_at(screen.pixels.data(), hidden) != 0);
    return (secondary ? screen.secondary_palette : screen.display_palette)[colour];
}

void colour_by_scanline(const Screen& screen, Picture& picture) {
    for (int y = 0; y < screen_side; ++y)
        for (int x = 0; x < screen_side; ++x)
            picture[y * screen_side + x] = shown(scanline_entry(screen, {x, y}));
}

void colour_plainly(const Screen& screen, Picture& picture) {
    NibbleTable colours;
    std::ranges::transform(screen.display_palette, colours.begin(), shown);
    fastest_kernels().unpack(screen.pixels.data(), colours, picture);
}

// The stored pixel that a screen mode shows at (x, y).
Point stored_position(int mode, int x, int y) {
    const int flipped_x = screen_side - 1 - x;
    const int flipped_y = screen_side - 1 - y;
    switch (mode & ~0x40) {
        case 1: return {x / 2, y};
        case 2: return {x, y / 2};
        case 3: return {x / 2, y / 2};
        case 5: return {std::min(x, flipped_x), y};
        case 6: return {x, std::min(y, flipped_y)};
        case 7: return {std::min(x, flipped_x), std::min(y, flipped_y)};
        case 129: return {flipped_x, y};
        case 130: return {x, flipped_y};
        case 131:
        case 134: return {flipped_x, flipped_y};
        case 133: return {y, flipped_x};
        case 135: return {flipped_y, x};
        default: return {x, y};
    }
}

// In every mode, a step across moves the stored place by the same amount in each row.
void apply_mode(int mode, Picture& picture) {
    const auto place = [&](int x, int y) {
        const Point from = stored_position(mode, x, y);
        return from.y * screen_side + from.x;
    };
    std::array<int, screen_side> across;
    for (int x = 0; x < screen_side; ++x) across[x] = place(x, 0) - place(0, 0);
    const Picture stored = picture;
    for (int y = 0; y < screen_side; ++y) {
        const int start = place(0, y);
        for (int x = 0; x < screen_side; ++x) picture[y * screen_side + x] = stored[start + across[x]];
    }
}

template <size_t size>
std::array<uint8_t, size> bytes_at(const Memory& memory, int address) {
    std::array<uint8_t, size> bytes;
    std::memcpy(bytes.data(), &memory[address], size);
    return bytes;
}

}  // namespace

Screen capture_screen(const Memory& memory) {
    return {
        .pixels = bytes_at<screen_bytes>(memory, at::screen),
        .display_palette = bytes_at<16>(memory, at::display_palette),
        .secondary_palette = bytes_at<16>(memory, at::secondary_palette),
        .scanline_bits = bytes_at<16>(memory, at::scanline_bits),
        .scanline_mode = memory[at::scanline_mode],
        .mode = memory[at::screen_mode],
    };
}

void render(const Screen& screen, Picture& picture) {
    if (screen.scanline_mode == 0) {
        colour_plainly(screen, picture);
    } else {
        colour_by_scanline(screen, picture);
    }
    if (screen.mode != 0) apply_mode(screen.mode, picture);
}

void to_colours(const Picture& picture, Colours& colours) {
    fastest_kernels().to_colours(picture, colours);
}

void overlay(const Memory& memory, Rect area, Picture& picture) {
    Picture whole;
    render(capture_screen(memory), whole);
    for (int y = area.top; y < area.bottom; ++y) {
        const int start = y * screen_side + area.left;
        std::copy_n(&whole[start], area.width(), &picture[start]);
    }
}

}  // namespace mote
