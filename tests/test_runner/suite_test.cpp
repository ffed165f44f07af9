#include <pugixml.hpp>

#include "tests/test_runner/support.hpp"

using namespace mote;

namespace {

const std::string five_tests = "for i = 1, 5 do test('café ' .. i, function() step(600 - 100 * i) end) end";

// Output that would be markup, or a command, in some report.
const std::string unruly_test = R"(test('<b>&', function()
  game.printh'::error::<script>' game.poke(0, 27, 255) game.serial(0x805, 0, 2)
  step() expect_screen'gone'
end))";

}  // namespace

TEST_CASE("results come in order, however many tests run at once") {
    const Project project;
    const Workspace::Result alone = project.test(five_tests, "-j 1");
    CHECK(alone.output.starts_with("ok   game.test.lua: café 1\nok   game.test.lua: café 2\n"));
    CHECK(project.test(five_tests, "-j 4").output == alone.output);
}

TEST_CASE("a filter picks tests, and shards share them out") {
    const Project project;
    CHECK(project.test(five_tests, "--filter 'é 4'").output ==
          "ok   game.test.lua: café 4\n1 passed, 0 failed\n");
    CHECK(project.test(five_tests, "--shard 2/3").output ==
          "ok   game.test.lua: café 2\nok   game.test.lua: café 5\n2 passed, 0 failed\n");
    CHECK(project.test(five_tests, "--shard 9/9").exit == 0);
    CHECK(project.test(five_tests, "--shard 0/3").exit == 2);
}

TEST_CASE("a run that finds no test fails, as does a file that is broken or has none") {
    const Project project;
    CHECK(project.mote("test").exit == 1);
    CHECK(project.test(five_tests, "--filter tea").exit == 1);
    CHECK(project.test(five_tests, "nowhere").exit == 2);
    CHECK(contains(project.test("").output, "this file has no test"));
    CHECK(contains(project.test("test(").output, "game.test.lua:2: unexpected symbol"));
    CHECK(contains(project.test("cart 'gone.p8'").output, "game.test.lua:2: gone.p8: no such file"));
    CHECK(contains(project.test("step()").output, "the game runs only inside a test"));
}

TEST_CASE("tests are found in subfolders, and name their cart from where they are") {
    const Project project;
    project.write("a/b/deep.test.lua",
                  "cart '../../game.p8' test('t', function() expect(game.lives, 3) end)");
    CHECK(project.mote("test").output == "ok   a/b/deep.test.lua: t\n1 passed, 0 failed\n");
}

TEST_CASE("coverage is by the user's own files and lines") {
    const Project project;
    project.write("lib.lua",
                  "-- helpers\nfunction used()\n  return 1\nend\nfunction unused()\n  return 2\nend\n");
    project.write("game.p8", p8_text("#include lib.lua\nfunction _update60()\n  used()\nend"));
    const Workspace::Result result =
        project.test("for i = 1, 2 do test('t', function() step(3) end) end", "--coverage out/lcov.info");
    CHECK(result.output.ends_with("5 of 6 lines ran (83%)\n"));
    CHECK(project.read("out/lcov.info") ==
          "TN:\nSF:game.p8\nDA:5,2\nDA:6,6\nLF:2\nLH:2\nend_of_record\n"
          "TN:\nSF:lib.lua\nDA:2,2\nDA:3,6\nDA:5,2\nDA:6,0\nLF:4\nLH:3\nend_of_record\n");
}

TEST_CASE("the JUnit report has every test, and a cart's text stays text") {
    const Project project;
    CHECK(project.test(five_tests + "\n" + unruly_test, "--junit junit.xml").exit == 1);
    pugi::xml_document xml;
    REQUIRE(xml.load_file(project.path("junit.xml").c_str()));
    const pugi::xml_node suite = xml.child("testsuites").child("testsuite");
    CHECK(suite.attribute("tests").as_int() == 6);
    CHECK(suite.attribute("failures").as_int() == 1);
    CHECK(std::string(suite.last_child().attribute("name").value()) == "<b>&");
    CHECK(std::string(suite.last_child().child_value("failure")).starts_with("game.test.lua:5: "));
    CHECK(std::string(suite.last_child().child_value("system-out")) == "::error::<script>\n\uFFFD\uFFFD");
}

TEST_CASE("the HTML report shows a failed screen beside its golden") {
    const Project project;
    project.verdict("hold'right' expect_screen'gone'", "--update");
    project.test(unruly_test, "--html report");
    const std::string page = project.read("report/index.html").value();
    for (const char* part : {"alt=\"Expected\" src=\"data:image/png;base64,iVBOR", "alt=\"Actual\"",
                             "alt=\"Difference\"", "&lt;script&gt;"}) {
        CHECK(contains(page, part));
    }
    CHECK_FALSE(contains(page, "<script>"));
}

TEST_CASE("on GitHub a failure is an annotation, and a cart cannot forge one") {
    const Project project;
    CHECK_FALSE(contains(project.test(unruly_test).output, "\n::"));
    const std::string output = project.shell("GITHUB_ACTIONS=true \"$MOTE\" test | grep '^ *::'").output;
    CHECK(output.starts_with(
        "::error file=game.test.lua,line=4,title=<b>&::game.goldens/gone.png is missing%0A"));
    CHECK(std::ranges::count(output, '\n') == 1);
}

TEST_CASE("an annotation names its file from the top of the repository") {
    const Project project;
    project.write("repo/games/a/a.test.lua", "test('t', function() expect(false) end)");
    const auto annotation = [&](const std::string& workspace) {
        return project
            .shell("top=$PWD; cd repo/games; GITHUB_ACTIONS=true GITHUB_WORKSPACE=" + workspace +
                   " \"$MOTE\" test | grep '^::' | cut -d, -f1")
            .output;
    };
    CHECK(annotation("\"$top/repo\"") == "::error file=games/a/a.test.lua\n");
    project.write("repo/.git/HEAD", "");
    CHECK(annotation("") == "::error file=games/a/a.test.lua\n");
    project.write("repo/games/a/.git", "gitdir: a submodule");
    CHECK(annotation("\"$top\"") == "::error file=games/a/a.test.lua\n");
}

TEST_CASE("two tests of one name get a warning, and different names in every report") {
    const Project project;
    const std::string tests = "test('t', step)\ntest('t', step)\ntest('t (2)', step)";
    const Workspace::Result result = project.test(tests, "--junit junit.xml --html report");
    CHECK(result.exit == 0);
    CHECK(result.output.starts_with(
        "ok   game.test.lua: t\nok   game.test.lua: t (3)\nok   game.test.lua: t (2)\n"));
    CHECK(
        result.errors ==
        "game.test.lua:3: warning: an earlier test is also named 't', so this one is reported as 't (3)'\n");
    CHECK(contains(project.read("junit.xml").value(), "name=\"t (3)\""));
    CHECK(contains(project.read("report/index.html").value(), "t (3)"));
    CHECK(project.test(tests, "--filter '(3)'").output == "ok   game.test.lua: t (3)\n1 passed, 0 failed\n");
    CHECK(contains(project.shell("GITHUB_ACTIONS=true \"$MOTE\" test").output, "\n::warning file="));
}
