#include "tools/editor/screens/painter.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "runtime/base/text.hpp"
#include "runtime/machine/font.hpp"

namespace mote::editor {
namespace {

std::string_view take_line(std::string_view& words, int columns) {
    const size_t space = std::ssize(words) > columns ? words.rfind(' ', columns) : words.npos;
    const std::string_view line = words.substr(0, space != words.npos ? space : columns);
    words.remove_prefix(line.size() + (space != words.npos));
    return line;
}

}  // namespace

void Painter::resize(Point size) {
    canvas_ = {size.x, size.y, std::vector<uint8_t>(static_cast<size_t>(size.x) * size.y)};
    clip_ = bounds();
}

void Painter::dot(Point place, int colour) {
    if (clip_.contains(place))
        canvas_.pixels[place.y * canvas_.width + place.x] = static_cast<uint8_t>(colour);
}

void Painter::fill(Rect area, int colour) {
    area = area & clip_;
    if (area.empty()) return;
    for (int y = area.top; y < area.bottom; ++y)
        std::fill_n(&canvas_.pixels[y * canvas_.width + area.left], area.width(),
                    static_cast<uint8_t>(colour));
}

void Painter::outline(Rect area, int colour) {
    if (area.empty()) return;
    fill({area.left, area.top, area.right, area.top + 1}, colour);
    fill({area.left, area.bottom - 1, area.right, area.bottom}, colour);
    fill({area.left, area.top, area.left + 1, area.bottom}, colour);
    fill({area.right - 1, area.top, area.right, area.bottom}, colour);
}

void Painter::chequer(Rect area, int period) {
    const Rect shown = area & clip_;
    if (shown.empty()) return;
    std::array<std::vector<uint8_t>, 2> rows;
    for (int x = shown.left; x < shown.right; ++x) {
        const int parity = 2 * (x - area.left) / period % 2;
        rows[parity].push_back(ink::dark_grey);
        rows[1 - parity].push_back(ink::grey);
    }
    for (int y = shown.top; y < shown.bottom; ++y)
        std::ranges::copy(rows[2 * (y - area.top) / period % 2],
                          &canvas_.pixels[y * canvas_.width + shown.left]);
}

void Painter::stretch(const Bitmap& bitmap, Rect source, Rect target) {
    const Rect shown = target & clip_;
    if (shown.empty()) return;
    // Places in the bitmap are in fixed point, and each pixel takes the colour at its middle.
    constexpr int fraction_bits = 32;
    const int64_t across = (int64_t{source.width()} << fraction_bits) / target.width(),
                  down = (int64_t{source.height()} << fraction_bits) / target.height();
    for (int y = shown.top; y < shown.bottom; ++y) {
        const int64_t row = source.top + (((y - target.top) * down + down / 2) >> fraction_bits);
        if (row >= bitmap.height) return;
        const uint8_t* const from = &bitmap.pixels[row * bitmap.width];
        uint8_t* const to = &canvas_.pixels[y * canvas_.width];
        int64_t place =
            (int64_t{source.left} << fraction_bits) + (shown.left - target.left) * across + across / 2;
        const int64_t end = int64_t{bitmap.width} << fraction_bits;
        for (int x = shown.left; x < shown.right && place < end; ++x, place += across)
            if (const uint8_t pixel = from[place >> fraction_bits]; pixel != Bitmap::transparent)
                to[x] = pixel;
    }
}

void Painter::thumbnail(const Bitmap& bitmap, Rect area) {
    // The side that fills its room first decides the scale.
    const bool is_wide = bitmap.width * area.height() > bitmap.height * area.width();
    const int room = is_wide ? area.width() : area.height(), side = is_wide ? bitmap.width : bitmap.height;
    const int shown = side > room ? room : room / side * side;
    const int width = std::max(1, bitmap.width * shown / side),
              height = std::max(1, bitmap.height * shown / side);
    const Point corner = area.corner() + Point{(area.width() - width) / 2, (area.height() - height) / 2};
    chequer(Rect::sized(corner, width, height));
    stretch(bitmap, {0, 0, bitmap.width, bitmap.height}, Rect::sized(corner, width, height));
}

void Painter::icon(Icon picture, Point corner, int colour) {
    for (int i = 0; i < 25; ++i)
        if ((static_cast<uint32_t>(picture) >> (24 - i) & 1) != 0) dot(corner + Point{i % 5, i / 5}, colour);
}

void Painter::text(std::string_view words, Point corner, int colour) {
    std::string plain = lower_case(words);
    std::ranges::replace_if(plain, [](uint8_t code) { return code < ' ' || code > '~'; }, '?');
    glyphs(plain, corner, colour);
}

int Painter::glyphs(std::string_view p8scii, Point corner, int colour) {
    for (const uint8_t code : p8scii) {
        GlyphBits bits = corner.x < clip_.right ? built_in_font[code < first_glyph ? '?' : code] : 0;
        for (int y = 0; bits != 0; ++y, bits >>= 8)
            for (int x = 0, row = bits & 0xff; row != 0; ++x, row >>= 1)
                if ((row & 1) != 0) dot(corner + Point{x, y}, colour);
        corner.x += code >= first_wide_glyph ? 2 * glyph_width : glyph_width;
    }
    return corner.x;
}

int Painter::paragraph(std::string_view words, Point corner, int columns, int colour) {
    for (; !words.empty(); corner.y += glyph_height) text(take_line(words, columns), corner, colour);
    return corner.y;
}

int Painter::paragraph_height(std::string_view words, int columns) {
    int height = 0;
    for (; !words.empty(); height += glyph_height) take_line(words, columns);
    return height;
}

}  // namespace mote::editor
