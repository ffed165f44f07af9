#include "tests/support/running_cart.hpp"

using namespace mote::test;

namespace {

std::string hex(const std::string& expression, const std::string& before = "") {
    return values_of("tostr(" + expression + ", 1)", before);
}

}  // namespace

TEST_CASE("maths calls take anything that is not a number as 0") {
    CHECK(values_of("min(5), max(20, 5, 100), mid(8, -1), flr(), abs({}), flr'2.5'") == "0 20 0 0 0 2");
    CHECK(values_of("sgn(0), sgn(-0.1), ceil(-1.5), ceil(1.01), flr(-0.5)") == "1 -1 -1 2 -1");
    CHECK(hex("abs(-32768)") == "0x7fff.ffff");
}

TEST_CASE("trigonometry has the console's bits") {
    CHECK(values_of("sin(0.25), cos(0.5), atan2(0, 0), atan2(1, 1)") == "-1 -1 0.25 0.875");
    CHECK(hex("sin(0.1)") == "0xffff.698f");
    CHECK(hex("cos(0.1)") == "0x0000.cf22");
    CHECK(hex("atan2(3, 4)") == "0x0000.da38");
}

TEST_CASE("powers are built from products and square roots") {
    CHECK(hex("sqrt(2)") == "0x0001.6a09");
    CHECK(hex("x^0.9", "x = 9") == "0x0007.393e");
    CHECK(hex("2^-0.5") == "0x0000.b504");
    CHECK(values_of("2^15, 2^16, (-2)^2.5, (-2)^3, sqrt(-4)") == "-32768 0 0 -8 0");
}

TEST_CASE("a seed gives the console's sequence") {
    CHECK(hex("rnd()", "srand(1)") == "0x0000.14b7");
    CHECK(hex("rnd()", "srand(0)") == "0x0000.8474");
    CHECK(hex("rnd(-10)", "srand(99) rnd() rnd(0)") == "0xe9c3.2b6d");
    CHECK(values_of("rnd(l), rnd(l), rnd(l), rnd({})", "srand(1) l = split'1,2,3,4,5,6,7,8,9,10'") ==
          "3 10 8 [nil]");
}

TEST_CASE("the generator's state can be saved and restored through memory") {
    CHECK(values_of("a == rnd()", "h, l = $0x5f44, $0x5f48 a = rnd() rnd() poke4(0x5f44, h, l)") == "true");
}

TEST_CASE("bit functions match their operators") {
    CHECK(values_of("band(12, 10), bor(12, 3), bxor(5, 3), shl(3, 2), shr(-8, 1), lshr(-32768, 4)") ==
          "8 15 6 12 -4 2048");
    CHECK(hex("rotl(0x1234.5678, 8)") == "0x3456.7812");
    CHECK(hex("rotr(0x1234.5678, 8)") == "0x7812.3456");
    CHECK(hex("bnot(0)") == "0xffff.ffff");
}
