#include "runtime/cart/sections.hpp"

#include "tests/cart/support.hpp"

using namespace mote;

namespace {

constexpr uint8_t clear = Bitmap::transparent;
constexpr int16_t none = TileMap::empty;

// These go after the section under test, which may use names that come later.
const std::string sprites = "\n== sprite wall ==\n1\n== sprite coin ==\n2\n";
const std::string sounds = "\n== sound lead ==\nc4\n== sound bass ==\nc2\n";

TileMap map_of(const std::string& section) {
    return load_sections(section + sprites).assets.maps.at(0);
}

Sound sound_of(const std::string& section) {
    return load_sections(section).assets.sounds.at(0);
}

uint16_t note(int pitch, int wave, int volume, int effect) {
    return pitch | wave << 6 | volume << 9 | effect << 12;
}

}  // namespace

TEST_CASE("a flipbook's frames run along each strip, then on to the next") {
    const Sprite sprite =
        load_sections("== sprite a ticks=6 tags=solid,hot ==\n0. 1f\n-- legs\n23 45\n\n\n67\n89\n")
            .assets.sprites.at(0);
    CHECK(sprite == Sprite{"a",
                           {{2, 2, {0, clear, 2, 3}}, {2, 2, {1, 15, 4, 5}}, {2, 2, {6, 7, 8, 9}}},
                           6,
                           {"solid", "hot"}});
    CHECK(write_sprite(sprite) == "== sprite a ticks=6 tags=solid,hot ==\n0. 1f 67\n23 45 89\n");
}

TEST_CASE("a mistake in a sprite is pointed at") {
    const auto mistake = [](const std::string& body) {
        return mistake_in_sections("== sprite a ==\n" + body);
    };
    CHECK(mistake("11 1g") == "a:3:5: 'g' is not a colour: use 0-9 or a-f, or . for transparent");
    CHECK(mistake("11 11\n11 1") == "a:4:4: this row is 1 pixels wide, but the sprite's first is 2");
    CHECK(mistake("11 11\n11") == "a:4:1: frames side by side: 1 in this line, but 2 in line 3");
    CHECK(mistake("1\n1\n\n1").starts_with("a:6:1: this strip is 1 rows high, but the sprite's first is 2"));
    CHECK(mistake("") == "a:2:11: this sprite has no rows of pixels");
    CHECK(mistake(repeat("1", 1030)) ==
          "a:3:1: 1030 pixels along a side of the sprite, which is 6 over the limit of 1024");
    CHECK(mistake(repeat("1 ", 1025)) ==
          "a:3:1: 1025 frames in the sprite, which is 1 over the limit of 1024");
}

TEST_CASE("in a map, leading spaces and inner blank lines count, and short rows are padded") {
    const TileMap map = map_of("== map m W=wall ==\n\n W  \n\n-- floor\nW.W\n\n");
    CHECK(map == TileMap{"m", 3, 3, {none, 0, none, none, none, none, 0, none, 0}});
    CHECK(write_map(map, {"wall", "coin"}) == "== map m W=wall ==\n.W.\n...\nW.W\n");
}

TEST_CASE("any character can be a key, and the legend can go on before the grid") {
    CHECK(map_of("== map m ==wall ==\n🐱=coin\n⬅️=wall \\=coin\n==🐱==\n⬅️\\").cells ==
          std::vector<int16_t>{0, 0, 1, 0, 0, 0, 1, none, none, none});
}

TEST_CASE("a row that reads as a comment needs a backslash") {
    CHECK(map_of("== map m -=wall ==\n-- a ledge\n\\--.").cells == std::vector<int16_t>{0, 0, none});
    CHECK(mistake_in_sections("== map m -=wall ==\n--." + sprites)
              .starts_with("a:3:1: this could be a comment or a row"));
}

TEST_CASE("a mistake in a map is pointed at") {
    const auto mistake = [](const std::string& rest) {
        return mistake_in_sections("== map m " + rest + sprites);
    };
    CHECK(mistake("é=wall ==\nééX") == "a:3:3: 'X' is not in this map's legend");
    CHECK(mistake("W=wal ==\nW") == "a:2:12: unknown sprite 'wal'; did you mean 'wall'?");
    CHECK(mistake("W=wall W=coin ==\nW") == "a:2:17: the legend has 'W' twice");
    CHECK(mistake("wrap=wall ==\n.") ==
          "a:2:10: unknown option 'wrap'; a key of the legend is one character");
    CHECK(mistake(".=wall ==\n.") == "a:2:10: '.' is always an empty cell, so it cannot be a key");
    CHECK(mistake("==\n\t.") == "a:3:1: a tab has no set width in a map: use spaces or dots");
    CHECK(mistake("==\n") == "a:2:8: this map has no rows");
    const std::string half = " ==\n" + repeat(".", 1024) + repeat("\n.", 512);
    CHECK(mistake_in_sections("== map m" + half + "\n== map n" + half) ==
          "a:516:8: 1050624 cells in all maps, which is 2048 over the limit of 1048576");
}

TEST_CASE("notes are in scientific pitch, where a4 is pitch 33") {
    const Sound sound = sound_of("== sound s wave=square speed=4 volume=4 ==\nc2 a4 . |\nc#4 db4 b3 d#7");
    CHECK(sound.speed == 4);
    CHECK(sound.notes == std::vector<uint16_t>{note(0, 3, 4, 0), note(33, 3, 4, 0), 0, note(25, 3, 4, 0),
                                               note(25, 3, 4, 0), note(23, 3, 4, 0), note(63, 3, 4, 0)});
}

TEST_CASE("a colon changes one note, and a setting changes those after it") {
    const Sound sound =
        sound_of("== sound s ==\nc2:slide:2:saw c2 wave=noise effect=fade_out c2 c2:sfx1:none");
    CHECK(sound.notes == std::vector<uint16_t>{note(0, 2, 2, 1), note(0, 0, 5, 0), note(0, 6, 5, 5),
                                               static_cast<uint16_t>(note(0, 1, 5, 0) | 0x8000)});
}

TEST_CASE("a sound has filters and a loop") {
    const Sound sound = sound_of("== sound s buzz=1 reverb=2 ==\nc2 [d2 e2:3] f2");
    CHECK(sound.filters == 4 + 48);
    CHECK(sound.loop_start == 1);
    CHECK(sound.loop_end == 3);
    CHECK(write_sound(sound) ==
          "== sound s wave=triangle speed=16 volume=5 buzz=1 reverb=2 ==\nc2 [ d2 e2:3 ] f2\n");
}

TEST_CASE("a mistake in a sound is pointed at") {
    const auto mistake = [](const std::string& body) {
        return mistake_in_sections("== sound s ==\n" + body);
    };
    CHECK(mistake("c4 h4").starts_with("a:3:4: 'h4' is not a note"));
    CHECK(mistake("b1") == "a:3:1: 'b1' is out of range: notes go from c2 to d#7");
    CHECK(mistake("e7") == "a:3:1: 'e7' is out of range: notes go from c2 to d#7");
    CHECK(mistake("c4:8") == "a:3:4: volume must be a whole number from 0 to 7, not '8'");
    CHECK(mistake("c4:sqare") == "a:3:4: unknown wave or effect 'sqare'; did you mean 'square'?");
    CHECK(mistake("[ c4") == "a:3:1: this loop has no ] to end it");
    CHECK(mistake("c4 ]") == "a:3:4: this ] has no [ to loop back to");
    CHECK(mistake("c4 []") == "a:3:5: this loop is empty");
    CHECK(mistake(repeat("c4 ", 260)) == "a:2:10: 260 notes in the sound, which is 4 over the limit of 256");
}

TEST_CASE("music has a pattern to a line, and brackets around its loop") {
    const Song song =
        load_sections("== music m ==\nbass\n[ lead . bass\n. lead ]" + sounds).assets.songs.at(0);
    CHECK(song.patterns == std::vector<Song::Pattern>{{{1, none, none, none}},
                                                      {{0, none, 1, none}, true, false},
                                                      {{none, 0, none, none}, false, true}});
    CHECK(load_sections("== music m ==\nbass\n[\nlead . bass\n. lead\n]" + sounds).assets.songs.at(0) ==
          song);
}

TEST_CASE("a mistake in music is pointed at") {
    const auto mistake = [](const std::string& body) {
        return mistake_in_sections("== music m ==\n" + body + sounds);
    };
    CHECK(mistake("lead base") == "a:3:6: unknown sound 'base'; did you mean 'bass'?");
    CHECK(mistake(". . . . lead") == "a:3:9: a pattern has four channels, and this is a fifth");
    CHECK(mistake("lead [ bass ]").starts_with("a:3:6: a loop holds whole patterns"));
    CHECK(mistake("[ lead ]\n[ bass ]") == "a:4:1: there can be only one loop");
}

TEST_CASE("a sample is base64 of little-endian values") {
    const Sample sample = load_sections("== sample s ==\nAQD\n+/wCAAAI=").assets.samples.at(0);
    CHECK(sample.pcm == std::vector<int16_t>{1, -2, -32768, 512});
    CHECK(write_sample(sample) == "== sample s ==\nAQD+/wCAAAI=\n");
    CHECK(mistake_in_sections("== sample s ==\nAQ!A") == "a:3:3: '!' is not base64");
    CHECK(mistake_in_sections("== sample s ==\nAQ=é") == "a:3:4: 'é' is not base64");
    CHECK(mistake_in_sections("== sample s ==\nAQ=\n=A") ==
          "a:4:2: the base64 goes on after the = that ends it");
    CHECK(mistake_in_sections("== sample s ==\nAQD+") ==
          "a:3:1: the sample is cut off: it ends within a 16-bit value");
}

TEST_CASE("a new sound names its usual effect once, and a new song lines up its rows") {
    const std::string sound = "== sound a wave=saw speed=8 volume=3 effect=drop ==\nc4 . d4 e4:none\n";
    const std::string song = "== music b ==\n  a . . .\n[ . a . .\n  a a . . ]\n";
    const Assets assets = load_sections(sound + song).assets;
    CHECK(write_sound(assets.sounds[0]) == sound);
    CHECK(write_song(assets.songs[0], {"a"}) == song);
}
