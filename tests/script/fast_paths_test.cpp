// The interpreter's handlers, against the plain way that a string operand or a raw call takes.
#include <random>

#include "tests/support/running_cart.hpp"

using namespace mote::test;

namespace {

const std::string tally =
    "right, wrong = 0, 0 function same(a, b) if a == b then right += 1 else wrong += 1 end end\n";

}  // namespace

TEST_CASE("property: an operator gives the same for registers, constants and strings") {
    std::mt19937 dice(1);
    std::vector<uint32_t> constants{0,       1,       2,           0x8000,      0x10000,
                                    0x80000, 0x30000, 0x4000'0000, 0x8000'0000, 0xfff8'0000};
    for (int i = 0; i < 6; ++i) constants.push_back(dice() >> (dice() % 20));

    for (const std::string sign : {"+", "-", "*", "/", "%", "\\", "&", "|", "^^", "<<", ">>", ">>>"}) {
        CAPTURE(sign);
        std::string code = tally + "for i = 1, 50 do local x = rnd(-1) >> i % 20 local text = tostr(x, 1)\n";
        for (const uint32_t raw : constants) {
            std::array<char, 16> hex{};
            std::snprintf(hex.data(), hex.size(), "0x%04x.%04x", raw >> 16, raw & 0xffff);
            const std::string k = hex.data();
            code += "do local k = " + k + " same(x " + sign + k + ", text " + sign + " k) same(x " + sign +
                    " k, text " + sign + " k) same(" + k + sign + " x, k " + sign + " text) end\n";
        }
        CHECK(values_of("right, wrong", code + "end") == "2400 0");
    }
}

TEST_CASE("property: a field is found in tables of any shape and size, as they change") {
    CHECK(values_of("right, wrong", tally + R"(
        function get(t) return t.x end
        function set(t, value) t.x = value end
        local tables = {}
        for i, size in ipairs{0, 1, 2, 3, 5, 9, 40, 300, 9000} do
          tables[i] = i % 2 == 0 and {} or setmetatable({}, {__index = {x = "inherited"}})
          for n = 1, size do tables[i][n + .5] = n end
        end
        for i = 1, 3000 do
          local t, value = rnd(tables), rnd() < .7 and i or nil
          if (rnd() < .2) t["k" .. i % 50] = value
          if rnd() < .5 then set(t, value) else value = rawget(t, "x") end
          same(rawget(t, "x"), value)
          same(get(t), value or getmetatable(t) and "inherited")
        end)") == "6000 0");
}
