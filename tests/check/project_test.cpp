#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "tests/support/workspace.hpp"

using namespace mote;

TEST_CASE("a new game checks clean, and its tests pass at once") {
    const Workspace here;
    const Workspace::Result made = here.mote("new 'games/my café/'");
    CHECK(made.exit == 0);
    CHECK(contains(made.output, "\n  cd 'games/my café'\n  mote run --watch 'my café.cart' "));

    const Workspace::Result used =
        here.shell("cd 'games/my café' && $MOTE check 'my café.cart' 'my café.test.lua' && $MOTE test");
    CAPTURE(used.output);
    CHECK(used.exit == 0);
    CHECK(contains(used.output, "3 passed"));

    const auto file = [&](const std::string& name) {
        return here.read("games/my café/" + name).value_or("");
    };
    CHECK(contains(file("my café.cart"), "\ntitle: my café\n"));
    for (const char* part : {"mote test", "uses: ./.mote", "actions/deploy-pages"})
        CHECK(contains(file(".github/workflows/test.yml"), part));
    CHECK_FALSE(contains(file(".github/workflows/test.yml"), "0.0.0"));
    CHECK(contains(file(".gitignore"), "*.actual.*"));
    CHECK(file("mote.d.lua").starts_with("---@meta\n"));
    CHECK(nlohmann::json::accept(file(".luarc.json")));
    CHECK(nlohmann::json::parse(file(".vscode/launch.json"))["configurations"][1]["program"] ==
          "my café.cart");
    CHECK(contains(file(".nvim.lua"), R"({ "mote", "lsp" })"));
    CHECK(contains(file(".helix/languages.toml"), R"(args = ["lsp"])"));
}

TEST_CASE("mote new adds to a folder that is there, unless it would replace a file") {
    const Workspace here;
    here.write("pong/README", "mine");
    here.write("pong/.vscode/launch.json", "mine");
    CHECK(here.mote("new pong.cart").exit == 0);
    CHECK(here.read("pong/.vscode/launch.json") == "mine");
    CHECK(here.read("pong/pong.cart"));
    CHECK(here.read("pong/README") == "mine");

    here.write("tennis/.gitignore", "mine");
    const Workspace::Result refused = here.mote("new tennis");
    CHECK(refused.exit == 2);
    CHECK(refused.errors == "tennis/.gitignore: is there already, so nothing was written\n");
    CHECK(here.shell("ls -A tennis && cat tennis/.gitignore").output == ".gitignore\nmine");
}

TEST_CASE("mote new refuses what cannot name a game or a folder") {
    const Workspace here;
    here.write("file", "mine");
    for (const std::string name :
         {"''", ".", "..", "'a\"b'", "'a\nb'", "./-a", "file", "file/game", "Con", "aux.2", "a."}) {
        CAPTURE(name);
        CHECK(here.mote("new " + name).exit == 2);
    }
    CHECK(here.shell("ls && cat file").output == "file\nmine");
}
