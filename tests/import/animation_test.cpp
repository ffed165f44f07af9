// Aseprite files and GIFs, which are put together here field by field.
#include "runtime/machine/geometry.hpp"
#include "runtime/media/deflate.hpp"
#include "tests/import/support.hpp"
#include "tools/import/blend_modes.hpp"

using namespace mote;

namespace {

std::string words_of(std::initializer_list<int64_t> values) {
    std::string bytes;
    for (const int64_t value : values) bytes += {static_cast<char>(value), static_cast<char>(value >> 8)};
    return bytes;
}

std::string zeros(size_t count) {
    return std::string().append(count, '\0');
}

std::string sized(const std::string& body) {
    return words_of({std::ssize(body) + 4, (std::ssize(body) + 4) >> 16}) + body;
}

// A byte for each hex digit.
std::string indices(std::string_view digits) {
    std::string bytes;
    for (const char digit : digits) bytes += static_cast<char>(hex_digit(digit));
    return bytes;
}

std::string rgb_of(int colour) {
    const uint32_t rgb = palette[colour];
    return {static_cast<char>(rgb >> 16), static_cast<char>(rgb >> 8), static_cast<char>(rgb)};
}

std::string sixteen_colours(const std::string& before = "", const std::string& after = "") {
    std::string bytes;
    for (int i = 0; i < 16; ++i) bytes.append(before).append(rgb_of(i)).append(after);
    return bytes;
}

// An Aseprite file of 2x1 pixels, unless `size` says otherwise.
struct AseFile {
    Point size{2, 1};
    int depth = 8;
    int flags = 1;
    std::vector<std::pair<int, std::vector<std::string>>> frames{{100, {}}};

    AseFile& chunk(int kind, const std::string& body) {
        frames.back().second.push_back(sized(words_of({kind}) + body));
        return *this;
    }
    AseFile& colours() {
        return chunk(0x2019, words_of({16, 0, 0, 0, 15, 0}) + zeros(8) + sixteen_colours(zeros(2), "\xff"));
    }
    AseFile& layer(int layer_flags = 1, int kind = 0, int level = 0, int opacity = 255, int mode = 0) {
        return chunk(0x2004, words_of({layer_flags, kind, level, 0, 0, mode, opacity}) + zeros(8));
    }
    AseFile& cel(int index, int x, int kind, const std::string& body, int z_index = 0) {
        return chunk(0x2005, words_of({index, x, 0}) + "\xff" + words_of({kind, z_index}) + zeros(5) + body);
    }
    AseFile& row(int index, std::string_view digits, int x = 0, int z_index = 0) {
        return cel(index, x, 2, words_of({std::ssize(digits), 1}) + deflate_bytes(indices(digits)), z_index);
    }
    AseFile& tag(const std::string& name, int first, int last, int direction = 0) {
        return chunk(0x2018, words_of({1, 0, 0, 0, 0, first, last, direction}) + zeros(11) +
                                 words_of({std::ssize(name)}) + name);
    }
    AseFile& frame(int milliseconds) {
        frames.push_back({milliseconds, {}});
        return *this;
    }

    std::string bytes() const {
        std::string file = words_of({0xa5e0, std::ssize(frames), size.x, size.y, depth, flags, 0, 200});
        file.resize(124);
        for (const auto& [milliseconds, chunks] : frames) {
            std::string body = words_of({0xf1fa, std::ssize(chunks), milliseconds}) + zeros(6);
            for (const std::string& each : chunks) body += each;
            file += sized(body);
        }
        return sized(file);
    }
};

// What the sprite becomes, or else the error.
std::string imported(const std::string& bytes) {
    const ImportFolder here;
    here.write("a.art", bytes);
    const std::string said = here.import("a.art");
    return said.starts_with("added") ? here.flipbook("a") : said;
}

// A clear code before each pixel keeps all the codes at 8 bits.
std::string gif_frame(Rect area, std::string_view digits, int disposal, int delay, int flags = 0) {
    std::string codes;
    for (const char index : indices(digits)) codes += {'\x80', index};
    codes += '\x81';
    return "\x21\xf9\4" + std::string{static_cast<char>(disposal << 2 | 1)} + words_of({delay, 0}) + "," +
           words_of({area.left, area.top, area.width(), area.height()}) + static_cast<char>(flags) + "\7" +
           static_cast<char>(codes.size()) + codes + zeros(1);
}

std::string gif_file(Point size, const std::string& frames) {
    return "GIF89a" + words_of({size.x, size.y}) + "\x83" + zeros(2) + sixteen_colours() + frames + ";";
}

}  // namespace

TEST_CASE("Aseprite's three colour modes, and its old palettes") {
    CHECK(imported(AseFile().colours().layer().row(0, "08").bytes()) == ".8 (0) ");
    CHECK(imported(AseFile().colours().layer(1 | 8).row(0, "08").bytes()) == "08 (0) ");
    const auto raw = [](int depth, const std::string& pixels) {
        return imported(AseFile{.depth = depth}.layer().cel(0, 0, 0, words_of({2, 1}) + pixels).bytes());
    };
    CHECK(raw(32, rgb_of(12) + "\xff" + rgb_of(8) + "\x40") == "c. (0) ");
    CHECK(raw(16, "\xc3\x10\xc3\xff") == ".6 (0) ");

    const std::string red_at_1 = words_of({1}) + "\1\1\x3f\1\x13";
    CHECK(imported(AseFile().chunk(0x11, red_at_1).layer().row(0, "1").bytes()) == "8. (0) ");
    CHECK(imported(AseFile().chunk(4, words_of({1}) + "\1\1" + rgb_of(9)).layer().row(0, "1").bytes()) ==
          "9. (0) ");
    CHECK(imported(AseFile().colours().chunk(4, red_at_1).layer().row(0, "1").bytes()) == "1. (0) ");
}

TEST_CASE("Aseprite's layers are drawn in order, unless they are hidden or only for reference") {
    const auto over_red = [] { return AseFile().colours().layer().row(0, "88"); };
    CHECK(imported(over_red().layer().row(1, "3b0", -1).bytes()) == "b8 (0) ");
    CHECK(imported(over_red().layer().row(1, "bb", 0, -1).bytes()) == "88 (0) ");
    CHECK(imported(over_red().layer(0).row(1, "bb").layer(1 | 64).row(2, "cc").bytes()) == "88 (0) ");
    CHECK(
        imported(
            over_red().layer(0, 1).layer(1, 1, 1).layer(1, 0, 2).row(3, "bb").layer().row(4, "c").bytes()) ==
        "c8 (0) ");
    CHECK(imported(over_red().layer(1, 0, 0, 10).row(1, "bb").bytes()) == "88 (0) ");
    CHECK(imported(over_red().layer(1, 0, 0, 255, 10).row(1, "8").bytes()) == "08 (0) ");

    AseFile in_faint_group = over_red().layer(1, 1, 0, 0).layer(1, 0, 1).row(2, "b");
    CHECK(imported(in_faint_group.bytes()) == "b8 (0) ");
    in_faint_group.flags = 3;
    CHECK(imported(in_faint_group.bytes()) == "88 (0) ");
}

TEST_CASE("blend modes") {
    using enum BlendMode;
    const auto mixed = [](BlendMode mode) { return blend(0xff336699, 0xffff6600, mode, 1); };
    CHECK(mixed(multiply) == 0xff332900);
    CHECK(mixed(screen) == 0xffffa399);
    CHECK(mixed(overlay) == 0xff665233);
    CHECK(mixed(subtract) == 0xff000099);
    CHECK(blend(0xffff0000, 0xff808080, luminosity, 1) == 0xffff4a4a);
    CHECK(blend(0xff000000, 0xffffffff, normal, 0.2F) == 0xff333333);
    CHECK(blend(0, 0xffff6600, multiply, 1) == 0xffff6600);
}

TEST_CASE("Aseprite's tilemaps, with flipped tiles") {
    const std::string tiles = deflate_bytes(indices("00001234"));
    const std::string masks = words_of({0xffff, 0x1fff, 0, 0x8000, 0, 0x4000, 0, 0x2000}) + zeros(10);
    AseFile file{.size = {8, 2}};
    file.colours().chunk(
        0x2023, words_of({0, 0, 6, 0, 2, 0, 2, 2}) + zeros(18) + words_of({std::ssize(tiles), 0}) + tiles);
    file.layer(1, 2).cel(
        0, 0, 3, words_of({4, 1, 32}) + masks + deflate_bytes(words_of({1, 0, 0, 0, 1, 0x8000, 1, 0xa000})));
    CHECK(imported(file.bytes()) == "12..2131 34..4342 (0) ");
}

TEST_CASE("Aseprite's tags become flipbooks, with durations at the cart's rate") {
    const ImportFolder here;
    AseFile file{.size = {1, 1}};
    file.colours().layer().tag("Walk Left", 0, 2, 1).tag("bob", 0, 2, 2).tag("bob", 1, 9, 3).tag("бег", 1, 1);
    file.row(0, "1").frame(0).row(0, "2").frame(1).row(0, "3").frame(100).cel(0, 0, 1, words_of({1}));
    here.write("hero.aseprite", file.bytes());
    CHECK(contains(here.import("hero.aseprite"),
                   "the tag 'bob' cannot have its own name, so it is hero_bob_2"));
    CHECK(here.flipbook("hero") == "1 (6) 2 (12) 3 (1) 2 (6) ");
    CHECK(here.flipbook("hero_walk_left") == "3 (1) 2 (12) 1 (6) ");
    CHECK(here.flipbook("hero_bob") == "1 (6) 2 (12) 3 (1) 2 (12) ");
    CHECK(here.flipbook("hero_bob_2") == "2 (6) 3 (1) 2 (12) 3 (1) ");
    CHECK(here.flipbook("hero_tag") == "2 (0) ");

    const auto once = here.read("game.cart");
    here.import("hero.aseprite");
    CHECK(here.read("game.cart") == once);
    here.write("game.cart", replace_all(*once, "x = 1", "function _update() end"));
    here.import("hero.aseprite");
    CHECK(here.flipbook("hero_walk_left") == "3 (1) 2 (6) 1 (3) ");

    here.write("game.cart", "mote cart 1\n== sprite hero_bob ==\n7\n");
    CHECK(contains(here.import("hero.aseprite"),
                   "would replace the sprite hero_bob, which did not come from it"));
}

TEST_CASE("an Aseprite file that is cut off, damaged or too large is refused") {
    const std::string whole = AseFile().colours().layer().row(0, "12").bytes();
    CHECK(contains(imported(whole.substr(0, whole.size() - 1)), "a.art: the picture is damaged or cut off"));
    CHECK(contains(imported(AseFile().layer().cel(0, 0, 1, words_of({0})).bytes()), "linked to none"));
    CHECK(
        contains(imported(AseFile().layer().cel(0, 0, 2, words_of({1, 1}) + deflate_bytes(zeros(9))).bytes()),
                 "cannot be unpacked"));
    CHECK(contains(imported(AseFile().layer().cel(0, 0, 2, words_of({65535, 65535})).bytes()),
                   "pixels in the layers"));
    CHECK(contains(imported(AseFile{.size = {4096, 4096}}.frame(1).bytes()), "pixels in all frames"));
}

TEST_CASE("a GIF's frames are drawn over what the last one left") {
    const std::string frames = gif_frame({0, 0, 3, 1}, "120", 1, 10) + gif_frame({1, 0, 3, 1}, "08", 3, 20) +
                               gif_frame({0, 0, 1, 1}, "9", 2, 0) + gif_frame({2, 0, 4, 1}, "ab", 0, 5);
    const std::string file = gif_file({3, 1}, frames);
    CHECK(imported(file) == "12. (6) 128 (12) 92. (6) .2a (3) ");
    CHECK(imported(gif_file({1, 5}, gif_frame({0, 0, 1, 5}, "15324", 0, 0, 0x40))) == "1 2 3 4 5 (0) ");
    CHECK(contains(imported(file.substr(0, file.size() - 1)), "cut off"));
    CHECK(contains(imported(gif_file({65535, 1}, frames)), "pixels along a side"));
}
