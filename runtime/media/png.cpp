#include "runtime/media/png.hpp"

#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>
#include <memory>
#include <vector>

#include "runtime/base/file_error.hpp"
#include "runtime/base/limits.hpp"

namespace mote {
namespace {

// Four bytes to a pixel: red, green, blue and opacity.
struct Image {
    int width = 0;
    int height = 0;
    std::unique_ptr<stbi_uc, void (*)(void*)> rgba{nullptr, stbi_image_free};  // Null if it is too large.

    explicit Image(std::string_view png) {
        const auto* data = reinterpret_cast<const stbi_uc*>(png.data());
        const int size = static_cast<int>(png.size());
        stbi_info_from_memory(data, size, &width, &height, nullptr);
        if (limit::picture_side.allows(std::max(width, height))) {
            rgba.reset(stbi_load_from_memory(data, size, &width, &height, nullptr, 4));
        }
    }

    uint32_t colour(size_t i) const {
        return rgba.get()[4 * i] << 16 | rgba.get()[4 * i + 1] << 8 | rgba.get()[4 * i + 2];
    }
    bool is_opaque(size_t i) const { return rgba.get()[4 * i + 3] >= 128; }
};

int distance(uint32_t a, uint32_t b) {
    int sum = 0;
    for (const int shift : {16, 8, 0}) {
        const int difference = static_cast<int>(a >> shift & 0xff) - static_cast<int>(b >> shift & 0xff);
        sum += difference * difference;
    }
    return sum;
}

}  // namespace

std::string encode_png(std::span<const uint8_t> pixels, int width, int channels) {
    const int height = width > 0 ? static_cast<int>(pixels.size()) / (width * channels) : 0;
    std::string bytes;
    const auto append = [](void* to, void* data, int size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(data), size);
    };
    if (stbi_write_png_to_func(append, &bytes, width, height, channels, pixels.data(), 0) == 0)
        throw std::bad_alloc();
    return bytes;
}

std::string encode_png(const Bitmap& bitmap) {
    const bool has_mask = std::ranges::count(bitmap.pixels, Bitmap::transparent) > 0;
    const int channels = has_mask ? 4 : 3;
    std::vector<uint8_t> image;
    image.reserve(channels * bitmap.pixels.size());
    for (const uint8_t pixel : bitmap.pixels) {
        const uint32_t colour = pixel == Bitmap::transparent ? 0 : palette[pixel];
        for (const int shift : {16, 8, 0}) image.push_back(static_cast<uint8_t>(colour >> shift));
        if (has_mask) image.push_back(pixel == Bitmap::transparent ? 0 : 255);
    }
    return encode_png(image, bitmap.width, channels);
}

std::string encode_png(const Picture& picture, int scale) {
    Bitmap large{screen_side * scale, screen_side * scale};
    for (int y = 0; y < large.height; ++y) {
        for (int x = 0; x < large.width; ++x)
            large.pixels.push_back(picture[y / scale * screen_side + x / scale]);
    }
    return encode_png(large);
}

uint8_t nearest_colour(uint32_t rgb, std::span<const uint32_t> colours) {
    const auto how_far = [&](uint32_t colour) { return distance(colour, rgb); };
    return std::ranges::min_element(colours, {}, how_far) - colours.begin();
}

Bitmap decode_png(const std::string& path, std::string_view bytes, std::span<const uint32_t> colours) {
    const Image image(bytes);
    if (const int side = std::max(image.width, image.height); !limit::picture_side.allows(side)) {
        throw FileError(path, limit::picture_side.excess(side));
    }
    if (!image.rgba) throw FileError(path, "the picture is damaged or too large, or is not a PNG");

    Bitmap bitmap{image.width, image.height,
                  std::vector<uint8_t>(image.width * image.height, Bitmap::transparent)};
    for (size_t i = 0; i < bitmap.pixels.size(); ++i) {
        if (image.is_opaque(i)) bitmap.pixels[i] = nearest_colour(image.colour(i), colours);
    }
    return bitmap;
}

std::optional<Picture> decode_png(std::string_view bytes) {
    const Image image(bytes);
    if (!image.rgba || image.width != screen_side || image.height != screen_side) return std::nullopt;
    Picture picture;
    for (size_t i = 0; i < picture.size(); ++i) {
        const auto* colour = std::ranges::find(palette, image.colour(i));
        if (colour == palette.end()) return std::nullopt;
        picture[i] = static_cast<uint8_t>(colour - palette.begin());
    }
    return picture;
}

}  // namespace mote
