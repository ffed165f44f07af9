#include "api/families.hpp"

namespace mote {
namespace {

constexpr int cycles_per_extra_value = 2;

[[gnu::noinline]] Results peek_many(Call call, Machine& m, int address, int size, int count) {
    call.charge(cycles_per_extra_value * std::max(count - 1, 0));
    return call.many_results(count, [&](int i) { return m.memory.peek_number(address + size * i, size); });
}

template <int size>
Results peek(Call& call, Machine& m, int address, Given<int> count) {
    return count ? peek_many(call, m, address, size, *count)
                 : call.results(m.memory.peek_number(address, size));
}

template <int size>
void poke(Call& call, Machine& m, int address) {
    if (size == 1 && call.count() == 2) return m.memory.poke(address, call[1].integer());
    const int count = std::max(call.count() - 1, 1);
    call.charge(cycles_per_extra_value * (count - 1));
    for (int i = 0; i < count; ++i) {
        const Fixed value = call[i + 1].number();
        if constexpr (size == 1) {
            m.memory.poke(address + i, value.floor());
        } else {
            m.memory.poke_wide(address + size * i, size, size == 4 ? value.raw : value.floor());
        }
    }
}

void memcpy(Call& call, Machine& m, int to, int from, int length) {
    call.charge(2 + m.memory.copy(to, from, length));
}

void memset(Call& call, Machine& m, int to, int value, int length) {
    call.charge(2 + m.memory.fill(to, value, length));
}

constexpr Builtin memory_calls[] = {
    {.name = "peek",
     .signature = "address, [count]",
     .doc = "Read bytes. @address reads one.",
     .call = from_lua<peek<1>>},
    {.name = "peek2",
     .signature = "address, [count]",
     .doc = "Read signed 16-bit numbers. %address reads one.",
     .call = from_lua<peek<2>>},
    {.name = "peek4",
     .signature = "address, [count]",
     .doc = "Read 32-bit numbers with their fractions. $address reads one.",
     .call = from_lua<peek<4>>},
    {.name = "poke", .signature = "address, ...", .doc = "Write bytes.", .call = from_lua<poke<1>>},
    {.name = "poke2", .signature = "address, ...", .doc = "Write 16-bit numbers.", .call = from_lua<poke<2>>},
    {.name = "poke4",
     .signature = "address, ...",
     .doc = "Write 32-bit numbers with their fractions.",
     .call = from_lua<poke<4>>},
    {.name = "memcpy",
     .signature = "to, from, length",
     .doc = "Copy bytes. The two ranges may overlap.",
     .call = from_lua<memcpy>},
    {.name = "memset",
     .signature = "to, value, length",
     .doc = "Fill bytes with a value.",
     .call = from_lua<memset>},
};

constexpr std::string_view memory_notes = R"(
There are 64 KiB, little-endian. Lua's variables and named assets are not in them.

| From | Holds |
|---|---|
| 0x0000 | The sprite sheet, two pixels to a byte, with the left one in the low bits |
| 0x1000 | The sheet's lower half, which is also the map's |
| 0x2000 | The map, a byte for each cell |
| 0x3000 | Sprite flags |
| 0x3100 | Music, 4 bytes for each pattern |
| 0x3200 | Sounds, 68 bytes each |
| 0x4300 | Free |
| 0x5600 | A custom font, or free |
| 0x5e00 | The numbers of `cartdata` |
| 0x5f00 | Registers: palettes, clip, pen, camera and others |
| 0x6000 | The screen, laid out like the sheet |
| 0x8000 | Free |
)";

}  // namespace

Family memory_family() {
    return {.title = "Memory", .builtins = memory_calls, .notes = memory_notes};
}

}  // namespace mote
