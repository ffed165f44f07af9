#include <doctest/doctest.h>

#include "tests/support/workspace.hpp"

using namespace mote;

namespace {

// A game of several files, and its test. part.txt and end.txt are not Lua by themselves.
struct SourceFolder : Workspace {
    const std::string run = "game.cart --headless --frames 2 ";

    // Each lacks only the name of its output.
    const std::vector<std::string> writers = {run + "--screenshot ",
                                              run + "--record ",
                                              run + "--gif ",
                                              run + "--wav ",
                                              run + "--dump-frames ",
                                              run + "--report ",
                                              run + "--profile ",
                                              "test --junit ",
                                              "test --coverage ",
                                              "monkey game.cart --frames 500 --out ",
                                              "edit game.cart --headless --frames 1 --screenshot "};

    SourceFolder() {
        write("game.cart",
              "mote cart 1\n== code ==\nprinth'ran' require'lib'\n#include PART.txt\nend\n"
              "function _update() assert(not btn(0)) if (btn(1)) load'next' end\n");
        write("part.txt", "do\n");
        write("lib.lua", "do\n#include end.txt\n");
        write("end.txt", "end\n");
        write("next.p8", p8_text("do\n#include more.txt"));
        write("more.txt", "end\n");
        write("game.test.lua", "cart 'game.cart' test('t', function() step() end)");
    }

    // The command must stop before it runs anything, and leave the file as it was.
    void check_refused(const std::string& arguments, const std::string& file) const {
        const auto before = read(file);
        const Result result = mote(arguments);
        CAPTURE(arguments);
        CAPTURE(result.errors);
        CHECK(result.exit == 2);
        CHECK(result.output == "");
        CHECK((contains(result.errors, "will not write over") ||
               contains(result.errors, "for a cart or code")));
        CHECK((read(file) == before));
    }
};

}  // namespace

TEST_CASE_FIXTURE(SourceFolder, "no output replaces a cart, code or a test, whatever its name") {
    write("other.p8", p8_text("x = 1"));
    write("BROKEN.CART", "not even a header");
    write("windows.bak", to_encoding("mote cart 1\r\n", Encoding::utf16_little));
    write("helpers.txt", "function double(x) return x * 2 end");
    write("blank.p8", p8_text(""));
    REQUIRE(shell("\"$MOTE\" convert other.p8 other.p8.png && \"$MOTE\" convert other.p8 a.rom && "
                  "\"$MOTE\" convert blank.p8 b.rom && mv a.rom packed.bin && mv b.rom plain.bin && "
                  "cp other.p8.png download.png && head -c 900 other.p8.png >cut.p8.png && "
                  "ln -s BROKEN.CART link && ln other.p8 twin")
                .exit == 0);
    for (const std::string& writer : writers) {
        for (const char* file : {"game.cart", "other.p8", "BROKEN.CART", "windows.bak", "helpers.txt",
                                 "lib.lua", "game.test.lua", "other.p8.png", "download.png", "cut.p8.png",
                                 "packed.bin", "plain.bin", "link", "twin", "new.test.lua"})
            check_refused(writer + file, file);
    }
    check_refused("export game.cart other.p8.png --sheet", "other.p8.png");
    check_refused("export game.cart download.png --sheet", "download.png");
    REQUIRE(shell("ln -s other.p8 index.html && ln -s other.p8 a.wav && ln -s other.p8 a.input").exit == 0);
    check_refused("export game.cart a.wav --sfx 0", "other.p8");
    check_refused("export game.cart index.html", "other.p8");
    check_refused("test --html .", "other.p8");

    write("game.test.lua", "cart 'game.cart' test('t', function() record'a.input' end)");
    CHECK(mote("test").exit == 1);
    CHECK(read("other.p8") == p8_text("x = 1"));
}

TEST_CASE_FIXTURE(SourceFolder, "no output replaces a file of the game, or a read-only one") {
    write("locked", "keep");
    REQUIRE(shell("chmod a-w locked").exit == 0);
    for (const std::string& writer : writers) {
        for (const char* file : {"part.txt", "./end.txt", "more.txt", "locked"})
            check_refused(writer + file, file);
    }
}

TEST_CASE_FIXTURE(SourceFolder, "only a recording may replace the input that it continues") {
    write("play.input", "1 x\n");
    check_refused(run + "--input play.input --gif ./play.input", "play.input");
    check_refused(run + "--report play.input <play.input", "play.input");
    check_refused("edit game.cart --headless --input play.input --screenshot play.input", "play.input");
    CHECK(mote(run + "--input play.input --record ./play.input").exit == 0);
    CHECK(read("play.input").value().starts_with("mote input 1"));
}

TEST_CASE_FIXTURE(SourceFolder, "two outputs cannot share a file") {
    check_refused(run + "--gif out --wav ./out", "out");
    check_refused(run + "--report out --screenshot out", "out");
    check_refused(run + "--profile --gif game.folded", "game.folded");
    check_refused("test --html report --junit report/index.html", "report/index.html");
    CHECK(mote(run + "--gif /dev/null --wav /dev/null").exit == 0);
}

TEST_CASE_FIXTURE(SourceFolder, "the report of a run that cannot start keeps the rule too") {
    write("play.input", "1 x\n");
    check_refused("--headless missing.p8 --report game.cart", "game.cart");
    check_refused("missing.p8 --headless --input play.input --report play.input", "play.input");
    check_refused(run + "--gif lib.lua --report part.txt", "part.txt");
    check_refused(run + "--gif lib.lua --report report.json", "lib.lua");
    CHECK(contains(read("report.json").value(), "bad_usage"));
}

TEST_CASE_FIXTURE(SourceFolder, "a file that turns out to be used is not replaced at the end") {
    write("game.lua", "require(chr(108, 105, 98))");
    CHECK(mote("game.lua --headless --frames 2 --gif end.txt").exit == 2);
    CHECK(read("end.txt") == "end\n");

    write("play.input", "1 x\n");
    write("game.test.lua", "cart 'game.cart' test('t', function() replay'play.input' end)");
    CHECK(mote("test --junit play.input").exit == 2);
    CHECK(read("play.input") == "1 x\n");

    write("game.lua", "cartdata'x' dset(0, 1)");
    write("saves/cdata/other", "");
    CHECK(mote("game.lua --headless --frames 2 --save-dir saves --gif saves/cdata/x.p8d.txt").exit == 2);
    CHECK(read("saves/cdata/x.p8d.txt").value().starts_with("00010000"));
}

TEST_CASE_FIXTURE(SourceFolder, "a command that is run again replaces its own output") {
    for (const std::string& writer : writers) {
        for (const char* file : {"out", "out", "game.p8.png", "game.p8.png"}) {
            const Result result = shell("touch -c -t 200001010000 out game.p8.png; \"$MOTE\" " + writer +
                                        file + "; find . -mtime -1 -name " + file + " | grep -c .");
            CAPTURE(writer);
            CAPTURE(result.errors);
            CHECK(result.exit == 0);
        }
    }
}

TEST_CASE_FIXTURE(SourceFolder, "pipes work, and /dev/stdout keeps what the shell had put in its file") {
    write("quiet.lua", "function _draw() end");
    const std::string quiet = "\"$MOTE\" quiet.lua --headless --frames 2 ";
    CHECK(trim(shell(quiet + "--dump-frames /dev/stdout | wc -c").output) == "32768\n");
    CHECK(trim(shell("mkfifo pipe.p8; wc -c <pipe.p8 & " + quiet + "--dump-frames pipe.p8; wait").output) ==
          "32768\n");

    write("log", "earlier\n");
    CHECK(mote(run + "--report /dev/stdout >>log").exit == 0);
    CHECK(read("log").value().starts_with("earlier\nran\n{"));
    REQUIRE(shell(quiet + "--wav a.wav && " + quiet + "--wav /dev/stdout >b.wav").exit == 0);
    CHECK((read("a.wav") == read("b.wav")));
}

TEST_CASE_FIXTURE(SourceFolder, "what is printed to a closed stream does not end up in an output") {
    write("loud.lua", "printh'ran' function _draw() oops() end");
    mote("loud.lua --headless --frames 2 --screenshot open.png --report open.json");
    for (const char* closing : {">&-", "2>&-", "<&- >&- 2>&-"}) {
        CHECK(
            mote(std::string("loud.lua --headless --frames 2 --screenshot a.png --report a.json ") + closing)
                .exit != 0);
        CHECK((read("a.png") == read("open.png")));
        CHECK(read("a.json") == read("open.json"));
    }
    CHECK(mote(run + ">&-").exit == 2);
}

#ifdef __linux__
TEST_CASE_FIXTURE(SourceFolder, "a kill leaves no draft behind") {
    write("long.lua", "printh'ran' function _draw() end");
    const Result result = shell(
        "mkdir out; mkfifo said; \"$MOTE\" long.lua --headless --frames 2000000000 --gif out/a.gif "
        "--record out/a.input >said & read line <said; kill -9 $!; wait; echo $line; ls -A out");
    CHECK(result.output == "ran\n");
}
#endif

TEST_CASE_FIXTURE(SourceFolder, "an unknown option is an error, even beside a request for help") {
    CHECK(mote("-house d game.cart").errors == "mote: there is no option -house; see mote --help\n");
    for (const char* arguments : {"-house d game.cart", "-y game.cart", "game.cart -headless", "-h --bogus",
                                  "--version -x", "test -html out", "check game.cart --bogus --help"}) {
        CAPTURE(arguments);
        const Result result = mote(arguments);
        CHECK(result.exit == 2);
        CHECK(result.output == "");
    }
    for (const char* arguments : {"-h", "--version", "help test", "game.cart --help", "test -h"})
        CHECK(mote(arguments).exit == 0);
}
