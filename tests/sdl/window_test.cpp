// The whole loop, on SDL's drivers that need no display or speaker.
#include "runtime/hosts/sdl/window.hpp"

#include <doctest/doctest.h>
#include <stb_image_write.h>

#include "api/api.hpp"
#include "runtime/hosts/sdl/drop.hpp"
#include "runtime/media/png.hpp"
#include "tests/sdl/events.hpp"
#include "tests/support/zips.hpp"

using namespace mote;
using namespace mote::test;

namespace {

struct Desktop {
    TemporaryFolder folder;
    std::optional<sdl::Subsystem> video;  // Keeps queued events and the clipboard while windows come and go.
    std::optional<Session> session;
    SettingsFile settings;

    Desktop() {
        ::SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
        ::SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
        video.emplace(SDL_INIT_VIDEO);
    }

    std::string file(const std::string& name, const std::string& bytes) const {
        write_file(folder.path() + "/" + name, bytes);
        return folder.path() + "/" + name;
    }

    void load(const std::string& code) {
        session.emplace(
            builtins(),
            RunOptions{.cart = file("game.lua", code), .frames = 6, .save_folder = folder.path()});
    }

    Exit play(const std::string& code, std::initializer_list<SDL_Event> events = {}) {
        load(code);
        for (SDL_Event event : events) SDL_PushEvent(&event);
        return run_in_window(*session, {.scale = 1}, settings);
    }

    const ConsoleState& state() { return session->console().state(); }
    int result() { return state().machine.memory[at::user]; }

    std::string refusal(const std::string& path) {
        Input::Moment moment;
        try {
            take_dropped_file(path, *session, moment);
        } catch (const std::runtime_error& error) {
            return std::string(error.what()).substr(folder.path().size() + 1);
        }
        return "";
    }
};

SDL_Event dropped(const std::string& path) {
    return {.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(path.c_str())}};
}

}  // namespace

TEST_CASE_FIXTURE(Desktop, "the window outlasts a cart's end or error, but not its shutdown") {
    CHECK(play("x = 1") == Exit::success);
    CHECK(state().frame == 6);
    CHECK(play("assert(false, 'on purpose')") == Exit::cart_failed);
    CHECK(state().frame == 6);
    CHECK(play("extcmd('shutdown')") == Exit::success);
    CHECK(state().frame == 1);
}

TEST_CASE_FIXTURE(Desktop, "closing the window ends the run") {
    play("function _draw() end", {SDL_Event{.type = SDL_QUIT}});
    CHECK(state().frame == 0);
    play("function _draw() end", {key_down(SDL_SCANCODE_Q, SDLK_q, KMOD_LGUI)});
    CHECK(state().frame == 0);
}

TEST_CASE_FIXTURE(Desktop, "a cart sees the clipboard only when the player pastes, and can copy to it") {
    const std::string code = "printh('<' .. stat(4) .. '>', '@clip')";
    const auto clipboard = [] { return std::string(sdl::Owned<char>(::SDL_GetClipboardText()).get()); };
    ::SDL_SetClipboardText("secret");
    play(code);
    CHECK(clipboard() == "<>");
    ::SDL_SetClipboardText("i ♥ it");
    play(code, {key_down(SDL_SCANCODE_V, SDLK_v, KMOD_LCTRL)});
    CHECK(clipboard() == "<i ♥ it>");
}

TEST_CASE_FIXTURE(Desktop, "a screenshot is of the console's picture, without any notice") {
    play("cls(3)", {key_down(SDL_SCANCODE_M, SDLK_m, KMOD_LCTRL), key_down(SDL_SCANCODE_F6, SDLK_F6)});
    CHECK(read_file(folder.path() + "/screenshots/game_0.png") == encode_png(Picture{}));
}

TEST_CASE_FIXTURE(Desktop, "a dropped cart takes over, whatever its name") {
    play("poke(0x4300, 1)", {dropped(file("download", "mote cart 1\n== code ==\npoke(0x4300, 2)"))});
    CHECK(result() == 2);
}

TEST_CASE_FIXTURE(Desktop, "a dropped zip plays its starting cart") {
    const Workspace here;
    const std::string zip = python_zip(here, "game.zip", "put('a.p8', 'poke(0x4300, 2)')");
    play("poke(0x4300, 1)", {dropped(zip)});
    CHECK(result() == 2);
}

TEST_CASE_FIXTURE(Desktop, "a bad cart dropped on the window leaves the game running, and says why") {
    play("function _update60() poke(0x4300, @0x4300 + 1) end", {dropped(file("bad.p8", "no cart"))});
    CHECK(result() == 6);
    CHECK(refusal(file("bad.p8", "no cart")).starts_with("bad.p8: this is not a cart"));
    CHECK(refusal(file("typo.lua", "x = 1\ny = = 2")).starts_with("typo.lua:2: "));
    CHECK(refusal(file("future", "mote cart 1\n== unheard_of ==\n")).starts_with("future:2:"));
    CHECK(refusal(folder.path() + "/gone.txt") == "gone.txt: no such file");
    CHECK(refusal(file("cut.png", encode_png(Picture{}).substr(0, 60))) ==
          "cut.png: the picture is damaged or too large, or is not a PNG");
    CHECK(result() == 6);
}

TEST_CASE_FIXTURE(Desktop, "any other dropped file goes to the cart") {
    play("if (stat(120)) serial(0x800, 0x4300, 1)", {dropped(file("notes.txt", "A"))});
    CHECK(result() == 'A');
}

TEST_CASE_FIXTURE(Desktop, "a dropped picture is matched to the display palette") {
    const uint8_t rgb[] = {0xfa, 0x05, 0x50, 0x06, 0x5a, 0xb5, 0x01, 0x01, 0x01};
    std::string png;
    const auto append = [](void* to, void* data, int size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(data), size);
    };
    stbi_write_png_to_func(append, &png, 3, 1, 3, rgb, 0);

    load("pal(5, 140, 1)");
    session->step();
    Input::Moment moment;
    take_dropped_file(file("three.png", png), *session, moment);
    CHECK(moment == Input::Moment{.dropped_image = {3, 0, 1, 0, 8, 5, 0}});
}

TEST_CASE_FIXTURE(Desktop, "a folder that is dropped on the window is shown in the library, and remembered") {
    make_parent_folders(folder.path() + "/games/");
    file("games/second.p8", "pico-8 cartridge\nversion 43\n__lua__\npoke(0x4300, 2)\n");
    play("poke(0x4300, 1)", {dropped(folder.path() + "/games")});
    CHECK(!session->has_game());
    CHECK(read_file(folder.path() + "/library.txt").ends_with("folder " + folder.path() + "/games\n"));
}

TEST_CASE_FIXTURE(Desktop, "the screen saver may start once the game is paused") {
    play("function _draw() end");
    CHECK(SDL_IsScreenSaverEnabled() == SDL_FALSE);
    play("function _draw() end", {key_down(SDL_SCANCODE_RETURN, SDLK_RETURN)});
    CHECK(SDL_IsScreenSaverEnabled() == SDL_TRUE);
}
