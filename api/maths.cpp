#include "runtime/machine/maths.hpp"

#include <algorithm>

#include "api/families.hpp"

namespace mote {
namespace {

Fixed flr(Fixed x) {
    return {fix_floor(x.raw)};
}

Fixed ceil(Fixed x) {
    return -flr(-x);
}

Fixed abs(Fixed x) {
    if (x.raw == INT32_MIN) return {INT32_MAX};
    return x.raw < 0 ? -x : x;
}

int sgn(Fixed x) {
    return x.raw < 0 ? -1 : 1;
}

Fixed min(Fixed a, Fixed b) {
    return {std::min(a.raw, b.raw)};
}

Fixed max(Fixed a, Fixed b) {
    return {std::max(a.raw, b.raw)};
}

Fixed mid(Fixed a, Fixed b, Fixed c) {
    return max(min(a, b), min(max(a, b), c));
}

Fixed sqrt(Call& call, Fixed x) {
    call.charge(28);
    return {fix_sqrt(x.raw)};
}

Value rnd(Call& call, Machine& m, Given<Value> limit) {
    call.charge(8);
    if (limit && limit->is_table()) {
        const uint32_t length = Table(*limit).length();
        const uint32_t choice = next_random(m.memory) >> 8;
        return length == 0 ? Value() : Table(*limit).get(static_cast<int>(choice % length) + 1);
    }
    const uint32_t range = limit ? limit->number().raw : FIX_ONE;
    if (range == 0) return Fixed{};
    const uint32_t bits = next_random(m.memory);
    return Fixed::bits((range & (range - 1)) == 0 ? bits & (range - 1) : bits % range);
}

void srand(Call& call, Machine& m, Fixed seed) {
    call.charge(16);
    seed_random(m.memory, seed);
}

template <int32_t (*operation)(int32_t, int32_t)>
Fixed on_bits(Fixed a, Fixed b) {
    return {operation(a.raw, b.raw)};
}

Fixed band(Fixed a, Fixed b) {
    return {a.raw & b.raw};
}

Fixed bor(Fixed a, Fixed b) {
    return {a.raw | b.raw};
}

Fixed bxor(Fixed a, Fixed b) {
    return {a.raw ^ b.raw};
}

Fixed bnot(Fixed a) {
    return {~a.raw};
}

constexpr Builtin maths[] = {
    {.name = "flr", .signature = "x", .doc = "Round down.", .call = from_lua<flr>},
    {.name = "ceil", .signature = "x", .doc = "Round up.", .call = from_lua<ceil>},
    {.name = "abs",
     .signature = "x",
     .doc = "The size of a number, without its sign.",
     .call = from_lua<abs>},
    {.name = "sgn", .signature = "x", .doc = "-1 below zero, otherwise 1.", .call = from_lua<sgn>},
    {.name = "min", .signature = "a, [b]", .doc = "The smaller of two numbers.", .call = from_lua<min>},
    {.name = "max", .signature = "a, [b]", .doc = "The larger of two numbers.", .call = from_lua<max>},
    {.name = "mid",
     .signature = "a, b, [c]",
     .doc = "The middle one of three numbers.",
     .call = from_lua<mid>},
    {.name = "sqrt",
     .signature = "x",
     .doc = "The square root; 0 for a negative number.",
     .call = from_lua<sqrt>},
    {.name = "sin",
     .signature = "turns",
     .doc = "The sine, negated since y points down. A full turn is 1.",
     .call = from_lua<sine>},
    {.name = "cos", .signature = "turns", .doc = "The cosine. A full turn is 1.", .call = from_lua<cosine>},
    {.name = "atan2",
     .signature = "dx, dy",
     .doc = "The angle of a direction on the screen, from 0 up to 1.",
     .call = from_lua<angle_of>},
    {.name = "band", .signature = "a, b", .doc = "a & b.", .call = from_lua<band>},
    {.name = "bor", .signature = "a, b", .doc = "a | b.", .call = from_lua<bor>},
    {.name = "bxor", .signature = "a, b", .doc = "a ^^ b.", .call = from_lua<bxor>},
    {.name = "bnot", .signature = "a", .doc = "~a.", .call = from_lua<bnot>},
    {.name = "shl", .signature = "a, n", .doc = "a << n.", .call = from_lua<on_bits<fix_shl>>},
    {.name = "shr",
     .signature = "a, n",
     .doc = "a >> n, which keeps the sign.",
     .call = from_lua<on_bits<fix_shr>>},
    {.name = "lshr",
     .signature = "a, n",
     .doc = "a >>> n, which fills with zeros.",
     .call = from_lua<on_bits<fix_lshr>>},
    {.name = "rotl", .signature = "a, n", .doc = "a <<> n.", .call = from_lua<on_bits<fix_rotl>>},
    {.name = "rotr", .signature = "a, n", .doc = "a >>< n.", .call = from_lua<on_bits<fix_rotr>>},
};

constexpr Builtin random[] = {
    {.name = "rnd",
     .signature = "[limit]",
     .doc = "A random number from 0 up to the limit, by default 1; or a random element of a list.",
     .call = from_lua<rnd>},
    {.name = "srand", .signature = "seed", .doc = "Make rnd repeat a sequence.", .call = from_lua<srand>},
};

constexpr std::string_view maths_notes = R"(
Angles are in turns, anticlockwise on the screen from the right: 0.25 is up. To move that way, add `cos(a)` to x
and `sin(a)` to y. `flr(rnd(6)) + 1` rolls a die.
)";

}  // namespace

Family maths_family() {
    return {.title = "Maths", .builtins = maths, .needs_console = false, .notes = maths_notes};
}

Family random_family() {
    return {.title = "Maths", .builtins = random};
}

}  // namespace mote
