// Two real RetroArchs in netplay. They have a network of their own, with only a loopback interface, since a
// host listens on every address and no setting stops that.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include "runtime/session/run/state_files.hpp"
#include "tests/retroarch/settings.hpp"
#include "tests/support/workspace.hpp"

using namespace mote;

namespace {

const std::string netplay_settings = R"(
netplay_public_announce = false
netplay_nat_traversal = false
netplay_use_mitm_server = false
savestate_auto_save = true
)";

// Each side has a folder and an X server. $1 is the core, and $2 the cart's name.
const std::string start_both = R"sh(
set -eu
ip link set lo up
trap 'kill $(jobs -p) 2>/dev/null || true' EXIT
wait_for() { until grep -qs "$2" "$1/log"; do sleep 0.1; done; }
on() { DISPLAY=:$(cat "$1/display") xdotool "${@:2}"; }
press() { on "$1" keydown "$2" sleep 0.4 keyup "$2" sleep 0.2; }
start() {
    # That leaves its abstract socket, which only this network sees.
    Xvfb -nolisten tcp -nolisten unix -displayfd 3 3>"$1/display" &
    until [ -s "$1/display" ]; do sleep 0.1; done
    (cd "$1" && HOME=$PWD XDG_CONFIG_HOME=$PWD DISPLAY=:$(cat display) exec retroarch -v -c retroarch.cfg "${@:2}" 2>log) &
}
point_at() { on "$1" mousemove --window "$(on "$1" search --sync --name 'RetroArch Mote')" "$2" "$2"; }

start host -L "$1" "$2" --host
host=$!
wait_for host 'joined as player 1'
point_at host 9
sleep 1
start guest -L "$1" "$2" --connect 127.0.0.1
guest=$!
wait_for guest 'joined as player 2'
point_at guest 99
sleep 1
)sh";

const std::string close_both = R"sh(
sleep 2
kill $guest
wait $guest
kill $host
wait $host
)sh";

struct TwoRetroArchs : Workspace {
    // Every `check_frames` frames, the sides compare checksums, and a guest that differs gets the host's
    // state. With 0, nothing is mended.
    void play(const std::string& cart, int check_frames, const std::string& script) const {
        const std::string settings = fmt::format("{}{}netplay_check_frames = {}\n", retroarch_settings(),
                                                 netplay_settings, check_frames);
        for (const char* name : {"host/retroarch.cfg", "guest/retroarch.cfg"}) write(name, settings);
        write("play.sh", start_both + script + close_both);
        const Result result =
            shell("timeout 120 unshare --net --map-root-user bash play.sh '" MOTE_CORE "' " + cart);
        INFO(result.output, result.errors, read("host/log").value_or(""), read("guest/log").value_or(""));
        REQUIRE(result.exit == 0);
    }

    // The sides close at different frames, long after the last button. So the states that they then save are
    // both run on to one frame.
    bool end_alike() const {
        const int64_t end = summary_of_state(unpack_state(read("host/game.state.auto").value())).frame + 200;
        for (const char* side : {"host", "guest"}) {
            const auto arguments = fmt::format(
                "--load-state {0}/game.state.auto --headless --frames {1} --save-state {0}.state", side, end);
            REQUIRE(mote(arguments).exit == 0);
        }
        return read("host.state").value() == read("guest.state").value();
    }

    std::string value_at_end(const std::string& side, const std::string& expression) const {
        return mote(fmt::format("--load-state {}.state --headless --frames 1 --eval '{}'", side, expression))
            .output;
    }

    // The cart's lines, which start with a star.
    std::string printed(const std::string& side) const {
        return shell("sed -n 's/.*libretro INFO. \\*//p' " + side + "/log").output;
    }
};

}  // namespace

TEST_CASE_FIXTURE(TwoRetroArchs, "netplay: two play a match of Floe, with the host's saves") {
    const auto records = [](int skill) {
        return fmt::format("mote data 1\nrecords = {{cups={{0,0,0,0}},seats=4,skill={}}}\nend\n", skill);
    };
    // RetroArch gives a guest the second folder, but only if it connects as it starts the game.
    const auto guests_saves = {"guest/mote/cdata/mote_floe.data.txt",
                               "guest/.netplay/mote/cdata/mote_floe.data.txt"};
    const std::string hosts_save = "host/mote/cdata/mote_floe.data.txt";
    for (const char* name : guests_saves) write(name, records(1));
    write(hosts_save, records(3));
    for (const char* name : {"host/game.cart", "guest/game.cart"})
        write(name, read_file(MOTE_SOURCE_DIR "/carts/floe.cart"));

    // Both join, the guest takes a seat away, and the host starts the match.
    play("game.cart", 0, R"sh(
        press host x; press guest x; press guest Left; press host x
        for key in Right Up x Left z Down Right x Up Left Down x; do
            press host $key & pressing=$!
            sleep 0.1; press guest $key
            wait $pressing
        done)sh");

    CHECK(end_alike());
    CHECK(value_at_end("guest", R"(#humans .. records.seats .. records.skill .. tostr(scene ~= "title"))") ==
          "\"233true\"\n");
    CHECK(contains(read(hosts_save).value(), "seats=3"));
    for (const char* name : guests_saves) CHECK(read(name) == records(1));
}

TEST_CASE_FIXTURE(TwoRetroArchs,
                  "netplay: both print each true frame once, with the same mouse, date and chance") {
    for (const char* name : {"host/game.p8", "guest/game.p8"}) {
        write(name, p8_text(R"(poke(0x5f2d, 1) n = 0 printh'has started'
            function _update60()
                n += 1
                if btn() > 0 then
                    printh('*'..n..' '..rnd()..' '..stat(32)..' '..stat(34)..' '..stat(85)..' pads '..btn())
                end
            end)"));
    }
    play("game.p8", 5, R"sh(
        on guest mousedown 1
        for round in 1 2 3; do press guest Left; press host Right; done
        sleep 2; press host h
        press guest Up
        ss --tcp --info 'sport = :55435' | grep -oP 'bytes_sent:\K[0-9]+' >sent)sh");

    // RetroArch does not log that checksums differ, but its host then sends a state. The first state and the
    // buttons take about 20 KB.
    CHECK(std::stoi(read("sent").value()) < 80'000);
    CHECK(shell("grep -c 'has started' guest/log").output == "2\n");  // The host's H key is a reset.
    const std::string lines = printed("host");
    CHECK(lines == printed("guest"));
    for (const char* pads : {"pads 2\n", "pads 256\n", "pads 1024\n"}) CHECK(contains(lines, pads));
    write("lines", lines);
    CHECK(shell("sort lines | uniq -d").output == "");
}

TEST_CASE_FIXTURE(TwoRetroArchs, "netplay: a guest whose game has come to differ gets the host's") {
    for (const auto& [side, pixel] : {std::pair<std::string, std::string>{"host", "1"}, {"guest", "2"}}) {
        write(side + "/data.p8", p8_text("__gfx__\n" + pixel));
        write(side + "/game.p8",
              p8_text("function _update60() if (btnp(1)) reload(0, 0, 1, 'data.p8')\nend"));
    }
    play("game.p8", 20, "sleep 1; press host Right");
    CHECK(end_alike());
    CHECK(value_at_end("guest", "peek(0)") == "1\n");
}
