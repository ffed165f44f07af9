// Layers, objects and stamps, and the room to work on them.
#include <doctest/doctest.h>

#include <random>

#include "api/api.hpp"
#include "runtime/media/png.hpp"
#include "runtime/replay/input_log.hpp"
#include "tests/support/workspace.hpp"
#include "tools/editor/editing/object_text.hpp"
#include "tools/editor/screens/editor.hpp"

using namespace mote;
using namespace mote::editor;

namespace {

const std::string cave_front = R"(-- Before the player.
== map cave_front over=cave b=blue ==
b.......
........
........
........
)";

const std::string cave_sky = R"(-- Above all.
== map cave_sky  over=cave g=green ==
g.......
........
........
........
)";

const std::string level_game = R"(mote cart 1
== sprite red ticks=2,2,5 ==
8 8 e

== sprite blue ==
c

== sprite green ==
b

== map cave r=red b=blue ==
rb......
b.......
........
........

)" + cave_front + "\n" + cave_sky +
                               R"(
== objects cave ==
-- The way out.
name=exit   class=door x=48 y=16 w=8 h=16 to="Deep cave" x-id=7
class=blue x=0.5 y=24

== map yard ==
..
)";

struct LevelFixture : Workspace {
    Editor editor{builtins(), write("game.cart", level_game)};

    LevelFixture() {
        editor.resize({400, 272});
        type("\t");
    }

    void give(std::vector<std::string> lines) {
        lines.emplace_back("-");
        for (const std::string& line : lines) editor.step(parse_input(line));
    }
    void type(std::string_view text) {
        for (const char code : text) editor.step({.moment = {.typed = {code}}});
    }
    void drag(Point from, Point to, int button = left_button, int key = 0) {
        for (const Mouse mouse :
             {Mouse{from.x, from.y, button}, Mouse{to.x, to.y, button}, Mouse{to.x, to.y, 0}}) {
            Input input{.held = {.mouse = mouse}};
            input.held.keys[key] = key != 0;
            editor.step(input);
        }
    }
    void click(Point at, int key = 0) { drag(at, at, left_button, key); }

    // Where a pixel, or the middle of a cell, of the cave is on the canvas.
    static Point pixel(int x, int y) { return {118 + x, 116 + y}; }
    static Point cell(int x, int y) { return pixel(8 * x + 4, 8 * y + 4); }
    static constexpr int control_key = 224, shift_key = 225;

    int colour_at(Point p) { return editor.canvas()->pixels[p.y * editor.canvas()->width + p.x]; }
    const Content& content() const { return editor.draft().content(); }
    std::string bytes() const { return editor.draft().bytes(); }
    std::string rows(int map = 0) const { return Spelling{{"r", "b", "g"}, false}.write(content().map(map)); }
    std::string objects() const { return objects_as_lines(content().objects(0).subspan(2)); }
};

std::string changed_level(std::string_view from, std::string_view to) {
    REQUIRE(contains(level_game, from));
    return replace_all(level_game, from, to);
}

}  // namespace

TEST_CASE_FIXTURE(LevelFixture, "layers are drawn in order over a chequer, and hiding one is not an edit") {
    CHECK(colour_at(pixel(0, 0)) == ink::green);
    CHECK(colour_at(cell(3, 2)) >= 16);
    type("..t");
    CHECK(colour_at(pixel(0, 0)) == ink::blue);
    type(",t");
    CHECK(colour_at(pixel(0, 0)) % 6 == 2);  // Either of the red sprite's frames.
    CHECK_FALSE(editor.draft().is_unsaved());
    click(cell(3, 0));
    CHECK(bytes() == changed_level("b=blue ==\nb.......", "b=blue R=red ==\nb..R...."));
    CHECK(colour_at(pixel(0, 0)) == ink::blue);
}

TEST_CASE_FIXTURE(LevelFixture, "a map's tiles move as they do in the game") {
    type(".t.t");
    std::string frames;
    for (int i = 0; i < 18; ++i) {
        editor.step({});
        frames += digit_text(colour_at(pixel(0, 0)));
    }
    CHECK(std::ranges::count(frames, '8') == 8);
    CHECK(std::ranges::count(frames, 'e') == 10);
}

TEST_CASE_FIXTURE(LevelFixture, "a layer is added, moved, renamed and deleted, each as a step of undo") {
    std::string expected;
    SUBCASE("add") {
        type("nmist\r");
        expected = level_game + "\n== map mist over=cave ==\n........\n........\n........\n........\n";
    }
    SUBCASE("move") {
        type(".><>");
        type("\x1a\x1a");
        expected = changed_level(cave_front + "\n" + cave_sky, cave_sky + "\n" + cave_front);
    }
    SUBCASE("rename") {
        type(".");
        click({386, 28});
        type("vines\r");
        expected = changed_level("cave_front", "vines");
    }
    SUBCASE("delete") {
        type("..");
        click({394, 28});
        expected = changed_level(cave_sky.substr(cave_sky.find("==")) + "\n", "");
    }
    type("\x13");
    CHECK(read("game.cart") == expected);
    type("\x1a\x13");
    CHECK(read("game.cart") == level_game);
}

TEST_CASE_FIXTURE(LevelFixture, "a layer that is both moved and renamed keeps its comments") {
    type(".>");
    click({386, 28});
    type("vines\r");
    CHECK(bytes() == replace_all(changed_level(cave_front + "\n" + cave_sky, cave_sky + "\n" + cave_front),
                                 "cave_front", "vines"));
}

TEST_CASE_FIXTURE(LevelFixture, "what is done to a map is done to its layers and objects") {
    type(".");
    SUBCASE("rename") {
        give({"key=59"});
        type("pit\r");
        CHECK(bytes() ==
              replace_all(replace_all(changed_level("map cave r", "map pit r"), "over=cave", "over=pit"),
                          "objects cave", "objects pit"));
    }
    SUBCASE("resize") {
        type(
            "\x05"
            "2x1\r");
        CHECK(rows(0) + rows(1) + rows(2) == "rb\nb.\ng.\n");
    }
    SUBCASE("duplicate") {
        type("\x04pit\r");
        const Content saved = CartFile("game.cart", bytes()).content;
        CHECK(saved.layers(4) == std::vector{4, 5, 6});
        CHECK(saved.assets.maps[6].name == "pit_sky");
        CHECK(std::ranges::equal(saved.objects(4), content().objects(0)));
    }
    SUBCASE("delete") {
        click({187, 12});
        CHECK(CartFile("game.cart", bytes()).content.names(Kind::map) == std::vector<std::string>{"yard"});
        CHECK_FALSE(contains(bytes(), "door"));
    }
    SUBCASE("the next map is not a layer") {
        type("]g");
        click({150, 132});
        CHECK(rows(3) == "rr\n");
    }
}

TEST_CASE_FIXTURE(LevelFixture,
                  "a stamp is repeated by each tool, and leaves what is under its empty cells") {
    drag(cell(1, 1), cell(0, 0), right_button);
    editor.step({.held = {.mouse = {cell(4, 0).x, cell(4, 0).y}}});
    CHECK(colour_at(pixel(40, 0)) == ink::blue);
    CHECK_FALSE(editor.draft().is_unsaved());
    SUBCASE("pencil") {
        drag(cell(3, 1), cell(6, 1));
        click(cell(2, 0));
        CHECK(rows() == "rbrb....\nb.brbrb.\n...b.b..\n........\n");
    }
    SUBCASE("line") {
        type("l");
        drag(cell(3, 0), cell(5, 2));
        CHECK(rows() == "rb.rb...\nb..b....\n.....rb.\n.....b..\n");
    }
    SUBCASE("rectangle") {
        type("r");
        drag(cell(7, 2), cell(3, 0), left_button, shift_key);
        CHECK(rows() == "rb.rbrbr\nb..b.b.b\n...rbrbr\n........\n");
    }
    SUBCASE("fill") {
        type("g");
        click(cell(3, 2));
        CHECK(rows() == "rbbrbrbr\nbb.b.b.b\nbrbrbrbr\n.b.b.b.b\n");
    }
}

TEST_CASE_FIXTURE(LevelFixture, "where the chosen layer is empty, a stamp is taken from one that shows") {
    type(".");
    drag(cell(0, 1), cell(1, 1), right_button);
    click(cell(4, 0));
    CHECK(rows(1).starts_with("b...b...\n"));
}

TEST_CASE_FIXTURE(LevelFixture,
                  "an editor that is left alone comes to rest, until the pointer or the file moves") {
    const auto moves = [&](const Input& input) {
        const Bitmap before = *editor.canvas();
        bool has_moved = false;
        for (int i = 0; i < 18; ++i) {
            editor.step(input);
            has_moved |= *editor.canvas() != before;
        }
        return has_moved;
    };
    editor.resize({128, 128});
    type("\t\t\t");
    CHECK(moves({}));
    for (int i = 0; i < 15 * frames_per_second; ++i) editor.step({});
    CHECK_FALSE(moves({}));
    SUBCASE("pointer") {
        CHECK(moves({.held = {.mouse = {0, 1}}}));
    }
    SUBCASE("file") {
        write("game.cart", changed_level("x=48", "x=40"));
        CHECK(moves({}));
    }
}

TEST_CASE("a stamp is dragged out of a .p8's sheet") {
    const Workspace folder;
    Editor editor(builtins(), folder.path("new.p8"));
    for (const char* line : {"type=%09", "mouse=20,108,1", "mouse=12,100,1", "-", "mouse=3,28,1", "-"})
        editor.step(parse_input(line));
    CHECK(editor.draft().content().map(0).part({0, 0, 3, 2}).cells ==
          std::vector<int16_t>{1, 2, 0, 17, 18, 0});
}

TEST_CASE_FIXTURE(LevelFixture,
                  "a new object is like the last, by a click or a drag, on the grid or off it") {
    type("o");
    click(cell(6, 2));
    click(pixel(19, 3));
    drag(cell(4, 1), cell(3, 0));
    click({20, 245});  // The green sprite.
    click(pixel(35, 27), control_key);
    CHECK(objects() ==
          "class=door x=16 y=0 w=8 h=16 to=\"Deep cave\"\n"
          "class=door x=24 y=0 w=16 h=16 to=\"Deep cave\"\n"
          "class=green x=35 y=27 w=1 h=1\n");
    CHECK(colour_at(pixel(0, 24)) == ink::blue);
    type("\t\x1a\x1a\x1a");
    CHECK(bytes() == level_game);
    CHECK(colour_at(pixel(0, 0)) == ink::green);
}

TEST_CASE_FIXTURE(LevelFixture, "moving and resizing an object changes only those words") {
    type("o");
    drag(cell(6, 2), cell(6, 2) + Point{1, 1});
    CHECK(bytes() == level_game);
    drag(cell(6, 2), cell(3, 2) + Point{2, -2});
    CHECK(bytes() == changed_level("x=48", "x=24"));
    drag(pixel(23, 15), pixel(9, 17));
    CHECK(bytes() == changed_level("x=48 y=16 w=8", "x=8 y=16 w=24"));
    type("\x1a\x1a\x01");
    give({"key=225 key=82"});
    CHECK(bytes() == replace_all(changed_level("y=16", "y=15"), "y=24", "y=23"));
}

TEST_CASE_FIXTURE(LevelFixture, "a new object of another class drops the properties that it borrowed") {
    type("o");
    click(cell(6, 2));
    click(cell(2, 1));
    type("\rbat\r");
    CHECK(objects() == "class=bat x=16 y=8 w=8 h=16\n");
    click(cell(6, 2));
    type("\rgate\r");
    CHECK(contains(bytes(), "class=gate x=48 y=16 w=8 h=16 to=\"Deep cave\""));
}

TEST_CASE_FIXTURE(LevelFixture, "objects are copied as lines of a cart, pasted, duplicated and deleted") {
    type("o");
    click(pixel(1, 25));
    type("\x03");
    CHECK(editor.take_copied() == "class=blue x=0.5 y=24\n");
    editor.step({.held = {.mouse = {cell(2, 1).x, cell(2, 1).y}},
                 .moment = {.pasted = "class=a x=1 y=1\r\nclass=b x=2 y=3 é=1"}});
    type("d");
    CHECK(objects() ==
          "class=a x=16 y=8\nclass=b x=17 y=10 \"é\"=1\nclass=a x=24 y=8\nclass=b x=25 y=10 \"é\"=1\n");
    give({"paste=nonsense"});
    CHECK(content().objects(0).size() == 6);
    type("\x01\b");
    CHECK(contains(bytes(), "== objects cave ==\n-- The way out.\n\n== map yard"));
}

TEST_CASE_FIXTURE(LevelFixture, "an object's form takes any text, and refuses what a cart cannot hold") {
    type("o");
    click(cell(6, 2));
    click(cell(6, 2));
    type(
        "\x86"
        "ate\t\t\t\t\t\tsay=\x87i, \"you\" \\\tx=1\r");  // With Shift, G and H arrive as glyphs.
    CHECK(bytes() == level_game);
    give({"key=225 type=%09"});
    type("locked\ttrue\r");
    CHECK(bytes() == replace_all(changed_level("class=door", "class=Gate"), "x-id=7",
                                 R"(x-id=7 say="Hi, \"you\" \\" locked=true)"));
}

TEST_CASE("a typed value is a number or a boolean only if it looks like one") {
    using enum MapObject::Property::Type;
    CHECK(read_typed("k", "-1.5").type == number);
    CHECK(read_typed("k", "false").type == boolean);
    CHECK_THROWS_AS(read_typed("k", "40000"), Refusal);
    for (const char* words :
         {"12", "true", "40000", "two\nlines", "", " 1", "\"Hi\"", "a=b c=d", "1 k=2", "é'", "-"}) {
        const MapObject::Property property{.key = "k", .text = words};
        CHECK(read_typed("k", typed_value(property)) == property);
    }
    CHECK(typed_value({.key = "k", .text = "say \"Hi\""}) == "say \"Hi\"");
}

TEST_CASE_FIXTURE(LevelFixture, "layers and objects are merged with changes from outside") {
    const auto outside = [&](const std::string& text) {
        write("game.cart", text);
        give({"-", "-", "-"});
    };
    const std::string mist = "\n== map mist over=cave ==\n.\n";
    SUBCASE("my order stays when the file's objects change") {
        type(".>");
        outside(changed_level("x=48", "x=40"));
        CHECK(bytes() ==
              replace_all(changed_level(cave_front + "\n" + cave_sky, cave_sky + "\n" + cave_front), "x=48",
                          "x=40"));
    }
    SUBCASE("the file's order stays when my objects change") {
        type("o");
        drag(cell(6, 2), cell(5, 2));
        const std::string theirs = changed_level(cave_front + "\n" + cave_sky, cave_sky + "\n" + cave_front);
        outside(theirs);
        CHECK(bytes() == replace_all(theirs, "x=48", "x=40"));
    }
    SUBCASE("both change the objects") {
        type("o");
        drag(cell(6, 2), cell(5, 2));
        outside(changed_level("x=48", "x=8"));
        CHECK(editor.draft().conflict() == "objects cave");
        type("m");
        CHECK(bytes() == changed_level("x=48", "x=40"));
    }
    SUBCASE("a renamed map keeps its layers and objects") {
        give({"key=59"});
        type("pit\r");
        const std::string mine = bytes();
        outside(changed_level("\nc\n", "\n1\n"));
        CHECK(bytes() == replace_all(mine, "\nc\n", "\n1\n"));
    }
    SUBCASE("the file adds a layer to a map that I have deleted") {
        click({187, 12});
        outside(changed_level("\nc\n", "\n1\n") + mist);
        CHECK(editor.draft().conflict() == "map cave");
        SUBCASE("mine") {
            type("m");
            CHECK(content().names(Kind::map) == std::vector<std::string>{"yard"});
        }
        SUBCASE("theirs") {
            type("t");
            CHECK(content().layers(content().find(Kind::map, "cave").value_or(0)).size() == 2);
        }
        CHECK(contains(bytes(), "\n1\n"));
    }
}

TEST_CASE_FIXTURE(LevelFixture, "layers and objects come back from the backup") {
    type(".>nmist\r<o");
    click(cell(3, 0));
    const std::string mine = bytes();
    REQUIRE(editor.finish());
    shell("mkdir later && cp game.cart game.cart.unsaved later");
    Draft later(path("later/game.cart"));
    REQUIRE(later.adopt_backup());
    later.restore_backup();
    CHECK(later.bytes() == mine);
    CHECK(later.content() == CartFile("game.cart", mine).content);
}

TEST_CASE_FIXTURE(LevelFixture, "a frame's ticks go with it") {
    const auto has_ticks = [&](const std::string& ticks) {
        return contains(bytes(), "red ticks=" + ticks + " ");
    };
    type("\t\t\t,<");
    CHECK(has_ticks("2,5,2"));
    type("n");
    click({120, 226});
    CHECK(has_ticks("2,5,6,2"));
    click({28, 226});
    CHECK(has_ticks("2,5,2"));
    type(",k");
    CHECK(has_ticks("5"));
}

TEST_CASE("whatever is done to a level at any size, it is saved as it is shown") {
    const Workspace folder;
    const std::string typed = "\t\r\r\r\x1b\x04\x1a\x1a\x19\x01\x18\b[]bglrooonnpdtyk<<>>,..-= 3\"";
    std::mt19937 dice(2);
    const auto roll = [&](size_t sides) { return static_cast<int>(dice() % sides); };
    Editor editor(builtins(), folder.write("game.cart", level_game));
    for (const Point size : {Point{400, 272}, {128, 128}, {129, 300}, {500, 128}}) {
        editor.resize(size);
        for (int i = 0; i < 1500; ++i) {
            Input input{.held = {.mouse = {roll(size.x), roll(size.y), roll(3)}},
                        .moment = {.wheel = roll(9) / 4 - 1}};
            if (roll(3) == 0) input.moment.typed = typed[roll(typed.size())];
            input.held.keys.set(roll(2) == 0 ? 70 + roll(13) : 222 + roll(6));
            editor.react(input);
            if (i % 50 != 0) continue;
            const Content& shown = editor.draft().content();
            const Content saved = CartFile("game.cart", editor.draft().bytes()).content;
            REQUIRE(saved.count(Kind::map) == shown.count(Kind::map));
            for (int map = 0; map < shown.count(Kind::map); ++map) {
                const int same = saved.find(Kind::map, shown.assets.maps[map].name).value_or(0);
                const auto level = [](const Content& content, int index) {
                    const std::vector<int> layers = content.layers(index);
                    return std::ranges::find(layers, index) - layers.begin();
                };
                CHECK((level(saved, same) == level(shown, map) &&
                       std::ranges::equal(saved.objects(same), shown.objects(map))));
            }
        }
    }
}

TEST_CASE("--size gives a script more room, and the game keeps its own pixels") {
    const Workspace folder;
    folder.write("game.cart", level_game);
    const auto size_after = [&](const std::string& options) {
        folder.mote("edit game.cart --headless --screenshot last.png " + options);
        const Bitmap picture = decode_png("last.png", *folder.read("last.png"), palette);
        return Point{picture.width, picture.height};
    };
    folder.write("play", "0 type=%12\n5 -\n");
    CHECK(size_after("--frames 1") == Point{128, 128});
    CHECK(size_after("--frames 1 --size 300x140 --scale 2") == Point{600, 280});
    CHECK(size_after("--input play --size 300x140") == Point{128, 128});
    for (const std::string size : {"127x128", "300", "300x200x2", "128x2049"})
        CHECK(folder.mote("edit game.cart --headless --frames 1 --size " + size).exit == 2);
}
