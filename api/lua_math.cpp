// Lua's math library on 16.16 numbers: radians, and errors for what is not a number. Results are rounded to
// the nearest, and saturate. They are summed from series, since libm differs from host to host.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "api/families.hpp"

namespace mote {

template <>
struct Parameter<double> {
    static constexpr int width = 1;
    static double read(Call& call, int index) {
        if (!call[index].to_number()) call.expect(index, Type::number);
        return call[index].number().raw / 65536.0;
    }
};

namespace {

using std::numbers::ln2;
using std::numbers::pi;

constexpr int series_cycles = 16;
constexpr double beyond = 1e6;  // Further than any number goes.

constexpr Fixed nearest(double x) {
    const double raw = std::clamp<double>(x * 65536, INT32_MIN, INT32_MAX);
    return {static_cast<int32_t>(raw < 0 ? raw - 0.5 : raw + 0.5)};
}

double sin(double x) {
    x -= 2 * pi * std::floor(x / (2 * pi) + 0.5);
    double sum = 1;
    for (int n = 28; n > 0; n -= 2) sum = 1 - sum * x * x / (n * (n + 1));
    return x * sum;
}

double cos(double x) {
    return sin(x + pi / 2);
}

double tan(double x) {
    return sin(x) / cos(x);
}

double atan(double x) {
    for (int halving = 0; halving < 3; ++halving) x /= 1 + std::sqrt(1 + x * x);
    double sum = 0;
    for (int n = 21; n > 0; n -= 2) sum = 1.0 / n - sum * x * x;
    return 8 * x * sum;
}

double angle(double y, double x) {
    if (x == 0) return y == 0 ? 0 : y > 0 ? pi / 2 : -pi / 2;
    return atan(y / x) + (x > 0 ? 0 : y >= 0 ? pi : -pi);
}

double asin(double x) {
    return std::abs(x) > 1 ? 0 : angle(x, std::sqrt(1 - x * x));
}

double acos(double x) {
    return std::abs(x) > 1 ? 0 : pi / 2 - asin(x);
}

double exp(double x) {
    const int doublings = static_cast<int>(std::clamp(x / ln2, -40.0, 40.0));
    x = std::clamp(x - doublings * ln2, -1.0, 1.0);
    double sum = 1;
    for (int n = 18; n > 0; --n) sum = 1 + sum * x / n;
    return std::ldexp(sum, doublings);
}

double natural_log(double x) {
    if (x <= 0) return -beyond;
    int doublings = 0;
    const double rest = std::frexp(x, &doublings);
    const double z = (rest - 1) / (rest + 1);
    double sum = 0;
    for (int n = 35; n > 0; n -= 2) sum = 1.0 / n + sum * z * z;
    return 2 * z * sum + doublings * ln2;
}

double sinh(double x) {
    return (exp(x) - exp(-x)) / 2;
}

double cosh(double x) {
    return (exp(x) + exp(-x)) / 2;
}

double tanh(double x) {
    return sinh(x) / cosh(x);
}

template <double (*function)(double)>
Fixed by_series(Call& call, double x) {
    call.charge(series_cycles);
    return nearest(function(x));
}

Fixed atan2(Call& call, double y, std::optional<double> x) {
    call.charge(series_cycles);
    return nearest(angle(y, x.value_or(1)));
}

Fixed log(Call& call, double x, std::optional<double> base) {
    call.charge(series_cycles);
    return nearest(natural_log(x) / (base && *base != 1 ? natural_log(*base) : 1));
}

Fixed pow(Call& call, double x, double y) {
    call.charge(2 * series_cycles);
    if (x == 0) return nearest(y == 0 ? 1 : y > 0 ? 0 : beyond);
    if (x < 0 && y != std::floor(y)) return {};
    const bool is_negative = x < 0 && static_cast<int>(y) % 2 != 0;
    return nearest((is_negative ? -1 : 1) * exp(y * natural_log(std::abs(x))));
}

Fixed floor(double x) {
    return nearest(std::floor(x));
}

Fixed ceil(double x) {
    return nearest(std::ceil(x));
}

Fixed abs(double x) {
    return nearest(std::abs(x));
}

Fixed sqrt(Call& call, double x) {
    call.charge(28);
    return nearest(std::sqrt(std::max(x, 0.0)));
}

Fixed deg(double x) {
    return nearest(x * 180 / pi);
}

Fixed rad(double x) {
    return nearest(x * pi / 180);
}

Fixed fmod(double a, double b) {
    return b == 0 ? Fixed{} : nearest(std::fmod(a, b));
}

std::pair<Fixed, Fixed> modf(double x) {
    return {nearest(std::trunc(x)), nearest(x - std::trunc(x))};
}

std::pair<Fixed, int> frexp(double x) {
    int exponent = 0;
    const double rest = std::frexp(x, &exponent);
    return {nearest(rest), exponent};
}

Fixed ldexp(double x, double exponent) {
    return nearest(std::ldexp(x, static_cast<int>(std::clamp(exponent, -64.0, 64.0))));
}

template <int sign>
Fixed extreme(Call& call, double best) {
    for (int i = 1; i < call.count(); ++i)
        best = sign * std::max(sign * best, sign * Parameter<double>::read(call, i));
    call.charge(call.count() / 4);
    return nearest(best);
}

constexpr Builtin library[] = {
    {.name = "math.pi", .doc = "Half a turn, in radians.", .number = nearest(pi)},
    {.name = "math.huge", .doc = "The largest number, just under 32768.", .number = Fixed{INT32_MAX}},
    {.name = "math.floor", .signature = "x", .doc = "Round down.", .call = from_lua<floor>},
    {.name = "math.ceil", .signature = "x", .doc = "Round up.", .call = from_lua<ceil>},
    {.name = "math.abs", .signature = "x", .doc = "A number without its sign.", .call = from_lua<abs>},
    {.name = "math.min",
     .signature = "x, ...",
     .doc = "The smallest of its arguments.",
     .call = from_lua<extreme<-1>>},
    {.name = "math.max",
     .signature = "x, ...",
     .doc = "The largest of its arguments.",
     .call = from_lua<extreme<1>>},
    {.name = "math.fmod",
     .signature = "a, b",
     .doc = "The remainder, with the sign of a.",
     .call = from_lua<fmod>},
    {.name = "math.modf",
     .signature = "x",
     .doc = "The whole part and the fraction.",
     .call = from_lua<modf>},
    {.name = "math.sqrt", .signature = "x", .doc = "The square root.", .call = from_lua<sqrt>},
    {.name = "math.pow", .signature = "x, y", .doc = "x to the power of y.", .call = from_lua<pow>},
    {.name = "math.exp", .signature = "x", .doc = "e to the power of x.", .call = from_lua<by_series<exp>>},
    {.name = "math.log",
     .signature = "x, [base]",
     .doc = "The logarithm, by default to base e.",
     .call = from_lua<log>},
    {.name = "math.frexp",
     .signature = "x",
     .doc = "m and e such that x is m * 2^e.",
     .call = from_lua<frexp>},
    {.name = "math.ldexp", .signature = "m, e", .doc = "m * 2^e.", .call = from_lua<ldexp>},
    {.name = "math.deg", .signature = "radians", .doc = "An angle in degrees.", .call = from_lua<deg>},
    {.name = "math.rad", .signature = "degrees", .doc = "An angle in radians.", .call = from_lua<rad>},
    {.name = "math.sin",
     .signature = "radians",
     .doc = "The sine. Unlike sin, it is not negated.",
     .call = from_lua<by_series<sin>>},
    {.name = "math.cos", .signature = "radians", .doc = "The cosine.", .call = from_lua<by_series<cos>>},
    {.name = "math.tan", .signature = "radians", .doc = "The tangent.", .call = from_lua<by_series<tan>>},
    {.name = "math.asin",
     .signature = "x",
     .doc = "The angle with this sine.",
     .call = from_lua<by_series<asin>>},
    {.name = "math.acos",
     .signature = "x",
     .doc = "The angle with this cosine.",
     .call = from_lua<by_series<acos>>},
    {.name = "math.atan",
     .signature = "y, [x]",
     .doc = "The angle with the tangent y / x.",
     .call = from_lua<atan2>},
    {.name = "math.atan2",
     .signature = "y, x",
     .doc = "The angle of a direction, from -pi to pi.",
     .call = from_lua<atan2>},
    {.name = "math.sinh", .signature = "x", .doc = "The hyperbolic sine.", .call = from_lua<by_series<sinh>>},
    {.name = "math.cosh",
     .signature = "x",
     .doc = "The hyperbolic cosine.",
     .call = from_lua<by_series<cosh>>},
    {.name = "math.tanh",
     .signature = "x",
     .doc = "The hyperbolic tangent.",
     .call = from_lua<by_series<tanh>>},
};

constexpr Builtin random[] = {
    {.name = "math.random",
     .signature = "[least], [most]",
     .doc = "A fraction from 0 up to 1; or a whole number from 1, or from least, to most. It draws on rnd.",
     .lua = R"(
        local rnd, floor, assert = rnd, math.floor, assert
        return function(least, most)
          if (not least) return rnd()
          if (not most) least, most = 1, least
          least, most = floor(least), floor(most)
          assert(least <= most, "bad argument to 'random': the interval is empty")
          return least + rnd(most - least + 1) \ 1
        end)"},
    {.name = "math.randomseed", .signature = "seed", .doc = "The same as srand.", .lua = "return srand"},
};

}  // namespace

Family lua_math_family() {
    return {
        .title = "Lua's math library", .builtins = library, .dialect = Dialect::mote, .needs_console = false};
}

Family lua_random_family() {
    return {.title = "Lua's math library", .builtins = random, .dialect = Dialect::mote};
}

}  // namespace mote
