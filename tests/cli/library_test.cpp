#include <doctest/doctest.h>

#include "runtime/media/png.hpp"
#include "tests/support/workspace.hpp"

using namespace mote;

namespace {

struct TwoCarts : Workspace {
    TwoCarts() {
        std::string label;
        for (int row = 0; row < 128; ++row) label += std::string(128, 'e') + "\n";
        write("a.p8", p8_text("printh'a' function _draw() end\n__label__\n" + label));
        write("b.p8", p8_text("printh'b' function _draw() cls(3) if (t() > 1.9) extcmd'shutdown'\nend"));
    }

    // What is printed, and the colour of the last screen in the middle of the first tile.
    std::string after(const std::string& input, const std::string& options = "--frames 100") const {
        write("play.input", input);
        const Result run = mote("--headless --input play.input --screenshot last.png " + options);
        return run.output + run.errors +
               std::to_string(decode_png(read("last.png").value()).value()[40 * 128 + 20]);
    }
};

}  // namespace

TEST_CASE("the library shows this folder's carts by their labels, and runs none of them") {
    CHECK(TwoCarts().after("0 -") == "14");
}

TEST_CASE("the library starts a cart, and comes back when that shuts down") {
    const TwoCarts here;
    CHECK(here.after("5 right\n6 -\n10 o\n11 -") == "b\n3");
    CHECK(here.after("5 right\n6 -\n10 o\n11 -", "--frames 200") == "b\n14");
    CHECK(here.after("5 right\n6 -\n10 o\n11 -", "") == "b\n14");
}

TEST_CASE("mote FOLDER opens the library there; headless, it reads no settings and remembers nothing") {
    const Workspace here;
    here.write("games/hello.p8", p8_text("printh'hello'"));
    here.write("play.input", "5 o\n6 -");
    here.write(".config/mote/settings.toml", "volume = loud");
    const auto run = here.mote("games --headless --input play.input");
    CHECK(run.output + run.errors == "hello\n");
    CHECK(!here.read(".data/mote/library.txt"));
    CHECK(here.mote("games --resume --save-dir saves").errors ==
          "mote: games is a folder; name the game's cart\n");
}

TEST_CASE("the library has the bundled carts in any folder") {
    const Workspace empty;
    empty.write("play.input", "5 o\n6 -");
    empty.mote("--headless --frames 30 --input play.input --screenshot chosen.png");
    empty.mote("'" MOTE_SOURCE_DIR "/carts/coins.cart' --headless --frames 30 --screenshot first.png");
    CHECK(empty.read("chosen.png").value() == empty.read("first.png"));
}
