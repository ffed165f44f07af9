#include "runtime/hosts/sdl/icon.hpp"

#include <array>
#include <string_view>
#include <vector>

#include "runtime/base/text.hpp"
#include "runtime/machine/picture.hpp"

namespace mote {

void set_icon(SDL_Window* window) {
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
    constexpr int scale = 4, side = 16 * scale;
    std::vector<uint32_t> pixels;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const auto shade = digit_value(rows[y / scale][x / scale], 16);
            pixels.push_back(shade ? 0xff000000 | palette[*shade] : 0);
        }
    }
    const sdl::Owned<SDL_Surface> icon(SDL_CreateRGBSurfaceWithFormatFrom(
        pixels.data(), side, side, 32, side * 4, SDL_PIXELFORMAT_ARGB8888));
    if (icon) SDL_SetWindowIcon(window, icon.get());
}

}  // namespace mote
