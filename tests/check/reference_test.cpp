#include "tools/reference/reference.hpp"

#include <doctest/doctest.h>

#include "runtime/cart/p8scii.hpp"
#include "tests/support/workspace.hpp"
#include "tools/check/vocabulary.hpp"

using namespace mote;

TEST_CASE("docs/reference/api.md is up to date") {
    const bool is_current = read_file(MOTE_SOURCE_DIR "/docs/reference/api.md") == markdown_reference();
    CHECK_MESSAGE(
        is_current,
        "docs/reference/api.md is stale. Rewrite it with: build/mote api --markdown > docs/reference/api.md");
}

TEST_CASE("every name of a cart or a test can be looked up, and is declared for editors") {
    const std::string definitions = editor_definitions();
    Names names = cart_vocabulary(Dialect::mote);
    names.merge(test_vocabulary());
    for (const std::string& p8scii : names) {
        const std::string name = to_utf8(p8scii);
        CAPTURE(name);
        CHECK(contains(text_reference(name).value_or(""), name));
        CHECK((contains(definitions, "\nfunction " + name + "(") ||
               contains(definitions, "\n" + name + " = ")));
    }
    CHECK(!text_reference("compile_module"));
    CHECK(!contains(definitions, "compile_module"));
}

TEST_CASE("a call is shown in all its forms, and alone") {
    CHECK(text_reference("mget") ==
          "mget(column, row)\n"
          "    The sprite in a cell of the map.\n"
          "mget(name, column, row)   (Mote carts only)\n"
          "    The name of the sprite in a cell of a named map, or nil. Cells count from 0.\n"
          "See: mote api \"Sprites and maps\"\n");
}

TEST_CASE("a topic answers to its title, a word of that, or a callback that it shows") {
    for (const char* name : {"The game loop", "LOOP", "_update60"})
        CHECK(text_reference(name).value_or("").starts_with("== The game loop ==\n"));
    CHECK(contains(text_reference("stat").value_or(""), "\n  32, 33       The mouse's x and y\n"));
    CHECK(contains(text_reference("dialect").value_or(""), "a & b, a | b, a ^^ b"));
}

TEST_CASE("the definitions are Lua, in which all from the first optional argument on is optional") {
    const std::string definitions = editor_definitions();
    CHECK(contains(definitions,
                   "---@param tbl any\n---@param index? any\n---@param value? any\n---@return any ...\n"
                   "function table.insert(tbl, index, value) end\n"));
    const Workspace here;
    CHECK(here.shell("$MOTE api --definitions > d.lua && $MOTE check d.lua").exit == 0);
}

TEST_CASE("mote api shows everything, or offers the nearest to a wrong name") {
    const Workspace here;
    const std::string all = here.mote("api").output;
    CHECK(contains(all, "\nrectfill(x0, y0, x1, y1, [col])\n"));
    CHECK(contains(all, "\nexpect_screen(name)\n"));
    CHECK(here.mote("api --markdown").output == markdown_reference());

    const Workspace::Result wrong = here.mote("api rectfil");
    CHECK(wrong.exit == 2);
    CHECK(wrong.errors == "mote: no call or topic is named 'rectfil'; did you mean 'rectfill'?\n");
}
