#include <doctest/doctest.h>

#include "tests/support/workspace.hpp"

using namespace mote;

TEST_CASE("the host that CONTRIBUTING.md shows plays a cart and keeps its saves") {
    CHECK(contains(read_file(MOTE_SOURCE_DIR "/CONTRIBUTING.md"),
                   read_file(MOTE_SOURCE_DIR "/examples/host/main.cpp")));

    const Workspace here;
    here.write(
        "game.p8",
        p8_text("cartdata'x' function _update60() dset(0, dget(0) + btn()) printh(dget(0)) cls(1) end"));
    const std::string play = "printf -- '-\\nright\\n' | " + for_shell(MOTE_HOST_EXAMPLE) + " game.p8 saves";
    CHECK(here.shell(play).output.starts_with("0\n2\n####"));
    CHECK(here.shell(play).output.starts_with("2\n4\n####"));
}
