#include "tests/support/running_cart.hpp"

using namespace mote::test;

TEST_CASE("tostr shows every type, and numbers in four ways") {
    CHECK(values_of("tostr(nil), tostr(true), tostr({}), tostr(max), tostr(cocreate(max)), #tostr()") ==
          "[nil] true [table] [function] [thread] 0");
    CHECK(values_of("tostr(-1, true), tostr(-1, 2), tostr(-1, 3), sub(tostr({}, 1), 1, 9)") ==
          "0xffff.0000 -65536 0xffff0000 table: 0x");
}

TEST_CASE("tostr shows a table's address under either flag, and a function's under any flags at all") {
    CHECK(values_of("tostr({}, 0), tostr({}, 4), sub(tostr({}, 2), 1, 9)") == "[table] [table] table: 0x");
    CHECK(values_of("tostr(max), sub(tostr(max, 0), 1, 12)") == "[function] function: 0x");
    CHECK(values_of("tostr(nil, 3), tostr(false, 2)") == "[nil] false");
}

TEST_CASE("tonum reads text in the form that its flags name") {
    CHECK(values_of("tonum' 1e3 ', tonum(true), tonum('ff', 1), tonum('1.5', 1), tonum('65536x', 2), "
                    "tonum('x', 4)") == "1000 1 255 261 1 0");
    CHECK(values_of("tostr(tonum('1234abcd', 3), 1), tostr(tonum'2e38', 1)") == "0x1234.abcd 0xffff.ffff");
    CHECK(values_of("tonum'12a'") == "");
    CHECK(values_of("tonum(nil, 4)") == "");
}

TEST_CASE("sub counts from either end") {
    CHECK(values_of(
              "sub(s, 2), sub(s, -2, -1), sub(s, 2, nil), sub(s, 2, true), #sub(s, 5, 5), sub(123, 2), sub()",
              "s='abcd'") == "bcd cd bcd b 0 23 [nil]");
}

TEST_CASE("chr and ord take and give many characters") {
    CHECK(values_of("ord(chr(300, nil, -1), 1, 3)") == "44 0 255");
    CHECK(values_of("ord(65), ord'', ord('a', 2), ord'⬅️'") == "54 [nil] [nil] 139");
    CHECK(values_of("ord('a', 1, 0)") == "");
}

TEST_CASE("split keeps empty fields and converts numbers") {
    const auto parts = [](const std::string& arguments) {
        return output_of("for v in all(split(" + arguments + ")) do printh(type(v)[1] .. v) end");
    };
    CHECK(parts("'1,, 0x10, a,'") == "n1 s n16 s a s");
    CHECK(parts("'1:2;3', ':;', false") == "s1 s2;3");
    CHECK(parts("'a1b', ''") == "sa n1 sb");
    CHECK(parts("12345, 2") == "n12 n34 n5");
    CHECK(values_of("split()") == "");
}
