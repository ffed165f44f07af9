#include "runtime/replay/recording.hpp"
#include "tests/libretro/support.hpp"

using namespace mote;

TEST_CASE_FIXTURE(Playing, "every format loads") {
    write("lib.lua", "shade = 8");
    write("game.p8", p8_text("#include lib.lua\nfunction _draw() cls(shade) end"));
    write("game.lua", "require'lib' function _draw() cls(shade) end");
    for (const std::string name : {"game.cart", "game.p8.png", "game.p8.rom"})
        REQUIRE(mote("convert game.p8 " + name).exit == 0);

    for (const char* name : {"game.p8", "game.lua", "game.cart", "game.p8.png", "game.p8.rom"}) {
        CAPTURE(name);
        REQUIRE(core.load(path(name)));
        run(2);
        CHECK(colour(127, 127) == 0xff004d);
    }
}

TEST_CASE_FIXTURE(Playing, "a file that is no cart is refused with its cause") {
    CHECK_FALSE(core.load(write("game.p8.png", "\x89PNG\r\n\x1a\n")));
    CHECK(contains(core.message, "game.p8.png: "));
    CHECK(state_size() == 0);
}

TEST_CASE_FIXTURE(Playing, "an error is logged once, and the core goes on") {
    load("function _draw() x.y = 1 end");
    run(10);
    CHECK(core.problems.starts_with(path("game.p8") + ":4: attempt to index global 'x'"));
    CHECK(core.problems.find("attempt") == core.problems.rfind("attempt"));
    CHECK(core.pictures == 10);
    CHECK(core.samples == 3675);
}

TEST_CASE_FIXTURE(Playing, "two pads and the mouse reach the cart") {
    load(
        "poke(0x5f2d, 1) function _update60() printh(btn()..' '..stat(32)..' '..stat(33)..' '..stat(34)..' "
        "'..stat(36)) end");
    run(1);
    core.log.clear();
    core.pads[1] = 1 << RETRO_DEVICE_ID_JOYPAD_B;
    core.pointing = {{{RETRO_DEVICE_POINTER, RETRO_DEVICE_ID_POINTER_X}, 0x7fff},
                     {{RETRO_DEVICE_POINTER, RETRO_DEVICE_ID_POINTER_Y}, -0x4000},
                     {{RETRO_DEVICE_MOUSE, RETRO_DEVICE_ID_MOUSE_RIGHT}, 1},
                     {{RETRO_DEVICE_MOUSE, RETRO_DEVICE_ID_MOUSE_WHEELDOWN}, 1}};
    run(1, pad_right);
    CHECK(core.log == std::to_string(0x1002) + " 127 32 2 -1\n");
}

TEST_CASE_FIXTURE(Playing, "saves outlast a reset and the game") {
    const std::string counter =
        "cartdata'n' dset(0, dget(0) + 1) printh(dget(0) .. ' ' .. @0x8000) poke(0x8000, 9)";
    load(counter);
    run(1);
    core.function<void()>("retro_reset")();
    run(1);
    load(counter);
    run(31);
    CHECK(core.log == "1 0\n2 0\n3 0\n");
    CHECK(read("saves/mote/cdata/n.p8d.txt").value().starts_with("00030000"));
}

TEST_CASE_FIXTURE(Playing, "a game and its saves may be in folders of any script") {
    core.save_folder = path("сохранения");
    write("森/lib.lua", "dset(0, 1)");
    REQUIRE(core.load(write("森/игра.p8", p8_text("cartdata'n'\n#include LIB.lua"))));
    run(31);
    CHECK(core.problems == "");
    CHECK(read("сохранения/mote/cdata/n.p8d.txt").value().starts_with("00010000"));
}

TEST_CASE_FIXTURE(Playing, "a reset goes back to the first cart") {
    write("next.p8", p8_text("printh'next'"));
    load("printh'first' load('next')");
    run(3);
    core.function<void()>("retro_reset")();
    run(1);
    CHECK(core.log == "first\nnext\nfirst\n");
}

TEST_CASE_FIXTURE(Playing, "the CPU option takes effect at once") {
    load("function _update60() for i = 1, 10000 do end end function _draw() printh(flr(stat(1) * 100)) end");
    run(3);
    const int usual = std::stoi(core.log);
    core.set_option("mote_cpu", "2");
    core.log.clear();
    run(1);
    CHECK(usual > 10);
    CHECK(std::stoi(core.log) == usual / 2);
}

TEST_CASE_FIXTURE(Playing, "a cart can shut the front end down") {
    load("extcmd'shutdown'");
    run(1);
    CHECK(core.has_shut_down);
}

TEST_CASE_FIXTURE(Playing,
                  "each bundled game's recorded play gives the frames and samples that mote run does") {
    constexpr std::array ids = {RETRO_DEVICE_ID_JOYPAD_LEFT, RETRO_DEVICE_ID_JOYPAD_RIGHT,
                                RETRO_DEVICE_ID_JOYPAD_UP,   RETRO_DEVICE_ID_JOYPAD_DOWN,
                                RETRO_DEVICE_ID_JOYPAD_B,    RETRO_DEVICE_ID_JOYPAD_A,
                                RETRO_DEVICE_ID_JOYPAD_START};
    for (const std::string game : {"snake", "floe", "forage", "labyrinth", "platformer"}) {
        CAPTURE(game);
        const std::string stem = MOTE_SOURCE_DIR "/carts/" + game;
        REQUIRE(mote("'" + stem + ".cart' --headless --input '" + stem + ".input' --dump-frames f --wav w")
                    .exit == 0);
        const Recording play = parse_recording(read_file(stem + ".input"), game);
        const std::unique_ptr<std::FILE, int (*)(std::FILE*)> frames(std::fopen(path("f").c_str(), "rb"),
                                                                     std::fclose);
        core.set_option("mote_seed", std::to_string(play.header->settings.seed));
        REQUIRE(core.load(stem + ".cart"));

        std::string sound;
        int64_t same = 0;
        for (int64_t frame = 0; frame < play.length(); ++frame) {
            for (size_t player = 0; player < 2; ++player) {
                core.pads[player] = 0;
                for (size_t button = 0; button < ids.size(); ++button)
                    core.pads[player] |= (play.inputs.at(frame).held.pads[player] >> button & 1)
                                         << ids[button];
            }
            core.run();

            Picture picture;
            Colours colours;
            REQUIRE(std::fread(picture.data(), picture.size(), 1, frames.get()) == 1);
            to_colours(picture, colours);
            same += std::memcmp(colours.data(), core.picture.data(), sizeof colours) == 0;
            for (size_t i = 0; i < core.stereo.size(); i += 2)
                sound.append(reinterpret_cast<const char*>(&core.stereo[i + frame % 2]), 2);
        }
        CHECK(same == play.length());
        CHECK(same > 3000);
        CHECK((sound == read("w").value().substr(44)));
    }
}
