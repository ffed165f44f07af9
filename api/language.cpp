// The parts of the reference that are about no one call.
#include "api/families.hpp"

namespace mote {
namespace {

constexpr std::string_view loop_notes = R"(
A cart's top-level code runs once. Then the console calls whichever of these functions the cart has defined.

| Function | Called |
|---|---|
| `_init()` | Once, at the start |
| `_update()` | 30 times a second, to move the game on |
| `_update60()` | 60 times a second, in place of `_update` |
| `_draw()` | After each update, to draw. If the game falls behind, every second one is skipped |
)";

constexpr std::string_view dialect_notes = R"(
Code is Lua 5.2, with other numbers, other libraries and some more syntax. There is no `io` or `os`.

Numbers are 16.16 fixed point: from -32768 to just under 32768, in steps of 1/65536. They wrap, so `32767 + 1`
is -32768. They may be written `0x1f.8` or `0b101.1`, but have no exponent.

| Syntax | Meaning |
|---|---|
| `x += 1` | `x = x + 1`. Any arithmetic or bit operator can do this, and so can `..` |
| `a != b` | `a ~= b` |
| `a \ b` | `flr(a / b)` |
| `a & b`, `a \| b`, `a ^^ b`, `~a` | And, or, exclusive or, and not, on all 32 bits |
| `a << n`, `a >> n`, `a >>> n` | Shifts. `>>` keeps the sign |
| `a <<> n`, `a >>< n` | Rotations |
| `@a`, `%a`, `$a` | `peek(a)`, `peek2(a)`, `peek4(a)` |
| `if (a) b = 1` | An `if` that ends with its line. Its condition must start with a bracket. `while` has the same form |
| `?"hi", 0, 0` | `print("hi", 0, 0)`, to the end of the line, even inside an expression |
| `s[2]` | The second character of a string |
| `// text` | A comment |
| `#include file.lua` | On a line of its own: that file's code |
)";

}  // namespace

Family loop_family() {
    return {.title = "The game loop", .notes = loop_notes};
}

Family dialect_family() {
    return {.title = "The dialect", .needs_console = false, .notes = dialect_notes};
}

}  // namespace mote
