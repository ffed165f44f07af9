#include "runtime/base/limits.hpp"
#include "tests/cart/support.hpp"

using namespace mote;

TEST_CASE("each line of pasted code maps back to the user's own file") {
    const Cart cart = load("games/a.p8", p8("__lua__\none\n  #include lib/b.lua\nfour\n#INCLUDE c.lua\n"),
                           {{"games/lib/b.lua", "\xef\xbb\xbftwo\r\nthree ♥\r\n"}, {"games/c.lua", "five"}});
    CHECK(cart.source.text == "one\ntwo\nthree \x87\nfour\nfive");
    CHECK(cart.source.place_of(1) == Place{"games/a.p8", 4});
    CHECK(cart.source.place_of(2) == Place{"games/lib/b.lua", 1});
    CHECK(cart.source.place_of(3) == Place{"games/lib/b.lua", 2});
    CHECK(cart.source.place_of(4) == Place{"games/a.p8", 6});
    CHECK(cart.source.place_of(5) == Place{"games/c.lua", 1});
    CHECK(cart.source.place_of(99) == Place{"games/c.lua", 1});
    CHECK(cart.source.line_text(4) == "four");
    CHECK(cart.source.line_text(99) == "five");
}

TEST_CASE("an include is found beside a cart that is named as on Windows") {
    CHECK(load("games\\a.p8", p8("__lua__\n#include b.lua"), {{"games\\b.lua", "b"}}).source.text == "b");
}

TEST_CASE("an empty include and two in a row keep the lines in step") {
    const Cart cart = load("a.p8", p8("__lua__\n#include empty.lua\n#include b.lua\nlast"),
                           {{"empty.lua", ""}, {"b.lua", "b"}});
    CHECK(cart.source.text == "\nb\nlast");
    CHECK(cart.source.place_of(2) == Place{"b.lua", 1});
    CHECK(cart.source.place_of(3) == Place{"a.p8", 6});
}

TEST_CASE("another cart gives all its code or one tab, and none of its data") {
    const Files files{{"b.p8", p8("__lua__\nzero\n-->8\none\n__gff__\nff\n")}};
    const Cart whole = load("a.p8", p8("__lua__\n#include b.p8"), files);
    CHECK(whole.source.text == "zero\n-->8\none");
    CHECK(whole.rom == blank_rom());

    const Cart tab = load("a.p8", p8("__lua__\n#include b.p8:1"), files);
    CHECK(tab.source.text == "one");
    CHECK(tab.source.place_of(1) == Place{"b.p8", 6});
    CHECK(mistake_in("a.p8", p8("__lua__\n#include b.p8:a"), files) ==
          "a.p8:4:10: cannot include 'b.p8': it has no tab 10; its last is tab 1");
}

TEST_CASE("only a line of code that starts with #include and a name is a directive") {
    for (const std::string code :
         {"s=[[\n#include x.lua\n]]", "--[=[\n#include x.lua\n]=]", "s='\\\n#include x.lua'",
          "n=#include x=1", "n=\n#include\nx=1", "n=\n#includes x=1"})
        CHECK(load("a.p8", p8("__lua__\n" + code)).source.text == code);
}

TEST_CASE("included text is not searched for more includes") {
    CHECK(load("a.p8", p8("__lua__\n#include b.lua"), {{"b.lua", "#include b.lua"}}).source.text ==
          "#include b.lua");
}

TEST_CASE("an include's name may have spaces, accents, backslashes and a comment after it") {
    const Files files{{"d/../my lib/café's.lua", "found"}};
    CHECK(load("d/a.p8", p8("__lua__\n#include ..\\my lib\\café's.lua -- why "), files).source.text ==
          "found");
}

TEST_CASE("a missing or refused include is reported at its line") {
    const std::string cart = p8("__lua__\nx=1\n#include b.lua\n");
    CHECK(mistake_in("d/a.p8", cart) == "d/a.p8:5:10: cannot include 'd/b.lua': there is no such file");
    const auto refuse = [](const std::string&) -> std::optional<std::string> {
        throw std::runtime_error("it is outside the cart's folder");
    };
    CHECK(report_of(CartError::Kind::mistake, [&] { read_cart("a.p8", cart, refuse); }) ==
          "a.p8:5:10: cannot include 'b.lua': it is outside the cart's folder");
}

TEST_CASE("includes are limited in number and in size") {
    CHECK(mistake_in("a.p8", p8("__lua__\n" + repeat("#include b.lua\n", 260))) ==
          "a.p8:260:1: 260 includes, which is 4 over the limit of 256");
    const Files files{{"b.lua", std::string(limit::code_size.most / 2, 'x')}};
    CHECK(mistake_in("a.p8", p8("__lua__\n#include b.lua\n#include b.lua"), files) ==
          "a.p8: 2097153 characters of code, which is 1 over the limit of 2097152");
    const Files padded{{"b.p8", p8("__lua__\n__padding__\n").append(12 << 20, ' ')}};
    CHECK(mistake_in("a.p8", p8("__lua__\n" + repeat("#include b.p8\n", 3)), padded)
              .ends_with("over the limit of 33554432"));
}
