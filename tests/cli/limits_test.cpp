// Carts that are far past a limit. Each must be dealt with inside a cap on the process's memory and CPU time.
#include <doctest/doctest.h>

#include "runtime/platform/files.hpp"
#include "tests/support/workspace.hpp"

using namespace mote;

namespace {

#ifdef MOTE_RUNS_UNCAPPED
const std::string caps;
#else
const std::string caps = is_under_wine() ? "" : "ulimit -v 400000; ulimit -t 20; ";
#endif

std::string repeated(std::string_view text, int count) {
    std::string all;
    for (int i = 0; i < count; ++i) all += text;
    return all;
}

std::string with_code(const std::string& code) {
    return "mote cart 1\n== code ==\n" + code + "\n";
}

Workspace::Result run_capped(const std::string& cart, const std::string& options = "") {
    const Workspace here;
    here.write("game.cart", cart);
    here.write("lib.lua", "x = 1\n");
    return here.shell(caps + "exec \"$MOTE\" game.cart --headless " + options + " >/dev/null");
}

void check_refused(const std::string& cart, int exit, std::string_view cause) {
    const Workspace::Result run = run_capped(cart);
    CAPTURE(cause);
    CAPTURE(run.errors);
    CHECK(run.exit == exit);
    CHECK(contains(run.errors, "game.cart"));
    CHECK(contains(run.errors, cause));
}

}  // namespace

TEST_CASE("a file past a limit is told which") {
    check_refused(with_code(std::string(17 << 20, ' ')), 2, "16777216");
    check_refused(with_code(repeated("\n", 2'000'000)), 2, "lines in the file");
    check_refused(with_code(repeated("x = 1234567890\n", 200'000)), 1, "characters of code");
    check_refused(with_code(repeated("#include lib.lua\n", 10'000)), 1, "includes");
    check_refused("mote cart 1\n== sprite s ==\n" + std::string(100'000, '1'), 1, "side of the sprite");
    check_refused("mote cart 1\n== map m ==\n" + repeated(std::string(4000, '.') + "\n", 4000), 1, "cells");
    check_refused(p8_text(repeated("x=1 ", 10'000)), 1, "tokens");

    // All that there is of a PNG of 30,000 by 30,000 pixels.
    using namespace std::string_literals;
    check_refused("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x75\x30\0\0\x75\x30\x08\x06\0\0\0crc \0\0\0\0IDATcrc "s,
                  2, "picture");
}

#ifdef MOTE_IMPORTS_SOUND
TEST_CASE("a WAV file that claims 4 GiB gives the sound that it has") {
    const Workspace here;
    here.write("game.cart", with_code(""));
    std::string wav = read_file(MOTE_SOURCE_DIR "/tests/frozen/version1.goldens/sound.wav");
    here.write("whole.wav", wav);
    here.write("piped.wav", wav.replace(wav.find("data") + 4, 4, 4, '\xff'));
    REQUIRE(here.mote("import game.cart whole.wav --name bell").exit == 0);
    const auto expected = here.read("game.cart");

    here.write("game.cart", with_code(""));
    CHECK(here.shell(caps + "exec \"$MOTE\" import game.cart piped.wav --name bell").exit == 0);
    CHECK(here.read("game.cart") == expected);
}
#endif

TEST_CASE("code that nests or recurses without end is stopped") {
    for (const char* opener : {"(", "not ", "function() return ", "2 ^ "})
        check_refused(with_code("x = " + repeated(opener, 50'000)), 1, "limit is 200");
    for (const char* opener : {"{", "'a' .. "})
        check_refused(with_code("x = " + repeated(opener, 50'000)), 1, "too complex");
    check_refused(with_code(repeated("do ", 50'000)), 1, "limit is 200");
    check_refused(with_code("function f() return 1 + f() end f()"), 1, "out of memory");
    check_refused(with_code("function f() assert(coresume(cocreate(f))) end f()"), 1, "stack overflow");
    check_refused(with_code("function f() ('a'):gsub('a', f) end f()"), 1, "stack overflow");
}

TEST_CASE("a cart that allocates without end runs out of its own memory") {
    for (const char* code :
         {"t = {} while true do t = {t} end", "s = 'x' while true do s ..= s end",
          "s = ('x'):rep(30000):rep(30000)", "while true do pcall(function() t = {t} end) end",
          "t = {} for i = 1, 30000 do t[i] = cocreate(flip) end", "s = ('x'):rep(30000) s:gsub('x', s)",
          "t = {} s = ('x'):rep(30000) for i = 1, 30000 do t[i] = s end table.concat(t)"}) {
        CAPTURE(code);
        check_refused(with_code(code), 1, "out of memory");
    }
}

TEST_CASE("endless work and endless output are stopped") {
    check_refused(with_code("function _update() while true do end end"), 3, "stuck");
    check_refused(with_code("s = ('a'):rep(200) s:find(('.-'):rep(20) .. 'b')"), 1, "ran too long");
    check_refused(with_code("s = ('a'):rep(30000) while true do printh(s) end"), 1, "the limit is 256 MiB");
}

TEST_CASE("a loop of the largest calls still gives up each frame") {
    for (const char* call : {"circfill(64, 64, 32767)",
                             "circ(64, 64, 32767)",
                             "oval(-32768, -32768, 32767, 32767)",
                             "rrect(-9999, -9999, 32767, 32767, 9999)",
                             "line(-32768, -32768, 32767, 32766)",
                             "tline(-32768, 0, 32767, 99, 0, 0)",
                             "sspr(0, 0, 128, 128, -16000, -16000, 32767, 32767)",
                             "map(-9999, -9999, -32768, -32768, 32767, 32767)",
                             "spr(0, 0, 0, 4000, 4000)",
                             "memcpy(0, 1, 32767)",
                             "print(s)",
                             "print('\\^d9' .. s)",
                             "print(('\\*z\\^c1'):rep(999))",
                             "split(s, '')",
                             "(''):rep(32767)",
                             "stat(0)",
                             "pcall(spr, 'x')",
                             "cartdata('a')",
                             "ls()",
                             "reload()",
                             "cstore()",
                             "run()"}) {
        CAPTURE(call);
        const std::string code = std::string("s = ('a'):rep(30000) while true do x = ") + call + " end";
        CHECK(run_capped(with_code(code), "--frames 20").exit == 0);
    }
}
