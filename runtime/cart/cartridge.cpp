#include "runtime/cart/cartridge.hpp"

#include <algorithm>
#include <utility>

#include "runtime/base/text.hpp"
#include "runtime/cart/p8scii.hpp"
#include "runtime/machine/font.hpp"

namespace mote {
namespace {

// The label's position is part of the format, since other programs look for it there.
constexpr int label_left = 16;
constexpr int label_top = 24;

// The cartridge's colours are far from the console's, so that a blank space is not mistaken for a label.
constexpr uint32_t outline = 0x10302f;
constexpr uint32_t shell = 0x2f7f78;
constexpr uint32_t light = 0x55a99b;
constexpr uint32_t shade = 0x21605d;
constexpr uint32_t paper = 0xf2e7cf;
constexpr uint32_t gold = 0xe3b654;

constexpr uint32_t opaque = 0xff000000;

// Early releases of PICO-8 had a different yellow and green.
constexpr std::array<std::pair<uint32_t, uint8_t>, 2> early_colours = {{{0xffff27, 10}, {0x00e756, 11}}};

std::optional<uint8_t> colour_of(uint32_t pixel) {
    // The lowest bits hold the cart's data.
    const auto looks_like = [&](uint32_t colour) { return ((pixel ^ colour) & 0xfcfcfc) == 0; };
    for (size_t i = 0; i < palette.size(); ++i)
        if (looks_like(palette[i])) return i;
    for (const auto& [old_colour, index] : early_colours)
        if (looks_like(old_colour)) return index;
    return std::nullopt;
}

size_t place_of_label_pixel(size_t i) {
    return (label_top + i / screen_side) * Cartridge::width + label_left + i % screen_side;
}

void fill(Cartridge& picture, int left, int top, int width, int height, uint32_t colour) {
    for (int y = top; y < top + height; ++y)
        std::fill_n(picture.pixels.begin() + y * Cartridge::width + left, width, opaque | colour);
}

// A box with its corners cut off at a slant.
void fill_bevelled(Cartridge& picture, int left, int top, int width, int height, int cut, uint32_t colour) {
    for (int i = 0; i <= cut; ++i)
        fill(picture, left + cut - i, top + i, width - 2 * (cut - i), height - 2 * i, colour);
}

// Leaves out what does not fit the label's width.
void print(Cartridge& picture, std::string_view p8scii, int left, int top, int scale, uint32_t colour) {
    for (const uint8_t character : p8scii) {
        const int advance = scale * glyph_width * (character < first_wide_glyph ? 1 : 2);
        if (left + advance > label_left + screen_side) return;
        for (int bit = 0; bit < 64; ++bit)
            if (built_in_font[character] >> bit & 1)
                fill(picture, left + bit % 8 * scale, top + bit / 8 * scale, scale, scale, colour);
        left += advance;
    }
}

void draw_shell(Cartridge& picture) {
    fill_bevelled(picture, 0, 0, Cartridge::width, Cartridge::height, 6, outline);
    fill_bevelled(picture, 1, 1, Cartridge::width - 2, Cartridge::height - 2, 5, shade);
    fill_bevelled(picture, 1, 1, Cartridge::width - 3, Cartridge::height - 4, 5, light);
    fill_bevelled(picture, 2, 3, Cartridge::width - 4, Cartridge::height - 6, 5, shell);

    print(picture, "mote", label_left, 9, 2, outline);
    print(picture, "mote", label_left, 8, 2, paper);
    for (int y = 8; y < 20; y += 4) {
        fill(picture, 54, y, 90, 1, shade);
        fill(picture, 54, y + 1, 90, 1, light);
    }

    fill(picture, 24, 192, 112, 13, outline);
    for (int x = 27; x < 132; x += 6) fill(picture, x, 195, 4, 9, gold);
}

}  // namespace

std::optional<Picture> Cartridge::label() const {
    Picture found;
    for (size_t i = 0; i < found.size(); ++i) {
        const auto colour = colour_of(pixels[place_of_label_pixel(i)]);
        if (!colour) return std::nullopt;
        found[i] = *colour;
    }
    return found;
}

void Cartridge::set_label(const Picture& label) {
    for (size_t i = 0; i < label.size(); ++i) pixels[place_of_label_pixel(i)] = opaque | palette[label[i]];
}

Cartridge draw_cartridge(const Cart& cart) {
    Cartridge picture;
    draw_shell(picture);

    fill_bevelled(picture, label_left - 2, label_top - 2, screen_side + 4, screen_side + 4, 1, outline);
    for (int y = 0; y < screen_side; ++y) {
        for (int x = 0; x < screen_side; ++x) {
            const uint32_t stripe = (x + y) / 8 % 2 == 0 ? shade : outline;
            fill(picture, label_left + x, label_top + y, 1, 1,
                 cart.label ? palette[(*cart.label)[y * screen_side + x]] : stripe);
        }
    }

    // The font's tall letters are the lower-case ones.
    fill_bevelled(picture, label_left - 2, 161, screen_side + 4, 25, 2, paper);
    print(picture, to_p8scii(lower_case(cart.title)), label_left + 2, 167, 1, outline);
    print(picture, to_p8scii(lower_case(cart.author)), label_left + 2, 175, 1, shell);
    return picture;
}

}  // namespace mote
