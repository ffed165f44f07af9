#include "runtime/hosts/play/overlay.hpp"

#include <algorithm>
#include <utility>

#include "runtime/cart/p8scii.hpp"
#include "runtime/machine/font.hpp"

namespace mote {
namespace {

// The font's lower case is its tall, readable letters. Wide glyphs would not fit a column.
char plain_letter(char code) {
    if (code >= 'A' && code <= 'Z') return static_cast<char>(code - 'A' + 'a');
    return static_cast<uint8_t>(code) < first_wide_glyph ? code : '?';
}

int brightness(uint8_t colour) {
    const auto rgb = static_cast<int>(palette[colour]);
    return 3 * (rgb >> 16) + 6 * (rgb >> 8 & 0xff) + (rgb & 0xff);
}

}  // namespace

void fill_area(Picture& picture, Rect area, uint8_t colour) {
    for (int y = std::max(area.top, 0); y <= std::min(area.bottom, screen_side - 1); ++y)
        for (int x = std::max(area.left, 0); x <= std::min(area.right, screen_side - 1); ++x)
            picture[y * screen_side + x] = colour;
}

void fill_rounded(Picture& picture, Rect area, uint8_t colour) {
    fill_area(picture, {area.left + 1, area.top, area.right - 1, area.bottom}, colour);
    fill_area(picture, {area.left, area.top + 1, area.right, area.bottom - 1}, colour);
}

void draw_text(Picture& picture, std::string_view p8scii, Point at, uint8_t colour) {
    for (const uint8_t code : p8scii) {
        const int width = code < first_wide_glyph ? glyph_width : 2 * glyph_width;
        for (int y = 0; y < glyph_height; ++y)
            for (int x = 0; x < width; ++x)
                if (built_in_font[code] >> (8 * y + x) & 1)
                    fill_area(picture, {at.x + x, at.y + y, at.x + x, at.y + y}, colour);
        at.x += width;
    }
}

// Four pixels become the commonest of them, and the brighter in a tie, so that thin lines and text survive.
void draw_half_size(Picture& picture, const Picture& source, Point at) {
    for (int y = 0; y < screen_side / 2; ++y) {
        for (int x = 0; x < screen_side / 2; ++x) {
            const uint8_t* corner = &source[2 * (y * screen_side + x)];
            const std::array four{corner[0], corner[1], corner[screen_side], corner[screen_side + 1]};
            const uint8_t colour = std::ranges::max(four, {}, [&](uint8_t each) {
                return std::pair(std::ranges::count(four, each), brightness(each));
            });
            fill_area(picture, {at.x + x, at.y + y, at.x + x, at.y + y}, colour);
        }
    }
}

void darken(Picture& picture) {
    constexpr std::array<uint8_t, 4> shades{0, 17, 17, 1};
    constexpr int brightest = 10 * 256;
    for (uint8_t& pixel : picture) pixel = shades[brightness(pixel) * shades.size() / brightest];
}

std::vector<std::string> wrap_text(std::string_view utf8, size_t columns, size_t most_lines) {
    std::string text = to_p8scii(utf8);
    std::ranges::transform(text, text.begin(), plain_letter);
    std::vector<std::string> lines;
    while (!text.empty() && lines.size() < most_lines) {
        const size_t space = text.size() > columns ? text.rfind(' ', columns) : std::string::npos;
        const bool at_space = space != std::string::npos;
        lines.push_back(text.substr(0, at_space ? space : columns));
        text.erase(0, lines.back().size() + at_space);
    }
    return lines;
}

}  // namespace mote
