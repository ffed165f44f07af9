#include "runtime/base/text.hpp"

#include "runtime/cart/names.hpp"
#include "runtime/cart/p8scii.hpp"
#include "tests/cart/support.hpp"

using namespace mote;
using namespace std::string_literals;

TEST_CASE("text decodes alike whatever its mark and line ends") {
    const std::string expected = "é\n🐱\n";
    CHECK(decode_text("é\r\n🐱\r\n") == expected);
    CHECK(decode_text("é\r🐱\r") == expected);
    CHECK(decode_text("\xef\xbb\xbfé\n🐱\n") == expected);
    CHECK(decode_text("\xff\xfe\xe9\0\r\0\n\0\x3d\xd8\x31\xdc\r\0\n\0"s) == expected);
    CHECK(decode_text("\xfe\xff\0\xe9\0\n\xd8\x3d\xdc\x31\0\n"s) == expected);
}

TEST_CASE("broken UTF-16 decodes to replacement characters") {
    CHECK(decode_text("\xff\xfe\x3d\xd8x\0y"s) == "\ufffdx\ufffd");
}

TEST_CASE("overlong, cut-off and surrogate sequences are not UTF-8") {
    CHECK(!find_invalid_utf8("aé♥🐱"));
    for (const char* text : {"a\xc0\x80", "a\xe2\x99", "a\xed\xa0\x80", "a\x87", "a\xf4\x90\x80\x80"})
        CHECK(find_invalid_utf8(text) == 1);
}

TEST_CASE("a quotation is short and holds no control characters") {
    CHECK(quote("é\x1b[2J\n") == "'é\\x1b[2J\\x0a'");
    CHECK(quote(std::string(500, 'a')) == "'" + std::string(80, 'a') + "...'");
}

TEST_CASE("each glyph is one byte of P8SCII") {
    CHECK(to_p8scii("¹▮○█⬅️♥あアョ◝") == "\x01\x10\x7f\x80\x8b\x87\x9a\xcc\xfd\xff");
    CHECK(to_p8scii("𝘢𝘻Az") == "AZAz");
    CHECK(to_utf8("\x8e\t\n\x0e") == "🅾️\t\nᵉ");
}

TEST_CASE("other characters, and the bare bytes of old carts, pass into P8SCII unchanged") {
    CHECK(to_p8scii("€") == "\xe2\x82\xac");
    CHECK(to_p8scii("\x83\x97") == "\x83\x97");
}

TEST_CASE("the arrows and O need their variation selector, and no other glyph takes one") {
    CHECK(to_p8scii("\u2b05\ufe0f\U0001f17e\ufe0f") == "\x8b\x8e");
    CHECK(to_p8scii("\u2b05\U0001f17e") == "\u2b05\U0001f17e");
    CHECK(to_p8scii("\u274e\ufe0f") == "\x97\ufe0f");
}

TEST_CASE("every byte survives a trip through Unicode") {
    std::string bytes;
    for (int i = 0; i < 256; ++i) bytes += static_cast<char>(i);
    CHECK(to_p8scii(to_utf8(bytes)) == bytes);
}

TEST_CASE("the nearest name takes the fewest edits") {
    const std::vector<std::string> names{"coins", "coin", "wall", "hero", "herb"};
    CHECK(nearest_name("cion", names) == "coin");
    CHECK(nearest_name("WALLS", names) == "wall");
    CHECK(nearest_name("her", names) == "hero");
    CHECK(nearest_name("wall" + std::string(60000, '_'), names) == "wall");
    CHECK(!nearest_name("hero", {}));
}

TEST_CASE("only a near miss is asked whether it meant another name") {
    CHECK(did_you_mean("lwan", {"maze", "lawn"}) == "; did you mean 'lawn'?");
    CHECK(did_you_mean("hero", {"hero_run"}) == "; did you mean 'hero_run'?");
    CHECK(did_you_mean("patch", {"rockery", "lawn", "rockery", "island"}) ==
          "; there are 'lawn', 'rockery' and 'island'");
    CHECK(did_you_mean("patch", {"lawn"}) == "; there is only 'lawn'");
    CHECK(did_you_mean("patch", {"b", "d", "e", "f", "g", "i", "j", "k", "lawn"}) ==
          "; none is close, but the nearest is 'lawn'");
    CHECK(did_you_mean("patch", {}) == "");
}
