#include "runtime/cart/write.hpp"
#include "tests/cart/support.hpp"

using namespace mote;

namespace {

std::vector<int> bytes_at(const Cart& cart, int address, int count) {
    return {cart.rom.begin() + address, cart.rom.begin() + address + count};
}

}  // namespace

TEST_CASE("each section of a .p8 has its own order of digits") {
    const Cart cart = load("a.p8", p8("__music__\n01 00014344\n0e 05424344\n__gfx__\n1c\n2d\n__gff__\n1c\n"
                                      "__map__\n1c\n2d\n__sfx__\nd902030418b51003c1\n__label__\nfgv\n"));
    CHECK(cart.rom[at::sheet] == 0xc1);
    CHECK(cart.rom[at::sheet + 64] == 0xd2);
    CHECK(cart.rom[at::flags] == 0x1c);
    CHECK(cart.rom[at::map + 128] == 0x2d);
    CHECK(bytes_at(cart, at::music, 8) == std::vector{0x80, 0x01, 0x43, 0x44, 0x05, 0xc2, 0xc3, 0xc4});
    CHECK(bytes_at(cart, at::sfx, 4) == std::vector{0xd8, 0x9a, 0xc0, 0x18});
    CHECK(bytes_at(cart, at::sfx + 64, 4) == std::vector{0xd9, 2, 3, 4});
    CHECK(cart.label == Picture{15, 16, 31});
}

TEST_CASE("what a .p8 leaves out keeps the blank cart's values") {
    const Cart cart = load("a.p8", p8("__sfx__\n00\n__music__\n00 01\n"));
    CHECK(cart.rom[at::sfx + 65] == 1);
    CHECK(cart.rom[at::sfx + 68 + 65] == 16);
    CHECK(bytes_at(cart, at::music, 5) == std::vector{0x01, 0x42, 0x43, 0x44, 0x41});
    CHECK(!cart.label);
}

TEST_CASE("a .p8 may have surplus rows, stray lines and unknown sections") {
    const Cart cart =
        load("a.p8", p8("__lua__\nx=1\n__notes__\nzz\n__gff__\n]]\n" + repeat("01", 200) + "\n02\n03\n"));
    CHECK(cart.source.text == "x=1");
    CHECK(bytes_at(cart, at::flags + 127, 3) == std::vector{1, 2, 0});
    CHECK(cart.rom[at::music] == 0x41);
}

TEST_CASE("an old cart's map rows past 31 go to the sheet's lower half") {
    CHECK(load("a.p8", p8("__map__\n" + repeat("00\n", 33) + "12\n")).rom[at::shared_rows + 128] == 0x12);
}

TEST_CASE("a .p8 needs no header if it starts with a section") {
    CHECK(load("a.p8", "__lua__\nx=1").source.place_of(1) == Place{"a.p8", 2});
}

TEST_CASE("a bad digit in a .p8 is pointed at") {
    CHECK(mistake_in("a.p8", p8("__gfx__\n0000\n00o0\n")) == "a.p8:5:3: 'o' is not a digit from 0 to f");
}

TEST_CASE("a .p8 that is cut off or too new is refused") {
    CHECK(refusal_of("a.p8", "pico-8 cartridge // http://w") ==
          "a.p8: the cart is cut off: it ends before its first section");
    const std::string cut = p8("__gfx__\n" + repeat("1", 128) + "\n111");
    CHECK(refusal_of("a.p8", cut) == "a.p8:5: the cart is cut off: it ends within a row of data");
    CHECK(load("a.p8", cut + "\n").rom[65] == 1);
    CHECK(refusal_of("a.p8", "pico-8 cartridge\nversion 44\n__lua__\n") ==
          "a.p8: this is a PICO-8 cart of version 44, and Mote reads up to version 43");
}

TEST_CASE("the title and author are the first two comments, unless a meta section has them") {
    const Cart commented = load("a.p8", p8("__lua__\n-- moon ♥\n--by me\n"));
    CHECK(commented.title == "moon ♥");
    CHECK(commented.author == "by me");
    CHECK(load("a.p8", p8("__lua__\n-- moon\n")).author.empty());
    CHECK(load("a.p8", p8("__lua__\nx=1\n-- moon\n")).title.empty());
    CHECK(load("a.p8", p8("__lua__\n-- moon\n__meta:title__\nsun\n")).title == "sun");
}

TEST_CASE("a .p8 is written as the console writes it, without blank rows at the end") {
    const std::string file = p8("__lua__\n?'é♥'\n\n__gfx__\n" + repeat("0", 128) + "\n" + repeat("7", 128) +
                                "\n__music__\n01 00414243\n__meta:My Tool__\n-- kept\n\n");
    CHECK(write_cart(load("a.p8", file), Format::p8) == file);
    CHECK(write_cart(load("a.cart", write_cart(load("a.p8", file), Format::cart)), Format::p8) == file);
}

TEST_CASE("code that would start a section is not written to a .p8") {
    const Cart cart = load("a.lua", "s=[[\n__gfx__\n]]");
    CHECK(report_of(CartError::Kind::mistake, [&] { write_cart(cart, Format::p8); }) ==
          "a.lua: a .p8 cannot hold the line '__gfx__', which would start a section there");
}
