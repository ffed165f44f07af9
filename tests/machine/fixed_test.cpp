#include "runtime/machine/fixed.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cstdio>
#include <random>
#include <vector>

using namespace mote;

namespace {

uint32_t parsed(std::string_view text) {
    const auto number = parse_number(text);
    REQUIRE(number);
    return static_cast<uint32_t>(number->raw);
}

// Those at the edges, and random ones of every size, whole or not.
std::vector<int32_t> operands() {
    std::vector<int32_t> values{
        0,         1,          -1,       0xffff, FIX_ONE, -FIX_ONE, 31 * FIX_ONE, 32 * FIX_ONE, -32 * FIX_ONE,
        INT32_MAX, -INT32_MAX, INT32_MIN};
    std::mt19937 dice(1);
    for (int i = 0; i < 200; ++i)
        values.push_back(static_cast<int32_t>(dice()) >> i % 31 & (i % 4 == 0 ? -FIX_ONE : -1));
    return values;
}

// The model has only sums, products and quotients of 64-bit integers, which never overflow here.
namespace wide {

constexpr int64_t span = int64_t{1} << 32;

int64_t floored(int64_t a, int64_t positive) {
    return a / positive - (a % positive < 0 ? 1 : 0);
}

int64_t rest(int64_t a, int64_t positive) {
    return a - floored(a, positive) * positive;
}

int64_t wrapped(int64_t a) {
    return rest(a + span / 2, span) - span / 2;
}

int64_t quotient(int64_t a, int64_t b) {
    if (b == 0) return a < 0 ? -INT32_MAX : INT32_MAX;
    return b == FIX_ONE ? a : std::clamp<int64_t>(a * FIX_ONE / b, -INT32_MAX, INT32_MAX);
}

// Doubles it so many times, or halves it.
int64_t scaled(int64_t a, int64_t times) {
    for (int i = 0; i < std::min<int64_t>(std::abs(times), 40); ++i)
        a = times > 0 ? wrapped(2 * a) : floored(a, 2);
    return wrapped(a);
}

int64_t rotated(int64_t a, int64_t places) {
    return wrapped(scaled(a, rest(places, 32)) + scaled(rest(a, span), rest(places, 32) - 32));
}

}  // namespace wide
}  // namespace

TEST_CASE("sums and products wrap") {
    CHECK((Fixed::bits(0x7fffffff) + Fixed{1}).raw == INT32_MIN);
    CHECK((-Fixed::whole(-32768)).raw == INT32_MIN);
    CHECK((Fixed::whole(1000) * Fixed::whole(1000)).floor() == 16960);
    CHECK((Fixed{-0x1999} * Fixed{0x3333}).raw == -1311);
}

TEST_CASE("division truncates toward zero and saturates") {
    CHECK(Fixed::whole(-1) / Fixed::whole(6) == Fixed::bits(0xffffd556));
    CHECK((Fixed{} / Fixed{}).raw == INT32_MAX);
    CHECK((Fixed::whole(-5) / Fixed{}).raw == -INT32_MAX);
    CHECK((Fixed::whole(-32768) / Fixed::whole(-1)).raw == INT32_MAX);
    CHECK((Fixed::whole(-32768) / Fixed::whole(1)).raw == INT32_MIN);
}

TEST_CASE("a remainder is never negative") {
    CHECK((Fixed::whole(-5) % Fixed::whole(3)).floor() == 1);
    CHECK((Fixed::whole(5) % Fixed::whole(-3)).floor() == 2);
    CHECK((Fixed::whole(-1) % Fixed::whole(-32768)).floor() == 32767);
    CHECK((Fixed::whole(9) % Fixed{}).raw == 0);
}

TEST_CASE("numbers print with at most four decimals") {
    CHECK(to_text(Fixed{0x0006}) == "0");
    CHECK(to_text(Fixed{-0x0006}) == "-0");
    CHECK(to_text(Fixed{0x0007}) == "0.0001");
    CHECK(to_text(Fixed{0x0800}) == "0.0313");
    CHECK(to_text(Fixed{0x5ffff}) == "6");
    CHECK(to_text(Fixed{INT32_MAX}) == "32768");
    CHECK(to_text(Fixed{INT32_MIN}) == "-32768");
    CHECK(to_text(Fixed{-0x18000}) == "-1.5");
}

TEST_CASE("reading a number truncates its fraction and wraps its whole part") {
    CHECK(parsed("0.1") == 0x1999);
    CHECK(parsed("32767.99999") == 0x7fffffff);
    CHECK(parsed("65537") == 0x10000);
    CHECK(parsed(" -0x11.4 ") == 0xffeec000);
    CHECK(parsed("0B10.01") == 0x24000);
    CHECK(parsed("0x.12345") == 0x1234);
    CHECK(parsed("1e3") == 1000 << 16);
    CHECK(parsed("25e-2") == 0x4000);
}

TEST_CASE("text that is not wholly a number is refused") {
    for (const char* text : {"", " ", ".", "12a", "--3", "- 3", "0x", "0b2", "1e", "1.2.3"}) {
        CAPTURE(text);
        CHECK_FALSE(parse_number(text));
    }
}

TEST_CASE("property: every operator agrees with a model in wide integers") {
    using namespace wide;
    const std::vector<int32_t> values = operands();
    for (const int32_t a : values) {
        for (const int32_t b : values) {
            const int64_t x = a, y = b, places = floored(y, FIX_ONE);
            CAPTURE(a);
            CAPTURE(b);
            REQUIRE(fix_add(a, b) == wrapped(x + y));
            REQUIRE(fix_sub(a, b) == wrapped(x - y));
            REQUIRE(fix_mul(a, b) == wrapped(floored(x * y, FIX_ONE)));
            REQUIRE(fix_div(a, b) == quotient(x, y));
            REQUIRE(fix_idiv(a, b) == floored(quotient(x, y), FIX_ONE) * FIX_ONE);
            REQUIRE(fix_mod(a, b) == (y == 0 ? 0 : rest(x, std::abs(y))));
            REQUIRE(fix_shl(a, b) == scaled(rest(x, span), places));
            REQUIRE(fix_lshr(a, b) == scaled(rest(x, span), -places));
            REQUIRE(fix_shr(a, b) == scaled(x, -places));
            REQUIRE(fix_rotl(a, b) == rotated(x, places));
            REQUIRE(fix_rotr(a, b) == rotated(x, -places));
        }
    }
}

TEST_CASE("property: a root is within a unit of the true one, and a number survives being written") {
    for (const int32_t a : operands()) {
        CAPTURE(a);
        const int64_t root = fix_sqrt(a), square = std::max(a, 0) * int64_t{FIX_ONE};
        CHECK(root * root <= square);
        CHECK((root + 1) * (root + 1) > square);

        char hex[FIX_TEXT_SIZE];
        std::snprintf(hex, sizeof hex, "0x%04x.%04x", static_cast<uint32_t>(a) >> 16, a & 0xffffU);
        CHECK(parsed(hex) == static_cast<uint32_t>(a));
        // Four decimals are less than seven units apart.
        CHECK(std::abs(wide::wrapped(int64_t{parsed(to_text(Fixed{a}))} - a)) < 7);
    }
}
