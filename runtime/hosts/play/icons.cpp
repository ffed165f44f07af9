#include "runtime/hosts/play/icons.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "runtime/base/text.hpp"
#include "runtime/machine/picture.hpp"

namespace mote {
namespace {

// In units that both sizes divide, the icon's pixels are `side` wide, and those of the result `icon.width`.
uint32_t average_at(const Bitmap& icon, int side, int x, int y) {
    const int width = icon.width;
    const auto overlap = [&](int from, int to) {
        return std::min((from + 1) * side, (to + 1) * width) - std::max(from * side, to * width);
    };
    std::array<uint32_t, 3> sums{};
    uint32_t covered = 0;
    for (int row = y * width / side; row * side < (y + 1) * width; ++row) {
        for (int column = x * width / side; column * side < (x + 1) * width; ++column) {
            const uint8_t shade = icon.pixels[row * width + column];
            if (shade >= palette.size()) continue;
            const int area = overlap(column, x) * overlap(row, y);
            for (size_t i = 0; i < sums.size(); ++i) sums[i] += area * (palette[shade] >> 8 * i & 0xff);
            covered += area;
        }
    }
    if (covered == 0) return 0;
    return covered * 0xff / (width * width) << 24 | sums[2] / covered << 16 | sums[1] / covered << 8 |
           sums[0] / covered;
}

}  // namespace

Bitmap mote_icon() {
    constexpr std::array<std::string_view, 16> rows{
        "..dddddddddd....",  //
        ".dddddddddddd...",  //
        ".ddddddddddddd..",  //
        ".dd1111111111dd.",  //
        ".dd11111811c1dd.",  //
        ".dd11111a1111dd.",  //
        ".dd11119a9111dd.",  //
        ".dd118aa7aa81dd.",  //
        ".dd11119a9111dd.",  //
        ".dd11111a1111dd.",  //
        ".dd1c11181111dd.",  //
        ".dd1111111111dd.",  //
        ".dddddddddddddd.",  //
        ".dddddddddddddd.",  //
        ".dddaadaadaaddd.",  //
        "..ddaadaadaadd..",
    };
    Bitmap icon{rows.size(), rows.size(), {}};
    for (const std::string_view row : rows) {
        for (const char digit : row)
            icon.pixels.push_back(digit_value(digit, 16).value_or(Bitmap::transparent));
    }
    return icon;
}

std::vector<uint32_t> icon_pixels(const Bitmap& icon, int side) {
    std::vector<uint32_t> pixels;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) pixels.push_back(average_at(icon, side, x, y));
    }
    return pixels;
}

}  // namespace mote
