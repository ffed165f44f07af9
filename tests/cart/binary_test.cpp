#include <stb_image.h>
#include <stb_image_write.h>

#include "runtime/cart/compression.hpp"
#include "runtime/cart/write.hpp"
#include "tests/cart/support.hpp"

using namespace mote;
using namespace std::string_literals;

namespace {

constexpr int width = 160, height = 205;

Cart small_cart() {
    return load("a.p8", p8("__lua__\n--moon\nx=1\n__gfx__\n4e\n__label__\n8v\n"));
}

std::string pixels_of(const std::string& png) {
    int w = 0, h = 0;
    uint8_t* const data = stbi_load_from_memory(reinterpret_cast<const uint8_t*>(png.data()),
                                                static_cast<int>(png.size()), &w, &h, nullptr, 4);
    std::string rgba(data, data + w * h * 4);
    stbi_image_free(data);
    return rgba;
}

std::string png_of(std::string rgba, int w = width, int h = height) {
    rgba.resize(w * h * 4);
    std::string png;
    const auto append = [](void* to, void* data, int size) {
        static_cast<std::string*>(to)->append(static_cast<char*>(data), size);
    };
    stbi_write_png_to_func(append, &png, w, h, 4, rgba.data(), 0);
    return png;
}

void hide(std::string& rgba, int offset, int byte) {
    int channel = 4 * offset;
    for (const int shift : {4, 2, 0, 6}) {
        rgba[channel] = static_cast<char>((rgba[channel] & 0xfc) | (byte >> shift & 3));
        ++channel;
    }
}

}  // namespace

TEST_CASE("a .p8.png hides a byte in each pixel and shows its label") {
    const std::string rgba = pixels_of(write_cart(small_cart(), Format::png));
    REQUIRE(rgba.size() == width * height * 4);
    CHECK(std::vector{rgba[3] & 3, rgba[0] & 3, rgba[1] & 3, rgba[2] & 3} == std::vector{3, 2, 1, 0});
    const int corner = 4 * (24 * width + 16);
    CHECK(std::vector{rgba[corner] & 0xfc, rgba[corner + 1] & 0xfc, rgba[corner + 2] & 0xfc} ==
          std::vector{0xfc, 0, 0x4c});
}

TEST_CASE("a .p8.png shows its title") {
    Cart cart = small_cart();
    const auto title_row = [&] {
        return pixels_of(write_cart(cart, Format::png)).substr(4 * 167 * width, 4 * width);
    };
    const std::string titled = title_row();
    cart.title = "";
    CHECK(title_row() != titled);
}

TEST_CASE("an early .p8.png has plain code, no hash and another yellow") {
    std::string rgba = repeat("\xfc\xfc\x24\xfc", width * height);
    hide(rgba, 0x4300, '?');
    hide(rgba, 0x4301, '1');
    const Cart cart = load("a.png", png_of(rgba));
    CHECK(cart.source.text == "?1");
    CHECK(cart.label.value().back() == 10);
}

TEST_CASE("a picture that is no cart says what became of it") {
    const std::string png = write_cart(small_cart(), Format::png);
    std::string rgba = pixels_of(png);
    CHECK(refusal_of("a.png", png.substr(0, png.size() / 2)) == "a.png: the picture is cut off");
    CHECK(refusal_of("a.png", png_of(rgba, 64, 64)) ==
          "a.png: this is an ordinary picture, not a cart: it is 64x64 pixels, and a cart is 160x205");
    CHECK(refusal_of("a.png", png_of(rgba, 80, 102)) ==
          "a.png: this looks like a cart's picture that was rescaled, which destroys its data: it is 80x102 "
          "pixels, and a cart is 160x205");
    CHECK(refusal_of("a.png", png_of(rgba, 5000, 1)) ==
          "a.png: this is not a cart: 5000 pixels along a side of the picture, which is 904 over the limit "
          "of 4096");

    const std::string resaved = "a.png: this picture has a cart's size but not its data";
    CHECK(refusal_of("a.png", png_of("")).starts_with(resaved));
    CHECK(refusal_of("a.png", png_of(std::string(rgba.size(), '\xff'))).starts_with(resaved));
    hide(rgba, 100, 1);
    CHECK(refusal_of("a.png", png_of(rgba)).starts_with(resaved));
}

TEST_CASE("a picture with more pixel data than its size is damaged") {
    constexpr size_t header_size = 33;
    const std::string png =
        png_of("").substr(0, header_size) + png_of("", width, 20 * height).substr(header_size);
    CHECK(refusal_of("a.png", png) == "a.png: the picture is damaged");
}

TEST_CASE("a newer .p8.png is refused by its version") {
    std::string rgba = pixels_of(write_cart(small_cart(), Format::png));
    hide(rgba, 0x8000, 50);
    CHECK(refusal_of("a.png", png_of(rgba)) ==
          "a.png: this is a PICO-8 cart of version 50, and Mote reads up to version 43");
}

TEST_CASE("a tiny ROM is code alone, and a short one is padded with zeros") {
    CHECK(load("tiny", compress_code("x=1")).source.text == "x=1");
    const Cart tiny = load("a.P8.ROM", "x=1");
    CHECK(tiny.source.text == "x=1");
    CHECK(tiny.rom == blank_rom());

    const Cart data = load("a.p8.rom", std::string(0x4000, '\7'));
    CHECK(data.rom[0x3fff] == 7);
    CHECK(data.rom[0x4000] == 0);
    CHECK(data.source.text.empty());
}

TEST_CASE("a ROM that is cut off or too long is refused") {
    const std::string rom = write_cart(small_cart(), Format::rom);
    CHECK(refusal_of("a.rom", rom.substr(0, 0x430a)) ==
          "a.rom: the cart's compressed code is damaged or cut off");
    CHECK(refusal_of("a.rom", rom.substr(0, 13000)) ==
          "a.rom: the cart is cut off: it has 13000 of a .p8.rom's 32768 bytes");
    CHECK(refusal_of("a.rom", rom + "\n") ==
          "a.rom: this is not a cart: a .p8.rom has 32768 bytes, and this has 32769");
}

TEST_CASE("code that does not fit a binary format says by how much") {
    const auto report = [](const std::string& code) {
        return report_of(CartError::Kind::mistake,
                         [&] { write_cart({.path = "a", .source = {code}}, Format::rom); });
    };
    CHECK(report(std::string(65540, ' ')) ==
          "a: too large for a .p8.png or .p8.rom: 65540 characters of code, which is 5 over the limit of "
          "65535");
    CHECK(report(Dice(1).text(40000, "abcdefghijklmnop")).ends_with("over the limit of 15616"));
}

TEST_CASE("code that fits only uncompressed is stored plain") {
    Dice dice(1);
    Cart cart;
    for (int i = 0; i < 15616; ++i) cart.source.text += static_cast<char>(1 + dice.below(255));
    CHECK(load("a.rom", write_cart(cart, Format::rom)).source.text == cart.source.text);
}
