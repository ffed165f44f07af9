#include "tools/editor/screens/editor.hpp"

#include <doctest/doctest.h>

#include <random>

#include "api/api.hpp"
#include "runtime/cart/sections.hpp"
#include "runtime/replay/input_log.hpp"
#include "tests/support/workspace.hpp"

using namespace mote;
using namespace mote::editor;

namespace {

const std::string game = R"(mote cart 1
== code ==
function _draw() cls(1) spr("dot", 0, 0) end

== sprite dot ==
....
....
....
....

== map room ==
...
...

== sound beep ==
a4

== music tune ==
.
.
)";

struct EditorFixture : Workspace {
    Editor editor{builtins(), write("game.cart", game)};
    bool has_sounded = false;

    // Each is a line of an input file, and all is let go at the end.
    void give(std::vector<std::string> lines) {
        lines.emplace_back("-");
        for (const std::string& line : lines)
            for (const int16_t sample : editor.step(parse_input(line))) has_sounded |= sample != 0;
    }
    void type(std::string_view text) {
        for (const char code : text) editor.step({.moment = {.typed = {code}}});
    }
    void drag(Point from, Point to) {
        for (const Mouse mouse : {Mouse{from.x, from.y, 1}, Mouse{to.x, to.y, 1}, Mouse{to.x, to.y, 0}})
            editor.step({.held = {.mouse = mouse}});
    }
    void click(Point at) { drag(at, at); }
    void stroke(Point from, Point to) {
        drag({20 + 16 * from.x, 32 + 16 * from.y}, {20 + 16 * to.x, 32 + 16 * to.y});
    }

    std::string rows(int frame = 0) const {
        return Spelling::of_colours().write(editor.draft().content().picture({0, frame}));
    }
    bool has(std::string_view text) const { return contains(editor.draft().bytes(), text); }
    bool shows(int colour, Rect area) {
        bool is_there = false;
        const Bitmap& canvas = *editor.canvas();
        for_each_point(area, [&](Point p) { is_there |= canvas.pixels[p.y * canvas.width + p.x] == colour; });
        return is_there;
    }
};

}  // namespace

TEST_CASE_FIXTURE(EditorFixture, "each tool draws its shape, as one step of undo") {
    std::string expected;
    const auto use = [&](const char* key, Point to, const char* picture) {
        type(key);
        stroke({0, 0}, to);
        expected = picture;
    };
    SUBCASE("pencil") {
        use("b", {3, 0}, "7777\n....\n....\n....\n");
    }
    SUBCASE("line") {
        use("l", {3, 3}, "7...\n.7..\n..7.\n...7\n");
    }
    SUBCASE("rectangle") {
        use("r", {3, 2}, "7777\n7..7\n7777\n....\n");
    }
    SUBCASE("circle") {
        use("c", {3, 3}, ".77.\n7..7\n7..7\n.77.\n");
    }
    SUBCASE("fill") {
        use("g", {0, 0}, "7777\n7777\n7777\n7777\n");
    }
    CHECK(rows() == expected);
    type("\x1a");
    CHECK(editor.draft().bytes() == game);
    type("\x19");
    CHECK(rows() == expected);
}

TEST_CASE_FIXTURE(EditorFixture, "a selection is flipped, shifted and copied as rows of text") {
    give({"paste=12..%0a34.5"});
    type("s");
    stroke({0, 0}, {1, 1});
    type("h");
    CHECK(rows() == "21..\n43.5\n....\n....\n");
    give({"key=225 key=81"});
    type("\x03");
    CHECK(editor.take_copied() == "43\n21\n");
    give({"paste=hello"});
    CHECK(rows() == "43..\n21.5\n....\n....\n");
}

TEST_CASE_FIXTURE(EditorFixture, "a new frame shows the one before as an onion skin, and can be moved") {
    stroke({0, 0}, {0, 0});
    type("ne");
    stroke({0, 0}, {0, 0});
    const Rect first_pixel{17, 29, 31, 43};
    CHECK(shows(ink::red, first_pixel));
    type("o");
    CHECK_FALSE(shows(ink::red, first_pixel));
    type("<");
    CHECK(has("== sprite dot ticks=8 ==\n.... 7...\n"));
}

TEST_CASE_FIXTURE(EditorFixture, "a map is painted with the cart's sprites") {
    type("\t");
    drag({54, 54}, {62, 54});
    CHECK(has("== map room D=dot ==\nDD.\n...\n"));
    type(
        "\x05"
        "2x1\r");
    CHECK(has("== map room D=dot ==\nDD\n\n"));
}

TEST_CASE_FIXTURE(EditorFixture, "notes are typed or drawn, and heard at once") {
    type("\t\t");
    give({"key=79"});
    CHECK_FALSE(has_sounded);
    give({"key=29", "key=6"});
    CHECK(has_sounded);
    CHECK(has("\na4 c4 e4\n"));
    click({26, 28});
    click({3, 97 - 36});
    CHECK(has("\nc5:square c4 e4\n"));
}

TEST_CASE_FIXTURE(EditorFixture, "music is arranged from sounds, and loops") {
    type("\t\t\t\r");
    give({"key=81", "type=%0d"});
    click({12, 44});
    CHECK(has("== music tune ==\nbeep\n[ . ]\n"));
}

TEST_CASE_FIXTURE(EditorFixture, "one key plays the unsaved work, and comes back") {
    stroke({0, 0}, {0, 0});
    give({"type=%12", "-", "-", "-", "-"});
    CHECK(editor.is_playing());
    CHECK(editor.picture()[0] == 7);
    CHECK(editor.picture()[1] == 1);
    type("\x12");
    CHECK_FALSE(editor.is_playing());
    CHECK(read("game.cart") == game);
}

TEST_CASE_FIXTURE(EditorFixture, "quitting with unsaved work asks first") {
    stroke({0, 0}, {0, 0});
    type("\x11k");
    CHECK_FALSE(editor.is_done());
    SUBCASE("save") {
        type("\x11s");
        CHECK(contains(*read("game.cart"), "7..."));
    }
    SUBCASE("discard") {
        type(
            "\x11"
            "d");
        CHECK(read("game.cart") == game);
    }
    CHECK(editor.is_done());
    CHECK_FALSE(editor.draft().has_backup());
}

TEST_CASE_FIXTURE(EditorFixture, "an editor that never finished offers its work to the next") {
    stroke({0, 0}, {0, 0});
    give(std::vector<std::string>(30, "-"));
    write("keys", "0 type=r\n1 type=%13\n");
    shell("mkdir later && cp game.cart game.cart.unsaved later");
    CHECK(mote("edit later/game.cart --headless --input keys --screenshot last.png").exit == 0);
    CHECK(contains(*read("later/game.cart"), "7..."));
    CHECK(read("last.png"));
}

TEST_CASE_FIXTURE(EditorFixture, "a change from outside shows by itself, and a clash is asked about") {
    write("game.cart", replace_all(game, "....", "...1"));
    give({"-", "-", "-"});
    CHECK(rows() == "...1\n...1\n...1\n...1\n");
    stroke({0, 0}, {0, 0});
    write("game.cart", replace_all(game, "....", "...2"));
    give({"-", "-", "-", "type=m"});
    CHECK(rows() == "7..1\n...1\n...1\n...1\n");
}

TEST_CASE_FIXTURE(EditorFixture, "a stroke is not split or led astray by a change from outside") {
    editor.step(parse_input("mouse=20,32,1"));
    write("game.cart", replace_all(game, "== sprite dot", "== sprite first ==\n....\n\n== sprite dot"));
    give(
        {"mouse=20,32,1", "mouse=20,32,1", "mouse=20,32,1", "mouse=36,32,1", "mouse=36,32,0", "-", "-", "-"});
    stroke({3, 0}, {3, 0});
    CHECK(has("== sprite first ==\n....\n\n== sprite dot ==\n77.7\n"));
}

TEST_CASE_FIXTURE(EditorFixture, "a stroke that ends on another page draws no more") {
    give({"mouse=20,32,1", "mouse=20,32,1 type=%09"});
    type("\t\t");
    give({"mouse=68,80,0 type=%09"});
    CHECK(rows() == "7...\n....\n....\n....\n");
}

TEST_CASE_FIXTURE(EditorFixture, "undo goes to the asset that it changes") {
    stroke({0, 0}, {0, 0});
    type("\t\t\x1a");
    stroke({1, 0}, {1, 0});
    CHECK(rows() == ".7..\n....\n....\n....\n");
}

TEST_CASE_FIXTURE(EditorFixture, "drawing past the end of a sound makes it longer") {
    type("\t\t");
    click({27, 97 - 24});
    CHECK(has("\na4 . . c4\n"));
}

TEST_CASE_FIXTURE(EditorFixture, "a large map opens where there is something to see, with a scroll bar") {
    write("game.cart", "mote cart 1\n== sprite a ==\nb\n== map m a=a ==\n." + std::string(40, '\n') + "a\n");
    give({"-", "-", "-", "type=%09"});
    CHECK(shows(ink::green, {0, 25, screen_side, 96}));
    CHECK(shows(ink::silver, {127, 90, screen_side, 96}));
    CHECK_FALSE(shows(ink::silver, {127, 25, screen_side, 60}));
}

TEST_CASE("a .p8's map is painted with sprite 1 to begin with") {
    const Workspace folder;
    Editor editor(builtins(), folder.path("new.p8"));
    for (const char* line : {"type=%09", "mouse=3,28,1", "-"}) editor.step(parse_input(line));
    CHECK(editor.draft().content().map(0).at({0, 0}) == 1);
}

TEST_CASE_FIXTURE(EditorFixture, "a paste that is cut off says so") {
    const Rect status{0, 121, screen_side, screen_side};
    give({"paste=1111"});
    CHECK_FALSE(shows(ink::yellow, status));
    give({"paste=11111"});
    CHECK(shows(ink::yellow, status));
}

TEST_CASE_FIXTURE(EditorFixture, "tags are typed, and added to") {
    type("tsolid\r");
    click({115, 20});
    type("9\r");
    CHECK(has("== sprite dot tags=solid ==\n"));
    type("\bhot\r");
    CHECK(has("== sprite dot tags=solid,hot ==\n"));
}

TEST_CASE_FIXTURE(EditorFixture, "a sample is played, and may be removed from outside as it plays") {
    write("game.cart", game + write_sample({"voice", std::vector<int16_t>(sample_rate, 9000)}));
    give({"-", "-", "-"});
    type("\t\t]");
    give({"-"});
    CHECK_FALSE(has_sounded);
    give({"type=%20"});
    CHECK(has_sounded);
    write("game.cart", game);
    give(std::vector<std::string>(10, "-"));
    has_sounded = false;
    give({"-"});
    CHECK_FALSE(has_sounded);
}

TEST_CASE_FIXTURE(EditorFixture, "work that cannot be saved can be put aside for the next start") {
    stroke({0, 0}, {0, 0});
    write("game.cart", game + "== broken ==\n");
    type("\x11s");
    CHECK_FALSE(editor.is_done());
    type("p");
    CHECK(editor.is_done());
    CHECK(editor.finish() == path("game.cart.unsaved"));
}

TEST_CASE_FIXTURE(EditorFixture, "the smallest and the largest pictures can be drawn on") {
    for (const std::string size : {"1x1", "1024x1023"}) {
        for (const char* page : {"", "\t"}) {
            type(std::string(page) + "\x05" + size + "\r");
            const Content before = editor.draft().content();
            click({*page == 0 ? 48 : 64, 60});
            CHECK(editor.draft().content() != before);
        }
        type("\t\t\t\x13");
        CHECK(CartFile("game.cart", *read("game.cart")).content == editor.draft().content());
    }
}

TEST_CASE("the preview moves at the rate at which the game really updates") {
    const Workspace folder;
    const auto frames_until_it_moves = [&](const std::string& code) {
        Editor editor(builtins(), folder.write("game.cart", "mote cart 1\n== code ==\n" + code +
                                                                "\n== sprite a ticks=10 ==\n8 9\n"));
        const Bitmap first = *editor.canvas();
        int frames = 0;
        for (editor.step({}); *editor.canvas() == first && frames < 100; ++frames) editor.step({});
        return frames;
    };
    folder.write("rules.lua", "function _update60() end");
    CHECK(frames_until_it_moves("require('rules')") == 10);
    CHECK(frames_until_it_moves("#include rules.lua") == 10);
    CHECK(frames_until_it_moves("require('rules') function _init() while true do end end") == 10);
    CHECK(frames_until_it_moves("function _update() end -- not _update60") == 20);
    CHECK(frames_until_it_moves("this is not Lua") == 20);
}

TEST_CASE("a path that does not exist starts a cart") {
    const Workspace folder;
    folder.write("keys", "0 type=%0e\n1 type=hero%0d\n2 type=%13\n");
    CHECK(folder.mote("edit new.cart --headless --input keys").exit == 0);
    CHECK(contains(*folder.read("new.cart"), "== sprite hero =="));
    CHECK(folder.mote("check new.cart").exit == 0);
    CHECK(contains(folder.mote("edit new.png --headless --frames 1").errors, "ends in .cart or .p8"));
}

TEST_CASE("whatever is clicked and typed, the work can be saved and read back") {
    const Workspace folder;
    const std::string typed = "\t\t\r\r\r\x1b\x1b\x0e\x04\x05\x0f\x1a\x19\x03\x18\x13[]begsrlchvnqw<>,.-= 3";
    std::mt19937 dice(1);
    const auto roll = [&](size_t sides) { return static_cast<int>(dice() % sides); };
    for (const std::string& path : {folder.write("game.cart", game), folder.path("new.p8")}) {
        Editor editor(builtins(), path);
        for (int i = 0; i < 4000; ++i) {
            Input input{.held = {.mouse = {roll(140) - 6, roll(140) - 6, roll(3)}},
                        .moment = {.wheel = roll(5) / 2 - 1}};
            if (roll(3) == 0) input.moment.typed = typed[roll(typed.size())];
            input.held.keys.set(roll(83));
            editor.react(input);
        }
        CHECK_NOTHROW(CartFile(path, editor.draft().bytes()));
    }
}

TEST_CASE("a try of the game prints, reports its error, and is a new game each time") {
    const Workspace here;
    here.write("game.cart", "mote cart 1\n== code ==\nprinth(rnd())\nfunction _draw() missing() end\n");
    here.write("try.input", "1 type=%12\n2 -\n8 type=%12\n9 -\n10 type=%12\n11 -\n20 -\n");
    const Workspace::Result result = here.mote("edit game.cart --headless --input try.input");
    const std::vector<std::string_view> lines = split_at(result.output, '\n');
    REQUIRE(lines.size() == 3);
    CHECK(lines[0] != lines[1]);
    CHECK(contains(result.errors, "game.cart:4: in function '_draw'"));
}
