// The sound and music editors, worked as a user works them.
#include <doctest/doctest.h>

#include <random>
#include <set>

#include "api/api.hpp"
#include "runtime/cart/sections.hpp"
#include "runtime/replay/input_log.hpp"
#include "tests/support/workspace.hpp"
#include "tools/editor/screens/editor.hpp"

using namespace mote;
using namespace mote::editor;

namespace {

const std::string song_cart = R"(mote cart 1
== sound lead speed=2 ==
-- The hook.
c4 d4 | e4 f4

== sound bass speed=2 wave=saw ==
c3 . g3 .

== sound drums speed=2 ==
c3:drop c5:noise c3:drop c5:noise

== music tune ==
lead bass drums
.    bass drums
)";

// Words of an input file.
namespace keys {
const std::string right = "key=79", left = "key=80", down = "key=81", up = "key=82", home = "key=74",
                  end = "key=77", insert = "key=73", erase = "key=76", shift = "key=225 ",
                  control = "key=224 ", alt = "key=226 ", c = "key=29", e = "key=6", g = "key=5",
                  f5 = "key=62", f6 = "key=63", f7 = "key=64";
}

struct Studio : Workspace {
    explicit Studio(const std::string& text = song_cart, const std::string& name = "game.cart")
        : editor(builtins(), text.empty() ? path(name) : write(name, text)) {
        type("\t\t\t");
    }

    void press(const std::vector<std::string>& lines) {
        for (const std::string& line : lines) {
            editor.react(parse_input(line));
            editor.react({});
        }
    }
    void type(std::string_view text) {
        for (const char code : text) editor.react({.moment = {.typed = {code}}});
    }
    void command(std::string_view letters) {
        for (const char letter : letters) type(std::string{ctrl(letter)});
    }
    void paste(const std::string& text) { editor.react({.moment = {.pasted = text}}); }
    void to_sounds() { press({keys::shift + "type=%09"}); }
    std::vector<int16_t> listen(int frames) {
        std::vector<int16_t> samples;
        for (int i = 0; i < frames; ++i) std::ranges::copy(editor.step({}), std::back_inserter(samples));
        return samples;
    }

    const Content& content() const { return editor.draft().content(); }
    std::string text() const { return editor.draft().bytes(); }
    bool has(std::string_view part) const { return contains(text(), part); }

    Editor editor;
};

bool is_quiet(std::span<const int16_t> samples) {
    return std::ranges::count(samples, 0) == std::ssize(samples);
}

// What is heard of a looping song from a while after an edit, when a typed note has died away.
std::vector<int16_t> heard_after(const std::string& cart, const std::function<void(Studio&)>& edit) {
    Studio studio(cart);
    studio.command("tl");
    studio.listen(9);
    edit(studio);
    studio.listen(14);
    return studio.listen(20);
}

}  // namespace

TEST_CASE_FIXTURE(Studio, "the tracker types notes and their columns, and changes nothing else") {
    command("t");
    press({keys::down, keys::g});
    CHECK(text() == replace_all(song_cart, "c4 d4", "c4 g4"));
    for (const char* digit : {"5", "3", "7", "2"}) {
        press({keys::right});
        type(digit);
        press({keys::up});
    }
    CHECK(has("c4 g4 | e5:square:7:vibrato f4"));
    type("9");
    command("zzzzz");
    CHECK(text() == song_cart);
    // Undo has stayed in the tracker, and is on the note that it changed.
    type(".");
    CHECK(has("c4 . | e4"));
}

TEST_CASE_FIXTURE(Studio, "a note in a silent channel makes a sound like the pattern's others") {
    command("t");
    press({keys::control + keys::down});
    type("+");
    press({keys::c, keys::e});
    CHECK(has("== sound tune_1a wave=triangle speed=2 volume=5 ==\nc4 . e4 .\n"));
    CHECK(has("\ntune_1a bass drums"));
    command("zz");
    CHECK(text() == song_cart);
}

TEST_CASE("in a .p8 the tracker takes free sfx, and sets their length") {
    Studio studio("", "new.p8");
    studio.command("tg");
    studio.type("9 12\r");
    studio.press({keys::c, keys::control + keys::right, keys::e});
    CHECK(studio.content().patterns(0)[0].sounds == std::array{8, 9, -1, -1});
    const Sound second = studio.content().sound(9);
    CHECK(std::array{second.speed, second.loop_start, second.loop_end} == std::array{9, 12, 0});
    CHECK(describe_note(second.notes[1]) == "e4 triangle 5");

    Content full = studio.content();
    for (int i = 2; i < sfx_count; ++i) add_track(full, second);
    CHECK_THROWS_AS(add_track(full, second), Refusal);
}

TEST_CASE_FIXTURE(Studio, "a pattern can have its own copy of a shared sound") {
    command("t");
    press({keys::control + keys::right});
    command("uu");
    press({keys::e});
    CHECK(has("lead bass2 drums\n.    bass drums"));
    CHECK(has("\nc3 . g3 .\n"));
    CHECK(has("\ne4 . g3 .\n"));
}

TEST_CASE_FIXTURE(Studio, "a block of several channels is cut, pasted, pushed down and pulled up") {
    command("t");
    press({keys::shift + keys::down, keys::shift + keys::right});
    command("x");
    const std::string copied = *editor.take_copied();
    CHECK(contains(copied, "wave=saw speed=2 volume=5 ==\nc3 .\n"));
    CHECK(has(". . | e4 f4"));
    press({keys::down, keys::control + keys::left});
    paste(copied);
    CHECK(has(". . | c4 d4"));
    CHECK(has("\n. . c3 .\n"));
    command("k");
    CHECK(has(". c4 | d4 ."));
    press({keys::insert, keys::insert});
    CHECK(has(". . | . c4"));

    const std::string before = text();
    for (const char* junk : {"c4 h9", "== music a ==\nlead", "== sprite a ==\n1", "== ==", " "}) paste(junk);
    CHECK(text() == before);
}

TEST_CASE("transposing moves each sound once, spares drums, and refuses to clip") {
    Studio studio(replace_all(song_cart, "lead bass drums", "lead bass drums lead"));
    SUBCASE("a block") {
        studio.command("taa");
        studio.press({keys::alt + keys::up});
        CHECK(studio.has("\nc#3 . g#3 .\n"));
    }
    SUBCASE("a pattern, whose shared sounds are copied") {
        studio.press({keys::alt + keys::up});
        CHECK(studio.has("lead bass2 drums lead\n.    bass drums"));
        CHECK(studio.has("\nc3 . g3 .\n"));
    }
    CHECK(studio.has("c#4 d#4 | f4 f#4"));
    CHECK(studio.has("c3:drop c5:noise c3:drop c5:noise"));
    studio.press({keys::alt + keys::shift + keys::down});
    const std::string lowest = studio.text();
    CHECK(studio.has("c#2 . g#2 ."));
    studio.press({keys::alt + keys::shift + keys::down});
    CHECK(studio.text() == lowest);
}

TEST_CASE_FIXTURE(Studio, "patterns are copied with their sounds, into this cart or another") {
    command("ac");
    const std::string copied = *editor.take_copied();
    press({keys::end});
    paste(copied);
    CHECK(content().assets.sounds.size() == 3);
    CHECK(content().patterns(0).size() == 4);
    press({keys::shift + keys::up});
    command("k");
    CHECK(text() == song_cart);

    Studio other("", "new.p8");
    other.paste(copied);
    other.paste(copied);
    CHECK(other.content().patterns(0)[2].sounds == std::array{8, 9, 10, -1});
    CHECK(track(other.content(), 9).notes == content().sound(1).notes);
}

TEST_CASE("empty patterns that are pasted at the end of a .p8 leave the cursor on its last") {
    Studio studio("", "new.p8");
    studio.press({keys::end});
    studio.paste("sfx3\n.\n.\n");
    studio.type("}");
    CHECK(studio.content().patterns(0).back() == PatternData{{3, -1, -1, -1}, false, true});
}

TEST_CASE("patterns come and go without breaking a loop, or renumbering a .p8's other pieces") {
    Content content{.is_numbered = true};
    Patterns patterns(pattern_count);
    for (const int i : {0, 1, 2, 8}) patterns[i].sounds[0] = i;
    patterns[1].loop_start = patterns[2].loop_back = true;
    content.set_patterns(0, patterns);

    CHECK(replace_patterns(content, 0, {3, 3}, {patterns[0], patterns[0]}).empty());
    CHECK(content.patterns(0)[4].loop_back);
    CHECK(content.patterns(0)[8] == patterns[8]);
    CHECK(replace_patterns(content, 0, {3, 5}, {}).empty());
    CHECK(content.patterns(0) == patterns);
    replace_patterns(content, 0, {0, 2}, {});
    CHECK(content.patterns(0)[0] == PatternData{patterns[2].sounds, true, true});
    CHECK(contains(replace_patterns(content, 0, {1, 1}, Patterns(10, patterns[0])), "music(8)"));
    CHECK_THROWS_AS(replace_patterns(content, 0, {1, 1}, Patterns(60, patterns[0])), Refusal);
}

TEST_CASE("a new speed keeps the channels in step, and other patterns too") {
    Studio studio(replace_all(song_cart, "bass speed=2", "bass speed=4"));
    studio.command("g");
    studio.type("3\r");
    const auto speeds = [&](int pattern) {
        const std::vector<Sound> tracks = tracks_in(studio.content(), 0, pattern);
        return std::array{tracks[1].speed, tracks[2].speed};
    };
    CHECK(speeds(0) == std::array{6, 3});
    CHECK(speeds(1) == std::array{4, 2});
}

TEST_CASE_FIXTURE(Studio, "digits go to the whole selection, column after column") {
    command("ta");
    press({keys::right, keys::right, "type=4", keys::right, "type=2"});
    CHECK(has("c4:pulse:2 d4:pulse:2 | e4:pulse:2 f4:pulse:2"));
}

TEST_CASE("in a .p8, moving a loop's start and marking its end again keeps the loop") {
    Studio studio("", "new.p8");
    studio.press({keys::down, "type=}", keys::up, "type={", keys::down, "type={", "type=}"});
    CHECK(studio.content().patterns(0)[1].loop_back);
    studio.type("{}");
    CHECK(studio.content().patterns(0)[1] == PatternData{});
}

TEST_CASE("a muted channel is silent, and still sets the pattern's length") {
    const std::string cart =
        "mote cart 1\n== sound a speed=5 ==\nc4 e4\n== sound b speed=4 ==\n[ c3 g3 ]\n== music m ==\na b\n";
    const auto play = [](const std::string& text, const std::vector<std::string>& presses) {
        Studio studio(text);
        studio.press(presses);
        studio.command("l");
        return studio.listen(30);
    };
    const std::vector<int16_t> without = play(replace_all(cart, "c4 e4", ". ."), {});
    CHECK(play(cart, {}) != without);
    CHECK(play(cart, {keys::f5}) == without);
    CHECK(play(cart, {keys::shift + keys::f6}) == without);
    CHECK(play(cart, {keys::shift + keys::f6, keys::shift + keys::f6}) == play(cart, {}));
    CHECK(is_quiet(play(cart, {keys::f5, keys::f6})));
}

TEST_CASE("a loop in the editor is sample for sample the loop of the game") {
    Studio marked(replace_all(song_cart, "lead bass drums\n", "[ lead bass drums ]\n")), repeated;
    marked.type(" ");
    repeated.command("p");
    CHECK(marked.listen(30) == repeated.listen(30));
}

TEST_CASE("an edit is heard in the pattern that is playing, with no restart") {
    const std::string cart = "mote cart 1\n== sound a speed=16 ==\n. . . .\n== music m ==\na\n";
    const std::vector<int16_t> written =
        heard_after(replace_all(cart, ". . . .", ". . . c4"), [](Studio&) {});
    CHECK_FALSE(is_quiet(written));
    CHECK(heard_after(cart, [](Studio& studio) { studio.press({keys::end, keys::c}); }) == written);
    CHECK(heard_after(cart, [](Studio& studio) {
              studio.press({keys::control + keys::right, keys::end, keys::c});
          }) == written);
}

TEST_CASE_FIXTURE(Studio, "the cursor can follow the music") {
    command("tf");
    type(" ");
    listen(5);
    press({keys::g});
    CHECK(has("== sound tune_1a wave=triangle speed=2 volume=5 ==\n. g4 . .\n"));
}

TEST_CASE_FIXTURE(Studio, "the music goes on when songs come before it, and stops when it is removed") {
    command("l");
    write("game.cart", replace_all(song_cart, "== music", "== music empty ==\n.\n\n== music"));
    listen(10);
    CHECK_FALSE(is_quiet(listen(10)));
    write("game.cart", song_cart.substr(0, song_cart.find("== music")));
    listen(10);
    CHECK(is_quiet(listen(2)));
}

TEST_CASE_FIXTURE(Studio, "the sound editor works on a selection") {
    to_sounds();
    press({keys::right, keys::shift + keys::right, keys::up});
    CHECK(has("c4 d#4 | f4 f4"));
    command("c");
    const std::string copied = *editor.take_copied();
    type("{");
    press({keys::home, keys::insert, keys::end, keys::right});
    paste(copied);
    CHECK(contains(write_sound(content().sound(0)), "\n. c4 [ d#4 f4 ] f4 d#4 f4\n"));
    command("ak");
    CHECK(content().sound(0).notes == Notes{0});
}

TEST_CASE_FIXTURE(Studio, "a song goes on in the sound editor, where a key that mutes it replaces nothing") {
    command("l");
    to_sounds();
    press({keys::f5});
    CHECK(text() == song_cart);
    CHECK_FALSE(is_quiet(listen(2)));
}

TEST_CASE("each press of an effect's key gives another, and the same ones every time") {
    Studio first, second;
    first.to_sounds();
    second.to_sounds();
    std::set<std::string> seen{first.text()};
    for (int press = 0; press < 18; ++press) {
        for (Studio* const studio : {&first, &second})
            studio->press({"key=" + std::to_string(62 + press % 6)});
        CHECK(first.text() == second.text());
        CHECK(seen.insert(first.text()).second);
        CHECK_FALSE(is_quiet(first.listen(1)));
    }
}

TEST_CASE("another sound or song starts with the cursor at its beginning") {
    Studio studio("mote cart 1\n== sound sound ==\na4 a4\n== music music ==\nsound\nsound\n");
    SUBCASE("a song") {
        studio.press({keys::down, keys::right});
        studio.command("d");
        studio.type("\r");
        studio.press({keys::erase});
        CHECK(studio.content().patterns(1)[0] == PatternData{});
        return;
    }
    studio.to_sounds();
    studio.press({keys::right});
    SUBCASE("a new sound") {}
    SUBCASE("in place of the only one") {
        studio.press({"mouse=122,11,1"});
    }
    studio.command("n");
    studio.type("\r");
    studio.press({keys::c});
    CHECK(studio.has("\nc4 . . "));
}

TEST_CASE("marking a loop's two ends makes that loop, in either order and whatever was there") {
    const auto looped = [](Range loop) {
        Patterns patterns(3);
        if (loop.size() > 0) patterns[loop.from].loop_start = patterns[loop.to - 1].loop_back = true;
        return patterns;
    };
    const std::vector<Range> loops = {{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}, {}};
    for (const Range old : loops) {
        for (const Range wanted : std::span(loops).first(6)) {
            for (const bool is_start_first : {true, false}) {
                Patterns patterns = looped(old);
                LoopMarker marker;
                for (const bool is_start : {is_start_first, !is_start_first})
                    marker.mark(patterns, is_start ? wanted.from : wanted.to - 1,
                                is_start ? LoopEnd::start : LoopEnd::end);
                CHECK(patterns == looped(wanted));
                marker.mark(patterns, wanted.from, LoopEnd::start);
                CHECK(patterns == looped({}));
            }
        }
    }
}

TEST_CASE_FIXTURE(Studio, "a loop is marked with the pointer or the keys, and outlasts a resize") {
    press({"mouse=12,36,1", "mouse=124,44,1"});
    CHECK(has("[ lead bass drums\n"));
    CHECK(has(" bass drums ]\n"));
    command("e");
    type("1\r");
    CHECK(has("[ lead bass drums ]\n"));

    to_sounds();
    press({"mouse=50,20,1", "mouse=50,20,1", "mouse=72,20,1"});
    CHECK(has("c4 d4 | [ e4 f4 ]"));
    press({"mouse=72,20,1", "mouse=72,20,1"});
    CHECK(has("c4 d4 | [ e4 ] f4"));
    type("{");
    press({keys::right});
    type("}");
    CHECK(has("[ c4 d4 ] | e4 f4"));
}

TEST_CASE("whatever is done to playing music, it saves as it is and can all be undone") {
    std::string typed = "\r\x1b\b.+_=-{}<>[]n 0357";
    for (const char letter : std::string_view("abcfgklptttuxyz")) typed += ctrl(letter);
    std::mt19937 dice(1);
    const auto one_of = [&](const auto& list) { return list[dice() % std::size(list)]; };
    for (const bool is_named : {true, false}) {
        Studio studio(is_named ? song_cart : "", is_named ? "game.cart" : "new.p8");
        const Content original = studio.content();
        std::string clipboard;
        for (int i = 0; i < 2000; ++i) {
            Input input;
            input.held.keys.set(one_of(std::array{0, 0, 0, 224, 225, 226}));
            input.held.keys.set(
                one_of(std::array{0, 0, 5, 20, 29, 62, 73, 74, 76, 77, 78, 79, 80, 81, 81, 82}));
            if (dice() % 2 == 0) input.moment.typed = one_of(typed);
            if (dice() % 20 == 0) input.moment.pasted = clipboard;
            studio.editor.step(input);
            clipboard = studio.editor.take_copied().value_or(clipboard);
            if (i % 500 == 399) studio.to_sounds();
            if (i % 500 == 499) studio.type("\x1b\t");
        }
        CHECK(studio.content() != original);
        CHECK(CartFile("game", studio.text()).content == studio.content());
        studio.type("\x1b" + std::string(1000, ctrl('z')));
        CHECK(studio.content() == original);
    }
}
