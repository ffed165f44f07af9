#include "tests/support/running_cart.hpp"

using namespace mote;
using namespace mote::test;

TEST_CASE("cartdata is saved in PICO-8's own format, whichever call wrote it") {
    RunningCart first("printh(cartdata'game') dset(0, 42) poke4(0x5e04, -1.5) dset(64, 1)");
    CHECK(first.run_to_end().output == "false");
    const Event& saved = first.events.back();
    CHECK(saved.name == "cdata/game.p8d.txt");
    const std::string text = to_text(saved.save.id, *saved.save.save);
    CHECK(text.size() == 520);
    CHECK(text.starts_with("002a0000fffe8000"));

    RunningCart second("printh(cartdata'game') printh(dget(1)) printh(dget(64))");
    second.storage.saves[saved.name] = text;
    CHECK(second.run_to_end().output == "true -1.5 0");
}

TEST_CASE("cartdata refuses a bad id, and dget needs it first") {
    CHECK(output_of("dget(0)") == "error: dget called before cartdata()");
    CHECK(output_of("cartdata'../x'").starts_with("error: a cartdata id must be"));
    CHECK(output_of("for i=1,5 do cartdata('id'..i) printh(i) end").starts_with("1 2 3 4 error: too many"));
}

TEST_CASE("run restarts the cart with its upper memory, its saves and its parameter") {
    CHECK(output_of(R"(
        cartdata'x' printh(stat(6) .. @0x4300 .. @0x8000 .. @0 .. dget(0) .. tostr(g))
        g = 1 poke(0, 1) poke(0x4300, @0x4300 + 1) poke(0x8000, 7) dset(0, 5)
        if (@0x4300 == 1) run'p'
        if (@0x4300 == 2) run())") == "0000[nil] p1705[nil] p2705[nil]");
}

TEST_CASE("each cart of a collection may open its own cartdata") {
    const std::string code = "poke2(0x4300, %0x4300 + 1) cartdata('id' .. %0x4300) dset(0, 1)\n";
    CHECK(output_of(code + "if (%0x4300 < 25) run() else printh'all saved'") == "all saved");
    CHECK(output_of(code + "run()").starts_with("error: too many saves"));
}

TEST_CASE("run and load leave the screen and the cursor, and a reset clears them") {
    const auto after = [](const std::string& restart) {
        return output_of("if @0x4300 == 0 then poke(0x4300, 1) cls(3) cursor(0, 9) camera(1) " + restart +
                         " end printh(pget(0, 0) .. @0x5f27 .. @0x5f28)");
    };
    CHECK(after("run()") == "390");
    CHECK(after("extcmd'reset'") == "000");

    RunningCart run("cls(3) load'next'");
    run.storage.carts["next"] = p8("printh(pget(0, 0))");
    CHECK(run.run_to_end().output == "3");
}

TEST_CASE("load passes a parameter, and leaves a breadcrumb that leads back") {
    RunningCart run(
        "printh('menu' .. @0x4300) if (@0x4300 == 0) load('level', 'leave', 'hard') printh'not reached'");
    run.storage.carts["level"] =
        p8("printh(stat(6) .. stat(100) .. stat(107)) poke(0x4300, 1) extcmd'go_back'");
    CHECK(run.run_to_end().output == "menu0 hardleave1 menu1");
}

TEST_CASE("a missing cart is named, and the game goes on") {
    RunningCart run("printh(select(2, load'gone')) printh(stat(107)) load'gone'");
    CHECK(run.run_to_end().output == "could not find cart -1");
    CHECK(run.events.front() == Event{Event::Kind::warning, "", "test.p8: could not find the cart 'gone'"});
}

TEST_CASE("reload and cstore move data to and from this cart or another") {
    CHECK(values_of("@0, @1", "poke(0, 5, 6) cstore(0, 0, 1) poke(0, 9) reload()") == "5 0");
    CHECK(values_of("@0x4300, @0x4301", "poke(0x4300, 1, 1) reload(0x4300, 0x42ff, 2)") == "0 0");
    CHECK(values_of("@9, @0", "poke(0, 5) cstore(3, 0, 1, 'new.p8') reload() reload(9, 3, 1, 'new')") ==
          "5 0");

    RunningCart run("printh(reload(0x4300, 0, 2, 'art')) printh(@0x4300)");
    run.storage.carts["art"] = p8("\n__gfx__\n12", "art.p8");
    CHECK(run.run_to_end().output == "2 33");
}

TEST_CASE("the date starts from the settings and moves with the frames") {
    const std::string code = "for i=1,30 do flip() end for i=0,5 do printh(stat(80+i)) end printh(stat(93))";
    RunningCart run(code, {.date = 1709251199, .utc_offset = -3600});  // The last second of a leap day.
    CHECK(run.run_to_end().output == "2024 3 1 0 0 0 23");
}

TEST_CASE("captures and titles become events") {
    RunningCart run(
        "extcmd('screen', 2) extcmd('set_filename', 'a/b') extcmd'video' extcmd('set_title', 'hi') "
        "extcmd'x' extcmd'label'");
    REQUIRE(run.run_to_end().events.size() == 5);
    CHECK(run.events[4].name == "carts/test/label.png");
    CHECK(run.events[0].name == "carts/test/test_%d.png");
    CHECK(run.events[0].scale == 2);
    CHECK(run.events[1].name == "carts/test/a_b.gif");
    CHECK(run.events[2].data == "hi");
    CHECK(run.events[3].data == "test.p8: unknown extcmd 'x'");
}

TEST_CASE("opening the same cartdata again does not save it first") {
    CHECK(output_of("cartdata'x' dset(0, 1) printh(cartdata'x')") == "false");
}

TEST_CASE("load refuses an id that no download could have") {
    CHECK(output_of("load'#a b'").starts_with("error: a cart's id may hold only"));
    CHECK(output_of("printh((load'#Some_game-3'))") == "false");
}
