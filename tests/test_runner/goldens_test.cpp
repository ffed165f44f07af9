#include "runtime/media/png.hpp"
#include "tests/test_runner/support.hpp"

using namespace mote;

TEST_CASE("a missing golden fails until --update writes it") {
    const Project project;
    const std::string body = "step() expect_screen'start'";
    CHECK(project.headline(body) == "game.goldens/start.png is missing");
    CHECK_FALSE(project.read("game.goldens/start.png"));
    CHECK(project.verdict(body, "--update") == "ok");
    CHECK(project.verdict(body) == "ok");
    CHECK_FALSE(project.read("game.goldens/start.actual.png"));
}

TEST_CASE("a screen that differs leaves the expected, actual and difference pictures") {
    const Project project;
    project.verdict("step() expect_screen'start'", "--update");
    CHECK(project.headline("hold'right' expect_screen'start'") ==
          "game.goldens/start.png differs in 2 pixels, first at 0,0");
    const auto picture = [&](const std::string& kind) {
        return decode_png(project.read("game.goldens/start." + kind + ".png").value()).value();
    };
    CHECK(picture("expected")[0] == 8);
    CHECK(picture("actual")[1] == 8);
    CHECK(std::ranges::count(picture("diff"), 8) == 2);
}

TEST_CASE("a sound is compared from the last comparison on") {
    const Project project;
    const std::string body = "step(6) expect_sound'quiet' press'x' step(4) expect_sound'shot'";
    REQUIRE(project.verdict(body, "--update") == "ok");
    CHECK(project.read("game.goldens/quiet.wav")->size() == 44 + 2 * 2205);
    CHECK(project.verdict(body) == "ok");
    CHECK(project.headline(replace_all(body, "press'x'", "press'o'"))
              .starts_with("game.goldens/shot.wav differs from frame 0"));
    CHECK(project.read("game.goldens/shot.actual.wav"));
    CHECK(project.read("game.goldens/shot.wav.diff.png"));
}

TEST_CASE("a golden's name cannot leave its folder, or stand for two pictures") {
    const Project project;
    CHECK(project.headline("step() expect_screen'../x'", "--update")
              .starts_with("a golden's name may hold only"));
    CHECK(contains(project.verdict("step() expect_screen'a' hold('right', 2) expect_screen'a'", "--update"),
                   "game.goldens/a.png is used twice"));
}

TEST_CASE("all of a long sound counts, and a golden of only its last minute still holds") {
    const Project project;
    const std::string body = "press'x' step(3700) expect_sound'a'";
    REQUIRE(project.verdict(body, "--update") == "ok");
    CHECK(contains(project.headline(replace_all(body, "press'x'", "press'o'")), "differs from frame 0"));

    REQUIRE(project.verdict("step(3600) expect_sound'a'", "--update") == "ok");
    CHECK(project.verdict(body) == "ok");
    CHECK(contains(project.headline("step(21700) expect_sound'b'", "--update"), "at most six minutes"));
}
