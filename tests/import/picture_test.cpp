#include <stb_image_write.h>

#include "tests/import/support.hpp"
#include "tools/import/pictures.hpp"

using namespace mote;

TEST_CASE("a picture takes the nearest colours, its transparency, and its file's name made valid") {
    const ImportFolder here;
    const uint8_t rgba[] = {250, 10,  60,  255, 5, 5, 5, 200, 255, 255, 255, 100,
                            255, 255, 255, 255, 0, 0, 0, 0,   0,   0,   0,   0};
    std::string png;
    const auto append = [](void* to, void* data, int size) {
        static_cast<std::string*>(to)->append(static_cast<char*>(data), size);
    };
    stbi_write_png_to_func(append, &png, 3, 2, 4, rgba, 0);
    here.write("2 Big-Bats.PNG", png);
    CHECK(here.import("'2 Big-Bats.PNG'") == "added sprite _2_big_bats: 1 frame of 3x2\n");
    CHECK(here.assets().sprites.at(0).frames.at(0) == bitmap_of({"80.", "7.."}));
    CHECK(here.read("game.cart")->starts_with(ImportFolder::start));
}

TEST_CASE("a picture that unpacks to more than any picture needs is refused") {
    // One grey pixel, whose data is a zero and then copies of it, 258 at a time, in deflate's fixed codes.
    const auto png_with_copies = [](int copies) {
        std::string bits = "11000110000";
        for (int i = 0; i < copies; ++i) bits += "1100010100000";
        std::string packed(bits.size() / 8 + 8, '\0');
        for (size_t i = 0; i < bits.size(); ++i)
            packed[i / 8] = static_cast<char>(packed[i / 8] | (bits[i] - '0') << i % 8);
        packed.insert(0, "\x78\x01");

        using namespace std::string_literals;
        std::string png = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\0\0\0\0crc "s;
        for (const int shift : {24, 16, 8, 0}) png += static_cast<char>(packed.size() >> shift);
        return png + "IDAT" + packed + "crc \0\0\0\0IENDcrc "s;
    };
    const ImportFolder here;
    here.write("dot.png", png_with_copies(1));
    CHECK(here.import("dot.png") == "added sprite dot: 1 frame of 1x1\n");
    here.write("dot.png", png_with_copies(1'100'000));
    CHECK(contains(here.import("dot.png"), "dot.png: the picture is damaged or too large"));
}

TEST_CASE("a file that is named in another script needs --name, so that it replaces no other") {
    const ImportFolder here;
    here.write("враг1.png", encode_png(bitmap_of({"1"})));
    CHECK(contains(here.import("враг1.png"), "has no letter from a to z; choose a --name"));
    CHECK(here.read("game.cart") == ImportFolder::start);
    CHECK(here.import("враг1.png --name foe") == "added sprite foe: 1 frame of 1x1\n");
}

TEST_CASE("a strip is cut into squares, or as --frame says") {
    const ImportFolder here;
    here.write("a.png", encode_png(bitmap_of({"112233", "445566"})));
    CHECK(here.import("a.png") == "added sprite a: 3 frames of 2x2\n");
    CHECK(here.import("a.png --name b --frame 3x1") == "added sprite b: 4 frames of 3x1\n");
    CHECK(here.assets().sprites.at(1).frames.at(2) == bitmap_of({"445"}));
    CHECK(here.import("a.png --frame 4x2") == "a.png: a picture of 6x2 cannot be cut into frames of 4x2\n");
}

TEST_CASE("a sheet is split into sprites, whose numbers stay when cells come and go") {
    const ImportFolder here;
    const auto split = [&](const std::vector<std::string>& rows, const std::string& options = "--split 1x1") {
        here.write("t.png", encode_png(bitmap_of(rows)));
        const std::string said = here.import("t.png " + options);
        std::string all;
        for (const Sprite& sprite : here.assets().sprites)
            all += sprite.name + "=" + rows_of(sprite.frames.back());
        return all.empty() ? said : all;
    };
    CHECK(contains(split({"123"}, "--split 2x1"), "cannot be cut into cells of 2x1"));
    CHECK(contains(split({"12"}, "--split 1 --names a,b,c"), "3 names for 2 cells"));
    CHECK(contains(split({"12"}, "--split 1 --names t_1"), "two of its sprites would be called t_1"));
    CHECK(split({"1.", "23"}) == "t_0=1 t_2=2 t_3=3 ");
    CHECK(split({".45", "23."}) == "t_0=. t_2=2 t_3=3 t_1=4 t_0_2=5 ");

    here.write("game.cart", ImportFolder::start);
    CHECK(split({"7777777", "7127347", "7777777", "75.7..7", "7777777"},
                "--split 2x1 --margin 1 --spacing 1 --frame 1 --names run,,jump") == "run=2 t_1=4 jump=5 ");
    CHECK(here.flipbook("run") == "1 (8) 2 (8) ");
}

TEST_CASE("a picture goes into a PICO-8 cart's sheet, and changes only its rows") {
    const Workspace here;
    const auto cart = [](const std::string& rows) {
        return p8_text("#include gone.p8:2\n__gfx__\nABC\n" + rows + "\n__map__\n01");
    };
    here.write("game.p8", cart("77777"));
    here.write("узор.png", encode_png(bitmap_of({"8.9"})));
    CHECK(here.mote("import game.p8 узор.png --at 1,1")
              .output.starts_with("put a picture of 3x1 into the sheet at 1,1\n"));
    const std::string changed = cart("78097" + std::string(123, '0'));
    CHECK(here.read("game.p8") == changed);
    CHECK(contains(here.mote("import game.p8 узор.png --at 126,0").errors,
                   "no room for a picture of 3x1 at 126,0"));
    CHECK(here.mote("import game.p8 узор.png --at 128,0").exit == 2);
    CHECK(here.read("game.p8") == changed);

    here.write("game.cart", "mote cart 1\nprofile: pico-8\n== code ==\n");
    REQUIRE(here.mote("convert game.cart game.p8.png").exit == 0);
    for (const std::string name : {"game.cart", "game.p8.png"}) {
        CHECK(here.mote("import " + name + " узор.png").exit == 0);
        CHECK(rows_of(crop(sheet_picture(load_cart(here.path(name))->rom), {0, 0, 4, 1})) == "8090 ");
    }
}

TEST_CASE("a screenshot becomes the label of a cart in any format that has one") {
    const ImportFolder here;
    Picture screen;
    for (size_t i = 0; i < screen.size(); ++i) screen[i] = i % 33 % 32;
    here.write("shot.png", encode_png(screen, 3));
    for (const std::string name : {"game.p8", "game.p8.png", "game.p8.rom"})
        REQUIRE(here.mote("convert game.cart " + name).exit == 0);
    for (const std::string name : {"game.cart", "game.p8", "game.p8.png"}) {
        CHECK(here.mote("import " + name + " shot.png --label").output.starts_with("added the label\n"));
        CHECK((load_cart(here.path(name))->label == screen));
        CHECK(load_cart(here.path(name))->source.text.starts_with("x = 1"));
    }
    CHECK(here.read("game.cart")->starts_with(ImportFolder::start));
    CHECK(contains(here.mote("import game.p8.rom shot.png --label").errors,
                   "only a .cart, .p8 or .p8.png has a label"));
    here.write("small.png", encode_png(bitmap_of({"1"})));
    CHECK(contains(here.import("small.png --label"), "and this is 1x1"));
}

TEST_CASE("importing again replaces the pixels and keeps everything else") {
    const ImportFolder here;
    const auto cart = [](const std::string& rows) {
        return "mote cart 1\n== sprite hero ticks=3 tags=solid ==\n-- walks\n" + rows +
               "\n\n-- rules\n== code ==\nx=1";
    };
    here.write("game.cart", cart("11 22"));
    here.write("hero.png", encode_png(bitmap_of({"33445."})));
    CHECK(here.import("hero.png") == "replaced sprite hero: 3 frames of 2x1\n");
    CHECK(here.read("game.cart") == cart("33 44 5."));
}

TEST_CASE("what cannot be imported leaves the cart as it was") {
    const ImportFolder here;
    here.write("note.txt", "hello");
    here.write("a.png", encode_png(bitmap_of({"1"})));
    here.write("cut.png", here.read("a.png")->substr(0, 40));
    CHECK(here.import("note.txt").starts_with("note.txt: this is not a"));
    CHECK(contains(here.import("cut.png"), "damaged"));
    CHECK(contains(here.import("a.png --name 'A b'"), "try --name a_b"));
    CHECK(here.read("game.cart") == ImportFolder::start);

    here.write("game.cart", "mote cart 1\nprofile: pico-8\n== code ==\n");
    CHECK(contains(here.import("a.png --name a"), "only a Mote .cart can take named assets"));
    CHECK(here.read("game.cart") == "mote cart 1\nprofile: pico-8\n== code ==\n");
}

TEST_CASE("imports that run at once all keep their assets") {
    const ImportFolder here;
    here.write("a.png", encode_png(bitmap_of(std::vector(200, std::string(200, '1')))));
    const auto result =
        here.shell(R"(for n in 1 2 3 4 5 6 7 8; do "$MOTE" import game.cart a.png --name a$n & done; wait)");
    CHECK(result.errors == "");
    CHECK(here.assets().sprites.size() == 8);
}

TEST_CASE("a Mote cart's sprites and maps are exported with their transparency") {
    const ImportFolder here;
    here.write("game.cart", "mote cart 1\n== sprite a ==\n1. 23\n== sprite b ==\n4\n== map m B=b ==\n.B\n");
    const auto exported = [&](const std::string& option) {
        REQUIRE(here.mote("export game.cart out.png " + option).errors == "");
        return read_picture(here.path("out.png"));
    };
    CHECK(exported("--sheet") == bitmap_of({"1.23", "4..."}));
    CHECK(exported("--sprite a") == bitmap_of({"1.23"}));
    CHECK(crop(exported("--map"), {7, 0, 10, 1}) == bitmap_of({".4."}));
    CHECK(exported("--map m").width == 16);
    CHECK(contains(here.mote("export game.cart out.png --map n").errors, "did you mean 'm'"));
    CHECK(here.mote("export game.cart out.png --label").exit == 2);
    CHECK(here.mote("export game.cart out.png").exit == 2);
}

TEST_CASE("a PICO-8 cart's sheet, map and label are exported") {
    const Workspace here;
    here.write("game.p8", p8_text("__gfx__\n0000000089\n__map__\n0001\n__label__\n7"));
    const auto exported = [&](const std::string& option) {
        REQUIRE(here.mote("export game.p8 out.png " + option).errors == "");
        return read_picture(here.path("out.png"));
    };
    CHECK(crop(exported("--sheet"), {7, 0, 10, 1}) == bitmap_of({"089"}));
    CHECK(crop(exported("--map"), {7, 0, 10, 1}) == bitmap_of({"089"}));
    CHECK(exported("--map").height == 512);
    CHECK(exported("--label").pixels.front() == 7);
}
