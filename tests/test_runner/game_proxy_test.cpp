#include "tests/test_runner/support.hpp"

using namespace mote;

TEST_CASE("game reads and writes the cart's globals and tables, and calls its functions") {
    CHECK(Project().verdict(R"(
        local hero = game.hero
        expect(hero == game.hero) expect(type(game.add_up), 'function')
        hero.x = 10 hold'right' expect(hero.x, 11)
        game.list = {1, 2, 3} expect({game.add_up(game.list)}, {6, 3}) expect(game.add_up{4, 5}, 9)
        game.hero.bag[2] = 'map' expect(hero, {x = 11, bag = {'key', 'map'}}))") == "ok");
}

TEST_CASE("the usual calls on tables work on the game's") {
    CHECK(Project().verdict(R"(
        local bag, seen = game.hero.bag, {}
        add(bag, 'map') add(bag, 'hat', 1) del(bag, 'key')
        expect({#bag, count(bag, 'map'), unpack(bag)}, {2, 1, 'hat', 'map'})
        for v in all(bag) do add(seen, v) end
        for i in ipairs(bag) do add(seen, i) end
        for k, v in pairs(game.hero) do seen[k] = type(v) end
        expect(seen, {'hat', 'map', 1, 2, x = 'number', bag = 'table'}))") == "ok");
}

TEST_CASE("methods and inherited fields are reached through a proxy") {
    const Project project;
    project.write("game.p8", p8_text("class = {hp = 5, hit = function(self) self.hp -= 1 end} "
                                     "foe = setmetatable({}, {__index = class}) "
                                     "echo = setmetatable({}, {__index = function(_, key) return key end})"));
    CHECK(project.verdict(
              "game.foe:hit() expect({game.foe.hp, game.class.hp, game.echo.hello}, {4, 5, 'hello'})") ==
          "ok");
}

TEST_CASE("looking at a game changes neither its heap nor its CPU count") {
    const Project project;
    project.write("game.p8",
                  p8_text("function _update60() last = {{t()}} printh(stat(99) .. stat(1) .. stat(0)) end"));
    const std::string alone = project.mote("game.p8 --headless --frames 3").output;
    CHECK(project.verdict("local kept = {} for i = 1, 3 do step() kept[i] = game.last[1] "
                          "expect(game['unknown' .. i], nil) end "
                          "expect(#kept[1], 1) expect(printed(), split([[" +
                          alone.substr(0, alone.size() - 1) + "]], '\\n', false))") == "ok");
}

TEST_CASE("a proxy from before a restart, or a test's own function, is refused") {
    const Project project;
    CHECK(project.headline("local hero = game.hero game.run() step() return hero.x") ==
          "this value is from before the cart started again");
    CHECK(project.headline("game.f = function() end") == "a test's own function cannot be given to the game");
}

TEST_CASE("expect shows both values, and where tables first differ") {
    const Project project;
    CHECK(project.verdict("\nexpect(game.lives, 2)") ==
          "game.test.lua:3: got 3, want 2\n    expect(game.lives, 2) end)\n");
    CHECK(project.headline("expect('1', 1, 'score')") == "score: got \"1\", want 1");
    CHECK(project.headline("expect(1, 0x1.0001)") == "got 1 (0x0001.0000), want 1 (0x0001.0001)");
    CHECK(project.headline("expect(game.nothing)") == "got nil, want something true");
    CHECK(project.verdict("expect(game.hero, {x = 0, bag = {'key', 7}})")
              .starts_with("game.test.lua:2: at .bag[2]: got nil, want 7\n"
                           "     got: {bag={\"key\"}, x=0}\n"
                           "    want: {bag={\"key\", 7}, x=0}\n"));
    CHECK(project.verdict("local a, b = {}, {} a.me, b.me = a, b expect(a, b)") == "ok");
}
