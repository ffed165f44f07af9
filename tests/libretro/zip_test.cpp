#include "tests/libretro/support.hpp"
#include "tests/support/zips.hpp"

using namespace mote;

namespace {

constexpr uint16_t pad_down = 1 << RETRO_DEVICE_ID_JOYPAD_DOWN;
constexpr uint16_t pad_a = 1 << RETRO_DEVICE_ID_JOYPAD_A;

const std::string two_games = R"py(
put("P/#a.p8", "printh'a'")
put("P/it's é.p8", "printh('b '..btn()..' '..pget(0, 0)) load'part'")
put("P/part.p8", "function _draw() cls(8) end"))py";

}  // namespace

TEST_CASE_FIXTURE(Playing, "the core takes a zip whole, or a cart in one") {
    retro_system_info info{};
    core.function<decltype(retro_get_system_info)>("retro_get_system_info")(&info);
    CHECK(info.block_extract);
    CHECK(contains(info.valid_extensions, "|zip"));

    const std::string zip =
        python_zip(*this, "c#.zip", R"py(put("P/z.p8", "printh'z' load'a'"); put("P/a.p8", "printh'a'"))py");
    REQUIRE(core.load(zip));
    run(10);
    CHECK(core.log == "z\na\n");
    core.log.clear();
    REQUIRE(core.load(zip + "#P/a.p8"));
    run(10);
    CHECK(core.log == "a\n");

    CHECK_FALSE(core.load(zip + "#gone.p8"));
    CHECK(contains(core.message, "c#.zip/gone.p8: no such file"));
    CHECK_FALSE(core.load(write("game.7z", "7z") + "#a.p8"));
    CHECK(contains(core.message, "not 7z"));
}

TEST_CASE_FIXTURE(Playing, "the player chooses among a zip's games, and a state remembers the choice") {
    const std::string zip = python_zip(*this, "games.zip", two_games);
    REQUIRE(core.load(zip));
    run(10);
    run(2, pad_down);
    run(5, pad_a);
    run(20);
    CHECK(core.log == "b 0 0\n");
    CHECK(colour(64, 100) == 0xff004d);
    const State state = save();

    REQUIRE(core.load(zip));
    run(2);
    CHECK(colour(64, 100) != 0xff004d);
    REQUIRE(restore(state));
    run(2);
    CHECK(colour(64, 100) == 0xff004d);

    core.log.clear();
    core.function<decltype(retro_reset)>("retro_reset")();
    run(10);
    run(2, pad_a);
    run(10);
    CHECK(core.log == "a\n");
    CHECK(core.problems == "");
}
