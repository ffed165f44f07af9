#include <doctest/doctest.h>

#include <algorithm>
#include <csignal>

#include "tests/support/workspace.hpp"

using namespace mote;
using namespace std::string_literals;

namespace {

struct Saving : Workspace {
    static constexpr const char* save = "saves/cdata/x.p8d.txt";
    const std::string play = "\"$MOTE\" game.p8 --headless --frames 2000000000 --save-dir saves";

    Result run(const std::string& code) const {
        write("game.p8", p8_text(code));
        return shell(play);
    }

    // No file can grow past `blocks` of 512 bytes. The output has both streams and the exit code.
    std::string with_room_for(int blocks, const std::string& command) const {
        return shell("(ulimit -f " + std::to_string(blocks) + "; " + command + "; echo exit $?) 2>&1 | cat")
            .output;
    }

    std::string listing() const { return shell("find saves -type f -exec cksum {} + | sort").output; }
};

}  // namespace

TEST_CASE_FIXTURE(Saving, "no command writes into a file that is there, and none leaves it half written") {
    write("game.p8",
          p8_text("cartdata'x' dset(0, dget(0) + 1) cstore() printh('a', 'log', true) extcmd'label'\n"
                  "function _update() assert(not btn(0)) end"));
    write("game.cart", "mote cart 1\n");
    write("game.test.lua",
          "cart 'game.p8' test('t', function() step() expect_screen'a' record'play.input' end)");
    shell("\"$MOTE\" export game.p8 art.png --sheet");
    const std::string run = "game.p8 --headless --frames 2 ";
    const std::pair<std::string, std::string> writers[] = {
        {run + "--screenshot out", "out"},
        {run + "--gif out", "out"},
        {run + "--wav out", "out"},
        {run + "--dump-frames out", "out"},
        {run + "--record out", "out"},
        {run + "--report out", "out"},
        {run + "--profile out", "out"},
        {run + "--save-dir saves", save},
        {run + "--save-dir saves", "saves/carts/game/log.p8l"},
        {run + "--save-dir saves", "saves/carts/game/label.png"},
        {"convert game.p8 out.cart", "out.cart"},
        {"export game.p8 out.png --map", "out.png"},
        {"export game.p8 out.wav --sfx 0", "out.wav"},
        {"import game.cart art.png", "game.cart"},
        {"monkey game.p8 --out out", "out"},
        {"test --update", "game.goldens/a.png"},
        {"test", "play.input"},
        {"test --junit out", "out"},
        {"test --coverage out", "out"},
        {"test --html .", "index.html"},
    };
    for (const auto& writer : writers) {
        const auto& [arguments, file] = writer;
        const std::string old = file == "game.cart" ? "mote cart 1\n" : "the old text";
        CAPTURE(writer.first);
        write(file, old);
        CHECK(contains(with_room_for(0, "\"$MOTE\" " + arguments), ": cannot write: "));
        CHECK(read(file) == old);

        // A second name for the same bytes would see a write in place.
        shell("ln -f " + file + " twin && \"$MOTE\" " + arguments);
        CHECK((read(file) != old));
        CHECK(read("twin") == old);
    }
    CHECK(shell("find . -name '*.tmp'").output == "");
}

TEST_CASE_FIXTURE(Saving, "a kill at any moment leaves the old save or the new one") {
    write("game.p8", p8_text(R"(
        assert(cartdata'x' == (stat(6) != 'first'))
        for i = 0, 63 do assert(dget(i) == dget(0)) end
        assert(@0 == @0x42ff or stat(6) == 'first')
        printh'whole'
        repeat
          for i = 0, 63 do dset(i, dget(i) + 1) end
          poke(0, dget(0)) poke(0x42ff, dget(0)) cstore() flip()
        until stat(6) != '')"));
    REQUIRE(shell("mkfifo pipe; " + play + " --param first").exit == 0);
    const std::string first = read(save).value();
    const Result kills = shell("for delay in 00 01 02 03 05 08 13 21 34 55 89; do " + play +
                               " >pipe 2>&1 & read line <pipe; sleep 0.0$delay; kill -KILL $!; wait; "
                               "echo \"$line\"; done | uniq; " +
                               play + " --param last 2>&1");
    CHECK(kills.output == "whole\nwhole\n");
    CHECK(read(save) != first);
}

TEST_CASE_FIXTURE(Saving, "a full disk is reported once, the old saves stay, and the game goes on") {
    run("cartdata'x' for i = 1, 99 do dset(0, dget(0) + 1) poke(0, @0 + 1) cstore() flip() end printh'done'");
    const std::string before = listing();
    const std::string output = with_room_for(1, play);
    CHECK(contains(output, "saves/cdata/x.p8d.txt: cannot write: "));
    CHECK(contains(output, ".cstore: cannot write: "));
    CHECK(output.ends_with("done\nexit 0\n"));
    CHECK(std::ranges::count(output, '\n') == 4);
    CHECK(listing() == before);
}

TEST_CASE_FIXTURE(Saving, "output that a full disk cuts short is reported") {
    write("game.p8", p8_text("printh'lost'"));
    CHECK(with_room_for(0, play + " >out") == "mote: cannot write all of standard output\nexit 2\n");
}

TEST_CASE_FIXTURE(Saving, "a damaged save is set aside, and is not replaced until it has been") {
    const std::string damaged(3000, '?');
    write(save, damaged);
    write("game.p8", p8_text("printh(cartdata'x') dset(0, 1)"));
    CHECK(contains(with_room_for(2, play), "cannot write"));  // Room for a save, but not for the copy.
    CHECK((read(save) == damaged));

    const Result again = shell(play);
    CHECK(again.output == "false\n");
    CHECK(again.errors.starts_with("the save cdata/x.p8d.txt is damaged; it is kept as "));
    CHECK((shell("cat saves/cdata/*.damaged-*").output == damaged));
    CHECK(shell(play).output == "true\n");

    run("printh(@0) poke(0, 9) cstore()");
    CHECK(shell("printf cut >$(ls saves/cstore/*.cstore); " + play).output == "0\n");
    CHECK(shell("cat saves/cstore/*.damaged-*; " + play).output == "cut9\n");
}

TEST_CASE_FIXTURE(Saving, "a save that cannot be read stops the cart, and is left alone") {
    write(save + "/inside"s, "kept");
    const Result result = run("cartdata'x' dset(0, 1)");
    CHECK(result.exit == 1);
    CHECK(contains(result.errors, "saves/cdata/x.p8d.txt: cannot read: "));
    CHECK(read(save + "/inside"s) == "kept");
}

TEST_CASE_FIXTURE(Saving, "saves are written however the cart ends") {
    for (const char* ending :
         {"", "stop()", "extcmd'shutdown'", "assert(false)", "function _draw() ::a:: goto a end"}) {
        CAPTURE(ending);
        shell("rm -rf saves");
        run("cartdata'x' dset(0, 7) "s + ending);
        CHECK(read(save).value_or("").starts_with("00070000"));
    }
}

TEST_CASE_FIXTURE(Saving, "saves are written on a signal, even while the cart waits for its input") {
    write("game.p8",
          p8_text("cartdata'x' dset(0, 7) printh'ready' while true do flip() serial(0x804, 0, 1) end"));
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        CAPTURE(signal);
        shell("rm -f in out; mkfifo in out");  // The last round's reader may still have the old ones open.
        std::signal(signal, SIG_DFL);          // The tests may have been started with it ignored.
        // The input stays open until Mote has closed its output, or has clearly not heard.
        shell("rm -rf saves; { read line; sleep 0.1; kill -" + std::to_string(signal) +
              " $$; timeout 20 cat || kill -KILL $$; } 3>in <out & exec " + play + " <in >out");
        CHECK(read(save).value_or("").starts_with("00070000"));
    }
}

TEST_CASE_FIXTURE(Saving, "saves are written when the reader of the cart's output has gone") {
    write("game.p8", p8_text("cartdata'x' dset(0, 7) while true do printh'more' flip() end"));
    shell(play + " | true");
    CHECK(read(save).value_or("").starts_with("00070000"));
}

TEST_CASE_FIXTURE(Saving, "saves go to PICO-8 and come back") {
    std::string theirs = "002a0000fffe8000" + std::string(48, '0') + "\n";
    for (int line = 1; line < 8; ++line) theirs += std::string(56, '0') + "0000abcd\n";
    run("cartdata'x' dset(0, 42) dset(1, -1.5) for i = 15, 63, 8 do dset(i, 0x.abcd) end");
    CHECK(read(save) == theirs);

    for (const std::string& text : {theirs, upper_case(theirs), theirs.substr(0, theirs.size() - 1),
                                    to_encoding(replace_all(theirs, "\n", "\r\n"), Encoding::utf16_little)}) {
        write(save, text);
        CHECK(run("cartdata'x' printh(dget(0) .. dget(1) .. tostr(dget(63), 1))").output ==
              "42-1.50x0000.abcd\n");
        CHECK(read(save) == text);
    }
}
