#include "tools/import/picture_file.hpp"

#include <stb_image.h>

#include <algorithm>
#include <memory>

#include "runtime/base/bytes.hpp"
#include "runtime/base/limits.hpp"
#include "runtime/cart/png.hpp"
#include "runtime/media/png.hpp"
#include "runtime/platform/files.hpp"
#include "tools/import/aseprite_drawing.hpp"
#include "tools/import/gif_file.hpp"

namespace mote {
namespace {

constexpr size_t smallest_bmp_header = 26;

// Text may start with BM too, but has no zero bytes.
bool is_bmp(std::string_view bytes) {
    return bytes.size() >= smallest_bmp_header && bytes.starts_with("BM") && bytes[17] == '\0';
}

// stb_image accepts a BMP that is cut off, and fills in the rest with black, so this checks for one.
bool is_cut_off_bmp(std::string_view bytes) {
    if (!is_bmp(bytes)) return false;
    size_t stated_size = 0;
    for (const int at : {5, 4, 3, 2}) stated_size = stated_size << 8 | static_cast<uint8_t>(bytes[at]);
    return stated_size > bytes.size();
}

TrueColourPicture decode_png_or_bmp(const std::string& path, std::string_view bytes) {
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const int size = static_cast<int>(bytes.size());
    TrueColourPicture picture;
    stbi_info_from_memory(data, size, &picture.width, &picture.height, nullptr);
    // A BMP that is stored from the top down has a negative height.
    const size_t side = std::max<int64_t>(picture.width, std::abs(int64_t{picture.height}));
    if (!limit::picture_side.allows(side)) throw FileError(path, limit::picture_side.excess(side));

    const std::unique_ptr<stbi_uc, void (*)(void*)> rgba(
        stbi_load_from_memory(data, size, &picture.width, &picture.height, nullptr, 4), stbi_image_free);
    if (!rgba || picture.width <= 0 || picture.height <= 0 || is_cut_off_bmp(bytes)) {
        throw FileError(path, is_png(bytes) ? "the picture is damaged or too large"
                                            : "the picture is damaged, or is a compressed BMP");
    }
    picture.pixels.resize(picture.width * picture.height);
    for (const stbi_uc* from = rgba.get(); uint32_t& pixel : picture.pixels) {
        pixel = uint32_t{from[3]} << 24 | from[0] << 16 | from[1] << 8 | from[2];
        from += 4;
    }
    return picture;
}

}  // namespace

bool is_picture_file(std::string_view bytes) {
    return is_png(bytes) || is_bmp(bytes) || is_gif(bytes) || aseprite::is_file(bytes);
}

Animation decode_animation(const std::string& path, std::string_view bytes) try {
    if (is_gif(bytes)) return decode_gif(bytes);
    if (aseprite::is_file(bytes)) return aseprite::draw_frames(aseprite::parse_file(bytes));
    if (!is_picture_file(bytes))
        throw FileError(path, "only a PNG, BMP, GIF or Aseprite picture can be read; save it as one");
    Animation still;
    still.frames.push_back({decode_png_or_bmp(path, bytes)});
    return still;
} catch (const BadData& error) {
    throw FileError(path, error.what());
}

TrueColourPicture decode_picture_file(const std::string& path, std::string_view bytes) {
    return std::move(decode_animation(path, bytes).frames.front().picture);
}

Bitmap in_console_colours(const TrueColourPicture& picture, size_t colours) {
    Bitmap bitmap{picture.width, picture.height, std::vector<uint8_t>(picture.pixels.size())};
    std::ranges::transform(picture.pixels, bitmap.pixels.begin(), [&](uint32_t pixel) {
        return pixel >> 24 < 128 ? Bitmap::transparent
                                 : nearest_colour(pixel & 0xffffff, std::span(palette).first(colours));
    });
    return bitmap;
}

}  // namespace mote
