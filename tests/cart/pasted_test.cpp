#include "runtime/cart/pasted.hpp"

#include "runtime/base/text.hpp"
#include "runtime/cart/write.hpp"
#include "tests/cart/support.hpp"

using namespace mote;

namespace {

constexpr const char* unseen_characters[] = {"\u200b", "\ufeff", "\u00ad", "\u200e", "\u2060", "\ufe0f"};
constexpr const char* unusual_spaces[] = {"\u00a0", "\u3000", "\u2009", "\u202f", "\u2028"};

std::string code_run_from(const std::string& lua, const Files& files = {}) {
    return load("a.lua", lua, files).source.text;
}

}  // namespace

TEST_CASE("an invisible character anywhere in a Mote cart means nothing, and any space is a space") {
    const std::string clean =
        "mote cart 1\ncpu: 2\n\n== code ==\n  lives += 10\n #include b.lua\n== sprite dot ticks=2 ==\n0a "
        ".a\n\n"
        "b0 ..\n== map m W=dot ==\n W\nWW\n== sound s wave=saw ==\na4 bb3\n== raw flags ==\n0a 0b\n";
    const auto meaning = [](const std::string& text) {
        Cart cart = load("a.cart", text, {{"b.lua", "y=2"}});
        cart.written_code.clear();
        return write_cart(cart, Format::cart);
    };
    const std::string expected = meaning(clean);
    for (size_t i = 0; i < clean.size(); ++i) {
        CAPTURE(i);
        for (const char* unseen : {"\u200b", "\ufeff", "\u00ad"})
            CHECK(meaning(std::string(clean).insert(i, unseen)) == expected);
    }
    for (const char* space : unusual_spaces) {
        CHECK(meaning(replace_all(clean, " ", space)) == expected);
        CHECK(meaning(replace_all(clean, "\n", space + std::string("\r\n"))) ==
              meaning(replace_all(clean, "\n", " \n")));
    }
}

TEST_CASE("strings, comments and credits keep what was pasted into them") {
    for (const std::string odd : unseen_characters) {
        const std::string kept = replace_all("?'a@b' ?[[@\n@“]] -- it’s@\n--[[@]] //@", "@", odd);
        CHECK(code_run_from("x" + odd + "=1 " + kept) == "x=1 " + kept);
    }
    const Cart cart = load_sections("title:\u00a0A\u00a0♥\ufe0f\u200b\n== code ==\n== meta m ==\n\u3000x\n");
    CHECK(cart.title == "A\u00a0♥\ufe0f");
    CHECK(cart.meta.at(0).lines.at(0) == "\u3000x");
}

TEST_CASE("an unusual space may still be a key of a map, or in the name of an included file") {
    const Cart cart = load_sections("== sprite a ==\n1\n== map m \u3000=a ==\n\u00a0\u3000\n");
    CHECK(cart.assets.maps.at(0).cells == std::vector<int16_t>{TileMap::empty, 0});
    CHECK(code_run_from("#include it’s\u3000b.lua", {{"it’s\u3000b.lua", "y\u200b=2"}}) == "y=2");
}

TEST_CASE("a glyph is itself with or without its selector") {
    CHECK(code_run_from("f(❎\ufe0f,❎,➡,➡\ufe0f,🅾\ufe0e)") == "f(\x97,\x97,\x91,\x91,\x8e)");
}

TEST_CASE("a look-alike is named, at its own file, line and column") {
    CHECK(mistake_in("a.lua", "?'“' --“\n\u200bprinth(“hi”)") ==
          "a.lua:2:9: “ is a curly quote; type \" in its place");
    CHECK(mistake_in("a.cart", "mote cart 1\n== code ==\n#include b.lua", {{"b.lua", "\n?a–b"}}) ==
          "b.lua:2:3: – is a dash; type - in its place");
    CHECK(mistake_in("a.lua", repeat("\u00a0", 20000) + "x＝1") ==
          "a.lua:1:20002: ＝ is a full-width sign; type = in its place");
}

TEST_CASE("a mistake in an asset is at the column where it was typed") {
    CHECK(mistake_in_sections("== sprite a ==\n\u200b1\u200bz\n").starts_with("a:3:4: 'z' is not a colour"));
}

TEST_CASE("a PICO-8 cart, with all that it includes, keeps pasted text as the console does") {
    const std::string code = "x\u00a0=“a”\n#include b.lua";
    const Files files = {{"b.lua", "y\u200b=➡"}};
    const std::string expected = "x\u00a0=“a”\ny\u200b=➡";
    const Cart cart = load("a.p8", p8("__lua__\n" + code), files);
    CHECK(cart.source.text == expected);
    for (const Includes includes : {Includes::keep, Includes::paste})
        CHECK(load("b.cart", write_cart(cart, Format::cart, includes), files).source.text == expected);

    const Cart odd_line = load("a.p8", p8("__lua__\n?[[\n==\u00a0code ==\n]]"));
    CHECK(load("b.cart", write_cart(odd_line, Format::cart)).source.text == odd_line.source.text);
}

TEST_CASE("a Mote cart with pasted text runs the same in every format") {
    for (const char* included : {"y=2", "y\u200b=2"}) {
        const Files files = {{"b.lua", included}};
        const Cart cart = load("a.lua", "x\u200b=➡ -- é\n\u3000#include b.lua", files);
        for (const Format format : {Format::cart, Format::p8, Format::png, Format::rom})
            for (const Includes includes : {Includes::keep, Includes::paste})
                CHECK(load("b", write_cart(cart, format, includes), files).source.text == "x=\x91 -- é\ny=2");
    }
}

TEST_CASE("a title above a .p8's header makes no difference, and one above a .cart's is pointed at") {
    const std::string file = p8("__lua__\u00a0\nx=1\n__gfx__\n12\n");
    for (const std::string above : {"My game\n\n", "version 99\n", "\ufeff\ufeff", "-- by me\r\n"}) {
        const Cart cart = load("a.p8", above + file);
        CHECK(cart.source.text == "x=1");
        CHECK(cart.rom[0] == 0x21);
        CHECK(code_run_from("#include b.p8", {{"b.p8", above + file}}) == "x=1");
    }
    CHECK(load("a.p8", "My game\n" + file).source.place_of(1) == Place{"a.p8", 5});
    CHECK(load("a.lua", "text = [[\n" + file + "]]").dialect == Dialect::mote);
    CHECK(refusal_of("a.cart", "My game\nmote cart 1\n== code ==\n") ==
          "a.cart:2: a .cart must start with this line; remove what is above it");
}
