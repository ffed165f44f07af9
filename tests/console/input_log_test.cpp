#include "runtime/replay/input_log.hpp"

#include <doctest/doctest.h>

#include "runtime/base/cart_error.hpp"
#include "runtime/replay/recording.hpp"

using namespace mote;

TEST_CASE("what a line holds lasts until the next line, but its moments do not") {
    const InputLog log =
        parse_recording("# a walk\n60 right\n75 Right x 1:up type=a%20b  # jump\n\n90 -", "walk").inputs;
    CHECK(to_words(log.at(59)) == "-");
    CHECK(to_words(log.at(74)) == "right");
    CHECK(to_words(log.at(75)) == "right x 1:up type=a%20b");
    CHECK(to_words(log.at(76)) == "right x 1:up");
    CHECK(to_words(log.at(9000)) == "-");
}

TEST_CASE("every kind of input can be written and read back") {
    const std::string words =
        "left pause 7:o mouse=-3,200,5 key=4 key=255 controllers=2 wheel=-1 motion=3,-4 type=%00%25%23 "
        "paste=p drop=%ff drop-image=i";
    CHECK(to_words(parse_input(words)) == words);
}

TEST_CASE("a mistake in an input file names its line and cause") {
    const auto parse = [](const char* text) { parse_recording(text, "play.input"); };
    CHECK_THROWS_WITH_AS(parse("0 -\n5 rihgt"), "play.input:2: unknown button 'rihgt'; did you mean 'right'?",
                         CartError);
    CHECK_THROWS_WITH_AS(parse("9 x\n9 o"), "play.input:2: frame 9 must come after frame 9", CartError);
    CHECK_THROWS_WITH_AS(parse("0 8:x"), "play.input:1: expected a player from 0 to 7, not '8'", CartError);
    CHECK_THROWS_WITH_AS(parse("0 type=%4"), "play.input:1: expected two hex digits after %", CartError);
}
