#include "runtime/cart/compression.hpp"

#include "runtime/base/sha1.hpp"
#include "tests/cart/support.hpp"

using namespace mote;
using namespace std::string_literals;

namespace {

const std::string old_example = ":c:\0\0\x07\0\0\x0d\x0e\x0f\x3c\x13\0-"s;
const std::string new_example = "\0pxa\0\x07\0\x0d\x17\x9f\xec\x90\x02"s;

std::string old_literals(const std::string& code) {
    std::string area = ":c:\0\0"s + static_cast<char>(code.size()) + "\0\0"s;
    for (const char c : code) area += {'\0', c};
    return area;
}

}  // namespace

TEST_CASE("a code area's first bytes tell its form") {
    CHECK(unpack_code(old_example) == "abcabc-");
    CHECK(unpack_code(new_example) == "abababa");
    CHECK(unpack_code(":c: x\0junk"s) == ":c: x");
}

TEST_CASE("old compression drops a final zero and the line added for older releases") {
    CHECK(unpack_code(old_literals("x=1\0"s)) == "x=1");
    CHECK(unpack_code(old_literals("x=yif(_update60)_update=function()_update60()_update60()end")) == "x=y");
}

TEST_CASE("compressed code that is cut off or copies from nowhere is damaged") {
    for (const std::string& example : {old_example, new_example})
        for (size_t size = 4; size < example.size(); ++size) CHECK(!unpack_code(example.substr(0, size)));
    CHECK(!unpack_code(":c:\0\0\x04\0\0\x0d\x3c\x12"s));
    CHECK(!unpack_code(":c:\0\0\x04\0\0\x0d\x3c\x10"s));
    CHECK(!unpack_code("\0pxa\0\x03\0\x0a\x06\0"s));
    CHECK(!unpack_code("\0pxa\0\x01\0\x0b\xff\xff\xff"s));
}

TEST_CASE("the compressor finds the shortest form of a simple repeat") {
    CHECK(compress_code("abababa").size() == 12);
}

TEST_CASE("bytes with no pattern cost little more than their number") {
    Dice dice(1);
    std::string noise;
    for (int i = 0; i < 15000; ++i) noise += static_cast<char>(1 + dice.below(255));
    CHECK(compress_code(noise).size() <= 8 + 15000 + 3);
}

TEST_CASE("the longest code survives compression, however repetitive") {
    Dice dice(2);
    for (const std::string& code :
         {std::string(65535, 'a'), dice.text(65535, "ab"), repeat(dice.text(300, "abc\n"), 218)})
        CHECK(unpack_code(compress_code(code)) == code);
}

TEST_CASE("SHA-1 gives the standard's digests") {
    const auto start = [](std::string_view text) {
        const Sha1 hash = sha1(text);
        return std::vector<int>{hash[0], hash[1], hash[18], hash[19]};
    };
    CHECK(start("abc") == std::vector{0xa9, 0x99, 0xd8, 0x9d});
    CHECK(start("abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq") ==
          std::vector{0x84, 0x98, 0x70, 0xf1});
}
