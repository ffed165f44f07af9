#include "runtime/machine/map.hpp"

#include <doctest/doctest.h>

using namespace mote;

namespace {

MapLayout layout_of(int page, int width) {
    Machine m;
    m.memory[at::map_page] = page;
    m.memory[at::map_width] = width;
    return MapLayout(m);
}

}  // namespace

TEST_CASE("the usual map's lower half lies in the sheet") {
    Machine m;
    set_map_cell(m, {1, 31}, 7);
    set_map_cell(m, {1, 32}, 256 + 42);
    CHECK(m.memory[0x2f81] == 7);
    CHECK(m.memory[0x1001] == 42);
    CHECK(map_cell(m, {1, 32}) == 42);
}

TEST_CASE("a cell past the map's edge is not one of the next row") {
    Machine m;
    set_map_cell(m, {0, 1}, 5);
    set_map_cell(m, {128, 0}, 9);
    CHECK(map_cell(m, {0, 1}) == 5);
    CHECK(map_cell(m, {128, 0}) == 0);
    m.memory[at::features] = 0x10;
    m.memory[0x5f5a] = 33;
    CHECK(map_cell(m, {0, 64}) == 33);
}

TEST_CASE("a map is as high as the room from its page allows") {
    CHECK(layout_of(0x20, 0).height() == 32);
    CHECK(layout_of(0x80, 0).height() == 128);
    CHECK(layout_of(0x80, 0).address({200, 100}) == 0x8000 + 100 * 256 + 200);
    CHECK(layout_of(0xff, 100).height() == 2);
    CHECK(layout_of(0x10, 128).height() == 64);
    CHECK(layout_of(0x30, 128).address({0, 32}) == 0x2000);
    CHECK(layout_of(0x60, 128).address({0, 0}) == 0x2000);
}

TEST_CASE("no page or width puts a cell outside the memory meant for maps") {
    for (int page = 0; page < 256; ++page) {
        for (const int width : {0, 1, 3, 100, 255}) {
            const MapLayout layout = layout_of(page, width);
            const Point last{layout.width() - 1, layout.height() - 1};
            const int address = layout.address(last);
            REQUIRE(layout.contains(last));
            REQUIRE_FALSE(layout.contains({0, last.y + 1}));
            REQUIRE(
                ((address >= 0x1000 && address < 0x3000) || (address >= 0x8000 && address < memory_size)));
        }
    }
}
