#include "runtime/base/limits.hpp"
#include "runtime/base/text.hpp"
#include "runtime/cart/write.hpp"
#include "tests/cart/support.hpp"

using namespace mote;
using namespace std::string_literals;

TEST_CASE("the content decides the format, not the name") {
    const Cart cart = load("a.p8", p8("__lua__\nx=1\n__gfx__\n12\n"));
    for (const Format format : {Format::cart, Format::p8, Format::png, Format::rom}) {
        for (const char* name : {"a.cart", "a.p8", "a.p8.png", "a.p8.rom", "a.lua", "a"}) {
            const Cart read = load(name, write_cart(cart, format));
            CHECK(read.source.text == "x=1");
            CHECK(read.rom == cart.rom);
            CHECK(read.dialect == Dialect::pico8);
        }
    }
}

TEST_CASE("a bare .lua is a Mote cart with only code") {
    const Cart cart = load("My Game.LUA", "x=1\n#include b.lua\n", {{"b.lua", "y=2"}});
    CHECK(cart.dialect == Dialect::mote);
    CHECK(cart.source.text == "x=1\ny=2");
    CHECK(cart.source.place_of(1) == Place{"My Game.LUA", 1});
}

TEST_CASE("a foreign file is named for what it is") {
    CHECK(refusal_of("a.p8", "") == "a.p8: the file is empty");
    CHECK(refusal_of("a.rom", "") == "a.rom: the file is empty");
    CHECK(refusal_of("a.lua", "\xef\xbb\xbf\r\n") == "a.lua: the file is empty");
    CHECK(refusal_of("a.p8", "Buy milk.\n").starts_with("a.p8: this is not a cart: one starts with"));
    CHECK(refusal_of("a.lua", "\177ELF\0\0"s).starts_with("a.lua: this is not a cart"));
    CHECK(refusal_of("a.png", "\xff\xd8\xff\xe0").starts_with("a.png: this is a JPEG picture"));
    CHECK(refusal_of("a.rom", "PK\3\4") == "a.rom: this is a zip archive, not a cart; unpack it first");
    CHECK(refusal_of("a.lua", "\x1bLuaR") == "a.lua: this is compiled Lua, not a cart");
    CHECK(refusal_of("a.png", "\n<!DOCTYPE html>") == "a.png: this is a web page, not a cart");
}

TEST_CASE("a file past a limit says which, and by how much") {
    CHECK(refusal_of("a.lua", std::string(limit::file_size.most + 2, ' ')) ==
          "a.lua: 16777218 bytes in the file, which is 2 over the limit of 16777216");
    CHECK(refusal_of("a.lua", std::string(limit::file_lines.most + 1, '\n')) ==
          "a.lua: 1000001 lines in the file, which is 1 over the limit of 1000000");
}

TEST_CASE("text formats read alike however they were saved or typed") {
    const std::string files[] = {
        p8("__lua__\n?'♥'\n__gfx__\n0a\nb0\n__music__\n01 0a424344\n"),
        "mote cart 1\ntitle: Café\n== code ==\n?'♥'\n== sprite a ticks=2 ==\n0a .a\nb0 ..\n"
        "== map m W=a ==\n W\nWW\n== sound s wave=saw ==\na4 bb3\n== raw flags ==\n0a\n",
    };
    const auto meaning = [](const std::string& bytes) {
        Cart cart = load("a", bytes);
        cart.source.text = std::string(first_written_line(cart.source.text));
        return write_cart(cart, Format::cart);
    };
    const std::pair<const char*, const char*> changes[] = {
        {"\n", "\r\n"},         {"\n", "\r"},           {"\n", " \t\n"},
        {"\n__", "\n\n\n__"},   {"\n==", "\n\n\n=="},   {"0a", "0A"},
        {"__gfx__", "__GFX__"}, {"== code", "== Code"}, {"sprite a ticks", "SPRITE A TICKS"},
        {"\nb0", "\n  \tb0"},   {"a4 bb3", "A4\nBb3"},
    };
    for (const std::string& file : files) {
        const std::string expected = meaning(file);
        for (const auto& [from, to] : changes) CHECK(meaning(replace_all(file, from, to)) == expected);
        for (const Encoding encoding : {Encoding::marked_utf8, Encoding::utf16_little, Encoding::utf16_big})
            CHECK(meaning(to_encoding(replace_all(file, "\n", "\r\n"), encoding)) == expected);
        CHECK(meaning(file.substr(0, file.size() - 1)) == expected);
        CHECK(meaning("\n" + file) == expected);
    }
}
