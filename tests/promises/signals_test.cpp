#include <doctest/doctest.h>

#include <csignal>

#include "tests/support/workspace.hpp"

using namespace mote;

// Nobody reads the picture until the signals have been sent, and it is more than a pipe holds. So the later
// ones find Mote still writing.
TEST_CASE("further signals do not cut short the recording, the GIF, the picture or the save") {
    const Workspace here;
    here.write("game.p8", p8_text("cartdata'x' dset(0, 7) for i = 0x6000, 0x7fff do poke(i, rnd(256)) end "
                                  "printh'ready' ::again:: goto again"));
    std::signal(SIGHUP, SIG_DFL);  // The tests may have been started with it ignored.
    const Workspace::Result run = here.shell(
        "mkfifo out slow.png; \"$MOTE\" game.p8 --headless --frames 2000000000 --save-dir saves --scale 32 "
        "--record play.input --gif play.gif --screenshot slow.png >out & "
        "exec 3<out 4<slow.png; read line <&3; kill -TERM $!; dd bs=1 count=1 <&4 >last.png; "
        "kill -TERM $!; kill -HUP $!; cat <&4 >>last.png; wait $!");
    CHECK(run.exit == 143);
    CHECK(here.read("last.png").value_or("").size() > 128 * 1024);
    CHECK(here.read("last.png").value_or("").ends_with("IEND\xae\x42\x60\x82"));
    CHECK(contains(here.read("play.input").value_or(""), "frames "));
    CHECK(here.read("play.gif").value_or("").ends_with(';'));
    CHECK(here.read("saves/cdata/x.p8d.txt").value_or("").starts_with("00070000"));
}
