#include <doctest/doctest.h>

#include "runtime/machine/machine.hpp"

using namespace mote;

TEST_CASE("peek and poke follow a moved sheet and screen") {
    Memory memory = Machine().memory;
    memory.poke(at::sheet_page, 0x80);
    memory.poke(at::target_page, 0x00);
    memory.poke(0x0005, 11);
    memory.poke(0x6005, 22);
    CHECK(memory[0x8005] == 11);
    CHECK(memory[0x0005] == 22);
    CHECK(memory[0x6005] == 0);
}

TEST_CASE("a page that is not allowed, or lies under the map, acts as the default") {
    Memory memory = Machine().memory;
    for (const int page : {0x20, 0x40, 0x81}) {
        memory.poke(at::sheet_page, page);
        CHECK(memory.sheet_start() == at::sheet);
    }
    memory.poke(at::map_page, 0xc0);
    memory.poke(at::sheet_page, 0xa0);
    memory.poke(at::target_page, 0xe0);
    CHECK(memory.sheet_start() == 0xa000);
    CHECK(memory.target_start() == at::screen);
}

TEST_CASE("a copy may overlap itself and cross the edge of a moved block") {
    Memory memory = Machine().memory;
    memory.poke(at::sheet_page, 0x80);
    memory.poke_wide(0x1ffe, 4, 0x04030201);
    memory.copy(0x1fff, 0x1ffe, 4);
    CHECK(memory.get16(0x9ffe) == 0x0101);
    CHECK(memory.get32(0x2000) == 0x00040302);
}

TEST_CASE("fill and a wide poke go on past the end of memory, where copy stops") {
    Memory memory = Machine().memory;
    CHECK(memory.copy(-2, at::draw_palette, 10) == 2);
    CHECK(memory[0] == 0);
    CHECK(memory.fill(-2, 7, 5) == 5);
    CHECK(memory.get32(0) == 0x00070707);
    memory.poke_wide(0xffff, 2, 0x0908);
    CHECK(memory[0] == 9);
}

TEST_CASE("resetting the registers keeps the cursor") {
    Memory memory = Machine().memory;
    memory.fill(at::draw_palette, 3, 0x100);
    memory.reset_registers();
    CHECK(memory[at::cursor] == 3);
    CHECK(memory[at::gpio] == 3);
    CHECK(memory[at::pen] == 6);
    CHECK(memory[at::camera] == 0);
}
