#include "tests/support/running_cart.hpp"

using namespace mote::test;

TEST_CASE("peek and poke move several values of each width") {
    CHECK(values_of("peek(0x4300, 4)", "poke4(0x4300, 0x1234.5678)") == "120 86 52 18");
    CHECK(values_of("peek2(0x4300, 2)", "poke(0x4300, -0.5, 255.9, 1)") == "-1 1");
    CHECK(values_of("peek(-1), peek(0xffff), peek4(0x8000)", "poke2(-2, 0x0700) poke2(0x8000, 0x8000, 2)") ==
          "7 7 2.5");
}

TEST_CASE("a count of nil or less than 1 gives no values") {
    CHECK(values_of("peek(0, nil)") == "");
    CHECK(values_of("peek(0, -1)") == "");
}

TEST_CASE("memcpy and memset do nothing for a length that is not positive") {
    CHECK(values_of("peek(0, 4)", "memset(0, 7, 2) memcpy(1, 0, 2) memset(0, 1, 0x8000) memcpy(0, 3, -1)") ==
          "7 7 7 0");
}
