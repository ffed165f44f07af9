// Mote on a machine that lacks SDL, libsndfile, soxr and ENet.
#include <doctest/doctest.h>

#include "tests/support/workspace.hpp"

using namespace mote;

#if defined(__linux__) && defined(MOTE_IMPORTS_SOUND)

namespace {

// An empty file that the loader finds first stops a library from loading, as its absence would.
Workspace::Result mote_without(const Workspace& here, std::initializer_list<const char*> libraries,
                               const std::string& arguments) {
    for (const std::string library : libraries) here.write("libraries/" + library, "");
    return here.shell("LD_LIBRARY_PATH=libraries exec \"$MOTE\" " + arguments);
}

}  // namespace

TEST_CASE_FIXTURE(Workspace, "a headless run needs none of SDL, ENet and the sound libraries") {
    write("game.p8", p8_text("printh('ran')"));
    const Result result =
        mote_without(*this, {"libSDL2-2.0.so.0", "libsndfile.so.1", "libsoxr.so.0", "libenet.so.7"},
                     "game.p8 --headless --frames 2 --wav sound.wav");
    CHECK(result.exit == 0);
    CHECK(result.output == "ran\n");
    CHECK(result.errors == "");
}

TEST_CASE_FIXTURE(Workspace, "a window without SDL is refused, with the way to do without one") {
    write("game.p8", p8_text(""));
    for (const char* arguments : {"game.p8 --frames 1", "edit game.p8 --frames 1"}) {
        const Result result = mote_without(*this, {"libSDL2-2.0.so.0"}, arguments);
        CHECK(result.exit == 2);
        CHECK((contains(result.errors, "libSDL2-2.0.so.0") || contains(result.errors, "MOTE_WINDOW=OFF")));
        CHECK(contains(result.errors, "--headless"));
    }
}

TEST_CASE_FIXTURE(Workspace, "playing online says which library is missing") {
    const Result result = mote_without(*this, {"libenet.so.7"}, "--headless --join 127.0.0.1:7777 --code a");
    CHECK(result.exit == 2);
    CHECK(contains(result.errors, "libenet.so.7"));
}

TEST_CASE("importing a sound says which library is missing, and leaves the cart alone") {
    const std::string cart = read_file(MOTE_SOURCE_DIR "/carts/coins.cart");
    for (const char* library : {"libsndfile.so.1", "libsoxr.so.0"}) {
        const Workspace here;
        here.write("game.cart", cart);
        here.write("bell.wav", read_file(MOTE_SOURCE_DIR "/tests/frozen/version1.goldens/sound.wav"));
        const auto result = mote_without(here, {library}, "import game.cart bell.wav");
        CHECK(result.exit == 2);
        CHECK(contains(result.errors, library));
        CHECK(here.read("game.cart") == cart);
    }
}

#endif
