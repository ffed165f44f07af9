#include "runtime/hosts/terminal/layout.hpp"

#include <cmath>

namespace mote {
namespace {

// The pixels from `first` up to `end` lie under one dot.
struct Span {
    int first;
    int end;
};

Span pixels_under(int dot, int side) {
    const int first = dot * screen_side / side;
    return {first, std::max(first + 1, (dot + 1) * screen_side / side)};
}

uint32_t mean_colour(const Picture& picture, Span columns, Span rows) {
    uint32_t red = 0, green = 0, blue = 0, count = 0;
    for (int y = rows.first; y < rows.end; ++y) {
        for (int x = columns.first; x < columns.end; ++x) {
            const uint32_t colour = palette[picture[y * screen_side + x]];
            red += colour >> 16;
            green += colour >> 8 & 0xff;
            blue += colour & 0xff;
            ++count;
        }
    }
    return count > 1 ? red / count << 16 | green / count << 8 | blue / count : red << 16 | green << 8 | blue;
}

}  // namespace

Layout Layout::fit(Point size, std::optional<int> largest_scale) {
    constexpr int affordable_scale = 8;
    const int scale =
        std::min(std::min(size.x, 2 * size.y) / screen_side, largest_scale.value_or(affordable_scale));
    const int rows = scale > 0 ? size.y : size.y - 1;
    const int side = scale > 0 ? scale * screen_side : std::max(0, std::min(size.x / 2, rows)) * 2;
    return {size, {(size.x - side) / 2, (rows - side / 2) / 2}, side};
}

Point Layout::pixel_at(Point cell) const {
    const auto pixel = [&](int dot) {
        return static_cast<int>(std::floor((dot + 0.5) * screen_side / std::max(1, side)));
    };
    return {pixel(cell.x - corner.x), pixel(2 * (cell.y - corner.y))};
}

std::vector<uint32_t> resample(const Picture& picture, int side) {
    std::vector<Span> spans(side);
    for (int dot = 0; dot < side; ++dot) spans[dot] = pixels_under(dot, side);
    std::vector<uint32_t> dots;
    dots.reserve(spans.size() * spans.size());
    for (const Span rows : spans)
        for (const Span columns : spans) dots.push_back(mean_colour(picture, columns, rows));
    return dots;
}

}  // namespace mote
