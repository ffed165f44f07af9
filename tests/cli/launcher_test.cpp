#include <doctest/doctest.h>

#include "runtime/media/png.hpp"
#include "tests/support/workspace.hpp"

using namespace mote;

namespace {

struct Shelf : Workspace {
    Shelf() {
        std::string label;
        for (int row = 0; row < 128; ++row) label += std::string(128, 'e') + "\n";
        write("a.p8", p8_text("printh'a' function _draw() end\n__label__\n" + label));
        write("b.p8", p8_text("printh'b' function _draw() cls(3) if (t() > 1.9) extcmd'shutdown'\nend"));
    }

    // What is printed, and the colours in the middle of the last screen and in its last corner.
    std::string after(const std::string& input, const std::string& frames = "100") const {
        write("play.input", input);
        const Result run = mote("--headless --input play.input --screenshot last.png --frames " + frames);
        const Picture screen = decode_png(read("last.png").value()).value();
        return run.output + run.errors + std::to_string(screen[50 * 128 + 64]) + " " +
               std::to_string(screen.back());
    }
};

}  // namespace

TEST_CASE("the launcher shows this folder's carts by their labels, or by their first screens") {
    const Shelf shelf;
    CHECK(shelf.after("0 -") == "14 1");
    CHECK(shelf.after("5 right\n6 -") == "3 1");
}

TEST_CASE("the launcher says why it leaves a cart out") {
    const Shelf shelf;
    shelf.write("a_broken.cart", "mote cart 1\n== sprit a ==\n");
    const std::string outcome = shelf.after("5 right\n6 -");
    CHECK(outcome.starts_with("not in the launcher: a_broken.cart:2:4: unknown kind"));
    CHECK(outcome.ends_with("\n3 1"));
}

TEST_CASE("the launcher starts a cart, and comes back to the same place when that shuts down") {
    const Shelf shelf;
    CHECK(shelf.after("5 right\n6 -\n10 x\n11 -") == "b\n3 3");
    CHECK(shelf.after("5 right\n6 -\n10 x\n11 -", "200") == "b\n3 1");
}

TEST_CASE("the launcher has the bundled carts in any folder") {
    const Workspace empty;
    empty.write("play.input", "5 x\n6 -");
    empty.mote("--headless --frames 30 --input play.input --screenshot chosen.png");
    empty.mote("'" MOTE_SOURCE_DIR "/carts/coins.cart' --headless --frames 30 --screenshot first.png");
    CHECK(empty.read("chosen.png").value() == empty.read("first.png"));
}
