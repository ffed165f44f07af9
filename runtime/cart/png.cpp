#include "runtime/cart/png.hpp"

#include <fmt/format.h>
#include <stb_image.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "runtime/base/cart_error.hpp"
#include "runtime/base/limits.hpp"
#include "runtime/base/sha1.hpp"
#include "runtime/cart/cartridge.hpp"
#include "runtime/cart/p8.hpp"
#include "runtime/cart/rom.hpp"

namespace mote {
namespace {

constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";
constexpr int bytes_per_pixel = 4;
constexpr int pixel_count = Cartridge::width * Cartridge::height;

// The hidden bytes are the 32 KiB image of rom.hpp, then its version, the release that saved it, and its
// hash.
constexpr size_t version_offset = image_size;
constexpr size_t hash_offset = image_size + 6;
constexpr std::string_view release{"\0\2\7l\0", 5};

uint32_t big_endian(std::string_view bytes) {
    uint32_t value = 0;
    for (const uint8_t byte : bytes.substr(0, 4)) value = value << 8 | byte;
    return value;
}

struct Chunks {
    uint32_t width = 0;
    uint32_t height = 0;
    std::string packed_pixels;
};

Chunks read_chunks(const std::string& path, std::string_view bytes) {
    constexpr size_t framing = 12;  // A length and a type before the data, and a checksum after it.
    Chunks chunks;
    for (bytes.remove_prefix(png_signature.size());;) {
        const size_t size = big_endian(bytes);
        if (bytes.size() < framing || bytes.size() - framing < size)
            throw CartError::unreadable(path, "the picture is cut off");
        const std::string_view type = bytes.substr(4, 4), data = bytes.substr(8, size);
        if (type == "IEND") return chunks;
        if (type == "IDAT") chunks.packed_pixels += data;
        if (type == "IHDR" && size >= 8) {
            chunks.width = big_endian(data);
            chunks.height = big_endian(data.substr(4));
        }
        bytes.remove_prefix(framing + size);
    }
}

void check_size(const std::string& path, int64_t width, int64_t height) {
    if (width == Cartridge::width && height == Cartridge::height) return;
    if (const size_t side = std::max(width, height); !limit::picture_side.allows(side))
        throw CartError::unreadable(path, "this is not a cart: " + limit::picture_side.excess(side));
    const bool same_shape =
        std::abs(width * Cartridge::height - height * Cartridge::width) < Cartridge::height;
    throw CartError::unreadable(
        path,
        fmt::format("{}: it is {}x{} pixels, and a cart is {}x{}",
                    same_shape ? "this looks like a cart's picture that was rescaled, which destroys its data"
                               : "this is an ordinary picture, not a cart",
                    width, height, Cartridge::width, Cartridge::height));
}

// Checks that the pixels unpack to no more than a cartridge needs. stb_image would go on unpacking for as
// long as the data lasts, however small the picture.
bool unpacks_to_a_cartridge(const std::string& packed) {
    std::string room(pixel_count * bytes_per_pixel * 3, '\0');  // Enough for 16-bit, interlaced pixels.
    return stbi_zlib_decode_buffer(room.data(), static_cast<int>(room.size()), packed.data(),
                                   static_cast<int>(packed.size())) > 0;
}

Cartridge decode_picture(const std::string& path, std::string_view bytes) {
    const Chunks chunks = read_chunks(path, bytes);
    check_size(path, chunks.width, chunks.height);

    int width = 0, height = 0;
    std::unique_ptr<uint8_t, decltype(&stbi_image_free)> rgba(nullptr, stbi_image_free);
    if (unpacks_to_a_cartridge(chunks.packed_pixels))
        rgba.reset(stbi_load_from_memory(reinterpret_cast<const uint8_t*>(bytes.data()),
                                         static_cast<int>(bytes.size()), &width, &height, nullptr,
                                         bytes_per_pixel));
    if (!rgba || width != Cartridge::width || height != Cartridge::height)
        throw CartError::unreadable(path, "the picture is damaged");

    Cartridge picture;
    for (int i = 0; i < pixel_count; ++i) {
        const uint8_t* const pixel = rgba.get() + i * bytes_per_pixel;
        picture.pixels[i] = static_cast<uint32_t>(pixel[3]) << 24 | pixel[0] << 16 | pixel[1] << 8 | pixel[2];
    }
    return picture;
}

// A pixel hides one byte, in the two lowest bits of each channel of 0xAARRGGBB.
char hidden_byte(uint32_t pixel) {
    return static_cast<char>((pixel >> 18 & 0xc0) | (pixel >> 12 & 0x30) | (pixel >> 6 & 0x0c) | (pixel & 3));
}

uint32_t hide_byte(uint32_t pixel, uint8_t byte) {
    return (pixel & 0xfcfcfcfc) | (byte & 0xc0) << 18 | (byte & 0x30) << 12 | (byte & 0x0c) << 6 | (byte & 3);
}

std::string hidden_bytes(const Cartridge& picture) {
    std::string data(pixel_count, '\0');
    std::ranges::transform(picture.pixels, data.begin(), hidden_byte);
    return data;
}

std::vector<uint8_t> rgba_hiding(std::string_view data, const Cartridge& picture) {
    std::vector<uint8_t> rgba;
    for (int i = 0; i < pixel_count; ++i) {
        const uint32_t pixel = hide_byte(picture.pixels[i], data[i]);
        for (const int shift : {16, 8, 0, 24}) rgba.push_back(static_cast<uint8_t>(pixel >> shift));
    }
    return rgba;
}

std::string sha1_of(std::string_view image) {
    const Sha1 hash = sha1(image);
    return {hash.begin(), hash.end()};
}

bool is_all_zeros(std::string_view bytes) {
    return bytes.find_first_not_of('\0') == std::string_view::npos;
}

}  // namespace

bool is_png(std::string_view bytes) {
    return bytes.starts_with(png_signature);
}

Cart read_png(const std::string& path, std::string_view bytes) {
    const Cartridge picture = decode_picture(path, bytes);
    const std::string data = hidden_bytes(picture);

    // Older carts have zeros for a hash.
    const std::string image = data.substr(0, image_size), hash = data.substr(hash_offset, Sha1().size());
    if (is_all_zeros(hash) ? is_all_zeros(data) : hash != sha1_of(image))
        throw CartError::unreadable(path,
                                    "this picture has a cart's size but not its data, which is lost when a "
                                    "picture is edited or saved again; get the original file");
    check_pico8_version(path, static_cast<uint8_t>(data[version_offset]));

    Cart cart = read_rom(path, image);
    cart.label = picture.label();
    return cart;
}

std::vector<uint8_t> cartridge_pixels(const Cart& cart) {
    const std::string image = write_rom(cart);
    std::string data = fmt::format("{}{:c}{}{}", image, pico8_version, release, sha1_of(image));
    data.resize(pixel_count);
    return rgba_hiding(data, draw_cartridge(cart));
}

std::vector<uint8_t> cartridge_pixels_with(const std::string& path, std::string_view bytes, const Rom& rom) {
    const Cartridge picture = decode_picture(path, bytes);
    std::string data = hidden_bytes(picture);
    std::ranges::copy(rom, data.begin());
    std::ranges::copy(sha1_of(data.substr(0, image_size)), data.begin() + hash_offset);
    return rgba_hiding(data, picture);
}

std::vector<uint8_t> cartridge_pixels_with(const std::string& path, std::string_view bytes,
                                           const Picture& label) {
    Cartridge picture = decode_picture(path, bytes);
    const std::string data = hidden_bytes(picture);
    picture.set_label(label);
    return rgba_hiding(data, picture);
}

}  // namespace mote
