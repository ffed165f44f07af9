// --host and --join, over loopback sockets.
#include <doctest/doctest.h>

#include "tests/support/workspace.hpp"

using namespace mote;

namespace {

struct OnlineWorkspace : Workspace {
    // In `script`, `guest` runs a mote in an empty folder, with the line that the host has printed, and
    // `code` holds the code. The output ends with the host's exit code.
    Result with_host(const std::string& arguments, const std::string& script) const {
        return shell(
            "mkdir -p away; : >host.errors\n"
            "timeout 100 \"$MOTE\" --headless --host 127.0.0.1:0 " +
            arguments +
            " >host.output 2>host.errors & host=$!\n"
            "until grep -q -e --join host.errors; do kill -0 $host || exit; sleep 0.02; done\n"
            "set -- $(grep -e --join host.errors); address=$3 code=$5\n"
            "guest() { (cd away && exec \"$MOTE\" --headless --join $address \"$@\"); echo guest $?; }\n" +
            script + "\nwait $host; echo host $?");
    }
};

}  // namespace

TEST_CASE_FIXTURE(OnlineWorkspace,
                  "a guest with no cart plays the host's game, and its recording replays alone") {
    write("game/main.cart", R"(mote cart 1
== code ==
local rules = require("rules")
cartdata("shared")
function _update60()
  if btnp(RIGHT, 1) then
    dset(0, dget(0) + rules.step)
    printh("score " .. dget(0))
    printh("a log", "log")
    extcmd("screen")
  end
  if btnp(LEFT, 0) then load("end.p8") end
end
function _draw() cls(dget(0)) end
)");
    write("game/rules.lua", "return {step = 2}");
    write("game/end.p8",
          p8_text("cstore(0, 0, 1, 'other.p8') printh'the end' function _draw() cls(rnd(16)) end"));
    write("saves/cdata/shared.p8d.txt", "00050000" + std::string(504, '0'));
    const std::string own_save = "00630000" + std::string(504, '0');
    write("away/saves/cdata/shared.p8d.txt", own_save);
    write("away/rules.lua", "error('the file of the guest')");
    write("host.input", "5 1:right\n6 -\n40 left\n");
    write("guest.input", "20 right\n21 -\n");

    const Result result = with_host(
        "game/main.cart --frames 60 --save-dir saves --input host.input --dump-frames host.frames --record "
        "host.record",
        "guest --code wrong\n"
        "guest --code $code --frames 60 --save-dir saves --input ../guest.input --dump-frames "
        "../guest.frames "
        "--record ../guest.record");
    CHECK(result.output == "guest 2\nscore 7\nthe end\nguest 0\nhost 0\n");
    CHECK(contains(result.errors, "that is not the game's code"));
    CHECK(read("host.output") == "score 7\nthe end\n");
    CHECK(read("saves/cdata/shared.p8d.txt")->starts_with("00070000"));
    CHECK(read("away/saves/cdata/shared.p8d.txt") == own_save);
    CHECK(shell("find away -type f | sort").output == "away/rules.lua\naway/saves/cdata/shared.p8d.txt\n");

    const auto frames = read("host.frames");
    CHECK(frames->size() == 60 * 128 * 128);
    CHECK(read("guest.frames") == frames);
    for (const std::string replay :
         {"game/main.cart --input host.record", "game/main.cart --input guest.record",
          "--input guest.record --record again.record", "--input again.record"}) {
        CAPTURE(replay);
        CHECK(mote(replay + " --headless --dump-frames replay.frames").output == "score 7\nthe end\n");
        CHECK(read("replay.frames") == frames);
    }
}

TEST_CASE_FIXTURE(OnlineWorkspace,
                  "the host plays on when a guest leaves, and a guest that is cut short fails") {
    write("game.p8", p8_text("function _update60() end"));
    const Result result =
        with_host("game.p8 --frames 100 --code Word",
                  "guest --code word --spectate --frames 300 >watcher &\n"
                  "until grep -q spectator host.errors; do kill -0 $host || exit; sleep 0.02; done\n"
                  "guest --code word --frames 10; wait $!; cat watcher");
    CHECK(result.output == "guest 0\nguest 2\nhost 0\n");
    CHECK(contains(*read("host.errors"), "player 2 has left"));
    CHECK(contains(result.errors, "the host has ended the game"));
}

TEST_CASE_FIXTURE(OnlineWorkspace, "a cart that fails online fails once on each side") {
    write("game.p8", p8_text("function _update60() if (t() > 0.2) missing()\nend"));
    const Result result = with_host("game.p8", "guest --code $code");
    CHECK(result.output == "guest 1\nhost 1\n");
    for (const std::string& errors : {result.errors, *read("host.errors")}) {
        CHECK(contains(errors, "game.p8:4: attempt to call"));
        CHECK(errors.find("attempt") == errors.rfind("attempt"));
    }
}

TEST_CASE_FIXTURE(OnlineWorkspace, "a port that is taken, and options that do not fit, are refused") {
    write("game.p8", p8_text(""));
    const Result taken =
        with_host("game.p8", "\"$MOTE\" game.p8 --headless --host $address; echo $?; kill $host");
    CHECK(taken.output.starts_with("2\n"));
    CHECK(contains(taken.errors, "cannot listen on port"));

    for (const auto& [arguments, cause] : std::initializer_list<std::pair<std::string, std::string>>{
             {"game.p8 --host seven", "[ADDRESS:]PORT"},
             {"game.p8 --host 65536", "[ADDRESS:]PORT"},
             {"--host 127.0.0.1:0", "needs a cart"},
             {"game.p8 --host 127.0.0.1:0 --players 5", "--players"},
             {"game.p8 --host 127.0.0.1:0 --code ' '", "--code takes a word"},
             {"game.p8 --host 127.0.0.1:0 --hot", "--hot"},
             {"game.p8 --code a", "goes with --host or --join"},
             {"--join 7777 --code a", "HOST:PORT"},
             {"--join 127.0.0.1:7777", "needs --code"},
             {"--join 127.0.0.1:7777 --code a --write", "--write"},
         }) {
        CAPTURE(arguments);
        const Result result = mote("--headless " + arguments);
        CHECK(result.exit == 2);
        CHECK(contains(result.errors, cause));
    }
}
