// An edit changes as little as it can of a section that was laid out by hand.
#include <doctest/doctest.h>

#include <random>

#include "runtime/cart/note.hpp"
#include "runtime/cart/sections.hpp"
#include "tests/support/workspace.hpp"
#include "tools/editor/editing/cart_file.hpp"

using namespace mote;
using namespace mote::editor;

namespace {

const std::string untidy_game = R"(mote cart 1
== sprite hero  x-pivot=1 ticks=4 ==
-- Walking.
  7A  .A
  -- Legs.
  77  7.

-- Jumping.
  11
  22

== SPRITE WALL TAGS=SOLID ==
5

6

== map room   #=wall x-grid ==
-- Both are the hero.
  h=hero 🙂=hero
###
-- The hall.
# 🙂
#

  #

== sound tune   volume=3 ==
-- The verse.
  [Eb4 . | g4 a4
  wave=saw
  c5 d5 | e5:7 .]
-- The end.
  c4

== sound bass ==
c2

== music song ==
[ tune   bass
-- Again.
  tune   tune  bass
  bass   .     bass ]

== code ==
x = 1
)";

struct LayoutFixture {
    CartFile file{"game.cart", untidy_game};
    Content content = file.content;
    Sprite& hero = content.assets.sprites[0];
    TileMap& room = content.assets.maps[0];
    Sound& tune = content.assets.sounds[0];
    std::vector<Song::Pattern>& song = content.assets.songs[0].patterns;

    // Pairs of what the file had and what it has now. Nothing else may differ.
    void expect(const std::vector<std::pair<std::string, std::string>>& changes) const {
        std::string expected = untidy_game;
        for (const auto& [from, to] : changes) {
            REQUIRE(contains(expected, from));
            expected.replace(expected.find(from), from.size(), to);
        }
        CHECK(file.with(content) == expected);
    }
};

constexpr uint16_t rest = 0;

uint16_t note(int pitch, int wave, int volume = 3) {
    return WrittenNote{pitch, wave, volume}.pack();
}

// Some change to one asset, of any sort that the editors make.
void scramble(Content& content, std::mt19937& dice) {
    const auto roll = [&](size_t sides) { return static_cast<int>(dice() % sides); };
    const Kind kind = kinds[roll(kinds.size())];
    const int index = roll(content.count(kind)), action = roll(12);
    const std::string name = content.free_name(kind, std::string(1, static_cast<char>('a' + roll(26))));
    if (action == 0) return content.rename(kind, index, name);
    if (action == 1)
        return content.count(kind) > 1 ? content.remove(kind, index) : void(content.add(kind, name));
    if (action == 2) return void(content.duplicate(kind, index, name));
    if (action == 3)
        return content.resize(kind, index, {1 + roll(kind == Kind::sound ? 40 : 5), 1 + roll(6)});

    if (kind == Kind::sprite) {
        auto& frames = content.assets.sprites[index].frames;
        const int frame = roll(frames.size());
        if (action < 6) return content.add_frame({index, frame});
        if (action < 8 && frames.size() > 1) return void(frames.erase(frames.begin() + frame));
        if (action == 8) return content.set_tags(index, roll(2) == 0 ? "" : name);
        frames[frame].pixels[roll(frames[0].pixels.size())] = roll(16);
    } else if (kind == Kind::map) {
        auto& cells = content.assets.maps[index].cells;
        cells[roll(cells.size())] =
            static_cast<int16_t>(roll(2) == 0 ? -1 : roll(content.count(Kind::sprite)));
    } else if (kind == Kind::sound) {
        Sound& sound = content.assets.sounds[index];
        sound.notes[roll(sound.notes.size())] = roll(3) == 0 ? rest : note(roll(64), roll(3), 1 + roll(7));
        if (action == 4) sound.loop_start = roll(sound.notes.size());
        if (action == 5) sound.loop_end = roll(sound.notes.size() + 1);
        if (action == 6) sound.filters = 2 * roll(100);
    } else {
        auto& patterns = content.assets.songs[index].patterns;
        const auto pattern = patterns.begin() + roll(patterns.size());
        if (action < 6) return void(patterns.insert(pattern, Song::Pattern(*pattern)));
        if (action == 6 && patterns.size() > 1) return void(patterns.erase(pattern));
        if (action < 9) return void((action == 7 ? pattern->loop_start : pattern->loop_back) ^= true);
        pattern->sounds[roll(4)] = static_cast<int16_t>(roll(content.count(Kind::sound) + 1) - 1);
    }
}

// In Mote's own layout, whatever their order.
std::vector<std::string> plainly(const Assets& assets) {
    std::vector<std::string> texts;
    std::ranges::transform(assets.sprites, std::back_inserter(texts), write_sprite);
    for (const TileMap& map : assets.maps) texts.push_back(write_map(map, names_of(assets.sprites)));
    for (const Sound& sound : assets.sounds) texts.push_back(write_sound(sound));
    for (const Song& song : assets.songs) texts.push_back(write_song(song, names_of(assets.sounds)));
    std::ranges::sort(texts);
    return texts;
}

}  // namespace

TEST_CASE_FIXTURE(LayoutFixture, "a sprite keeps its comments, strips, indent and capitals") {
    SUBCASE("a pixel") {
        hero.frames[1].pixels[3] = 12;
        expect({{"77  7.", "77  7C"}});
    }
    SUBCASE("a new frame joins the strip of the one before") {
        content.add_frame({0, 0});
        expect({{"7A  .A", "7A  7A  .A"}, {"77  7.", "77  77  7."}});
    }
    SUBCASE("frames that stand one above another go on doing so") {
        content.add_frame({1, 1});
        expect({{"6\n", "6\n\n6\n"}});
    }
    SUBCASE("a deleted frame") {
        hero.frames.erase(hero.frames.begin());
        content.assets.sprites[1].frames.pop_back();
        expect({{"7A  .A", ".A"}, {"77  7.", "7."}, {"5\n\n6\n", "5\n"}});
    }
    SUBCASE("a new row") {
        content.resize(Kind::sprite, 0, {2, 3});
        expect({{"77  7.\n", "77  7.\n  ..  ..\n"}, {"22\n", "22\n  ..\n"}});
    }
    SUBCASE("options") {
        hero.ticks = 0;
        content.set_tags(0, "good, alive good");
        content.set_tags(1, "hard");
        expect({{"ticks=4", "tags=good,alive"}, {"SOLID", "HARD"}});
    }
    SUBCASE("a new name") {
        content.rename(Kind::sprite, 1, "brick");
        expect({{"WALL", "BRICK"}, {"#=wall", "#=brick"}});
    }
}

TEST_CASE_FIXTURE(LayoutFixture, "a map keeps its legend, its spaces and its short rows") {
    SUBCASE("a cell") {
        room.cells[3] = TileMap::empty;
        room.cells[7] = 0;
        expect({{"# 🙂\n#\n", "  🙂\n#h\n"}});
    }
    SUBCASE("a new key goes after the last, and a new sprite after the last") {
        room.cells[0] = static_cast<int16_t>(content.duplicate(Kind::sprite, 1, "door"));
        expect(
            {{"🙂=hero\n###", "🙂=hero D=door\nD##"}, {"6\n", "6\n\n== sprite door tags=solid ==\n5 6\n"}});
    }
    SUBCASE("a dot holds an edge that would be lost") {
        content.resize(Kind::map, 0, {4, 4});
        expect({{"###", "###."}, {"#\n\n  #\n", "#\n.\n"}});
    }
}

TEST_CASE_FIXTURE(LayoutFixture, "a sound keeps its bars, lines and settings") {
    SUBCASE("a note") {
        tune.notes[1] = note(24, 0);
        tune.notes[5] = note(25, 2, 4);
        expect({{"Eb4 .", "Eb4 c4"}, {"d5", "c#4:4"}});
    }
    SUBCASE("more notes") {
        tune.notes.insert(tune.notes.end(), 6, note(0, 2));
        expect({{"  c4\n", "  c4 c2 | c2 c2\n  c2 c2 | c2\n"}});
    }
    SUBCASE("fewer notes") {
        content.resize(Kind::sound, 0, {6, 1});
        expect({{"d5 | e5:7 .]", "d5 ]"}, {"  c4\n", ""}});
    }
    SUBCASE("the loop and the speed") {
        tune.loop_start = 2;
        tune.speed = 9;
        expect({{"[Eb4 . | g4", "Eb4 . | [ g4"}, {"volume=3", "volume=3 speed=9"}});
    }
}

TEST_CASE_FIXTURE(LayoutFixture, "music keeps its columns") {
    SUBCASE("a channel") {
        song[1].sounds[1] = Song::Pattern::silent;
        expect({{"tune   tune  bass", "tune   .     bass"}});
    }
    SUBCASE("a new pattern") {
        song.insert(song.begin() + 1, {.sounds = {1, 1, -1, -1}});
        expect({{"-- Again.", "  bass   bass\n-- Again."}});
    }
    SUBCASE("a deleted pattern") {
        song.erase(song.begin() + 1);
        expect({{"  tune   tune  bass\n", ""}});
    }
    SUBCASE("the loop") {
        std::swap(song[0].loop_start, song[1].loop_start);
        expect({{"[ tune", "  tune"}, {"  tune   tune", "[ tune   tune"}});
    }
}

TEST_CASE("the first section of its kind follows the kinds that usually come before it") {
    const std::string head = "mote cart 1\n== code ==\nx=1\n\n== sprite a ==\n1\n",
                      tail = "\n-- Noises.\n== sound b ==\nc4\n";
    const CartFile file("game.cart", head + tail);
    Content content = file.content;
    content.resize(Kind::map, content.add(Kind::map, "m"), {1, 1});
    CHECK(file.with(content) == head + "\n== map m ==\n.\n" + tail);
}

TEST_CASE("a new key never makes a comment read as a row") {
    const CartFile file("game.cart", "mote cart 1\n== sprite a ==\n1\n== map m -=a ==\n-- B\n.\n");
    Content content = file.content;
    content.assets.maps[0].cells[0] = static_cast<int16_t>(content.add(Kind::sprite, "b"));
    CHECK(contains(file.with(content), "== map m -=a b=b ==\n-- B\nb\n"));
}

TEST_CASE_FIXTURE(LayoutFixture, "a legend goes on when the letters run out") {
    content.resize(Kind::map, 0, {30, 10});
    for (int16_t& cell : room.cells)
        cell = static_cast<int16_t>(content.add(Kind::sprite, content.free_name(Kind::sprite, "tile")));
    CHECK(CartFile("game.cart", file.with(content)).content == content);
}

TEST_CASE("raw sections change only in the rows that were edited") {
    const std::string head = "mote cart 1\nprofile: pico-8\n== raw sheet ==\n12\n-- Trees.\n",
                      tail = "\n56\n";
    const CartFile file("game.cart", head + "  34" + tail);
    Content content = file.content;
    content.rom[64] = 0x21;
    CHECK(file.with(content) == head + "  12" + std::string(126, '0') + tail);
}

TEST_CASE("a .p8 gains a section in its usual place, and keeps includes and meta sections") {
    const std::string head = p8_text("#include missing.lua"), tail = "__sfx__\n\n__meta:title__\nMine";
    const CartFile file("game.p8", head + tail);
    Content content = file.content;
    content.rom[at::flags] = 1;
    CHECK(file.with(content) == head + "__gff__\n01" + std::string(254, '0') + "\n" + tail);
}

TEST_CASE("an old .p8 whose map repeats half of the sheet takes a change to that half") {
    std::string text = p8_text("") + "__map__\n";
    for (int row = 0; row < 34; ++row) text += "77\n";
    const CartFile file("game.p8", text);
    Content content = file.content;
    content.rom[at::shared_rows] = 0;
    CHECK(CartFile("game.p8", file.with(content)).content == content);
}

TEST_CASE("an edit keeps a file's encoding and line ends") {
    for (const Encoding encoding : {Encoding::marked_utf8, Encoding::utf16_little, Encoding::utf16_big}) {
        for (const std::string& text : {untidy_game, p8_text("-- é") + "__gfx__\n12"}) {
            const CartFile plain("game", text);
            Content content = plain.content;
            content.rom[200] = 1;
            if (!content.is_numbered) content.resize(Kind::sprite, 0, {3, 3});
            for (const char* line_end : {"\r\n", "\r"}) {
                const auto encoded = [&](const std::string& utf8) {
                    return to_encoding(replace_all(utf8, "\n", line_end), encoding);
                };
                CHECK(CartFile("game", encoded(text)).with(content) == encoded(plain.with(content)));
            }
        }
    }
}

TEST_CASE("whatever is changed, it reads back as it was meant") {
    const std::string odd =
        "mote cart 1\n== SPRITE A ==\n\t1\t2\n== MAP M -=A \\=A ==\n\\--\n-- b c\n \\\n"
        "== sound s ==\n[\nc4  d4]e4 volume=1\n|\n== music m ==\ns\n[\ns  s\n]\n"
        "== music n ==\n[s\n] s";
    std::mt19937 dice(1);
    for (int run = 0; run < 300; ++run) {
        CartFile file("game.cart", run % 2 == 0 ? untidy_game : odd);
        for (int save = 0; save < 6; ++save) {
            Content content = file.content;
            for (int edit = 0; edit < 1 + run % 9; ++edit) scramble(content, dice);
            const std::string before = file.bytes, after = file.with(content);
            INFO(before, "\nbecame\n", after);
            file = CartFile("game.cart", after);
            REQUIRE(plainly(file.content.assets) == plainly(content.assets));
        }
    }
}
