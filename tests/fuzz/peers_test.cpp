#include <doctest/doctest.h>

#include <random>

#include "tests/fuzz/targets.hpp"

TEST_CASE("random lies on the wire break neither the host nor the guest") {
    for (uint32_t seed = 0; seed < 150; ++seed) {
        std::mt19937 random(seed);
        std::string bytes(1 + 6 * (seed % 4), '\0');
        for (char& byte : bytes) byte = static_cast<char>(random());
        CAPTURE(seed);
        CHECK_NOTHROW(mote::fuzz::netplay(bytes));
    }
}
