#include <doctest/doctest.h>

#include "runtime/hosts/settings/input_names.hpp"
#include "runtime/hosts/settings/settings_file.hpp"
#include "tests/support/workspace.hpp"

using namespace mote;

namespace {

struct SettingsFolder : Workspace {
    std::string mistake_in(const std::string& text) const {
        write("settings.toml", text);
        SettingsFile file(path("."));
        const std::string news = file.take_news();
        file.change([](PlayerSettings& settings) { settings.volume = 30; });
        CHECK(file.now().volume == 30);
        CHECK(read("settings.toml") == text);
        return news;
    }

    std::string after_change(const std::string& text) const {
        write("settings.toml", text);
        SettingsFile(path(".")).change([](PlayerSettings& settings) {
            settings.volume = 30;
            settings.window.width = 200;
        });
        return read("settings.toml").value();
    }
};

}  // namespace

TEST_CASE_FIXTURE(SettingsFolder,
                  "there is no file until a setting changes, and the first has the defaults") {
    SettingsFile file(path("new"));
    CHECK(file.now() == PlayerSettings{});
    file.change([](PlayerSettings&) {});
    CHECK(!read("new/settings.toml"));
    file.change([](PlayerSettings& settings) { settings.volume = 0; });
    CHECK(SettingsFile(path("new")).now() == PlayerSettings{.volume = 0});
}

TEST_CASE_FIXTURE(SettingsFolder, "every setting is read as it was written") {
    PlayerSettings wanted{
        .volume = 7, .pauses_without_focus = false, .window = {true, Scaling::fill, 300, 200, -5, 6}};
    wanted.controls.bind({1, Button::pause}, key_named("\\").value());
    wanted.controls.bind({0, Button::x}, Key{135});
    wanted.controls.bind(PadAction::rewind, PadButton::right_stick_left);
    wanted.games["/carts/\"лес\" 1.p8"] = {.swaps_o_and_x = true, .stick_mouse = StickMouse::off};
    SettingsFile(path(".")).change([&](PlayerSettings& settings) { settings = wanted; });
    SettingsFile file(path("."));
    CHECK(file.take_news() == "");
    CHECK(file.now() == wanted);
}

TEST_CASE_FIXTURE(SettingsFolder,
                  "a mistake in the settings is named by its line, and the file is left alone") {
    CHECK(mistake_in("\nvolume = loud").starts_with("settings.toml:2: "));
    CHECK(mistake_in("volume = 1\nvolume = 2").starts_with("settings.toml:2: "));
    CHECK(mistake_in("volume = 101") == "settings.toml:1: volume must be a whole number from 0 to 100");
    CHECK(mistake_in("[window]\n\nvolume = 5") == "settings.toml:3: window.volume is not a setting");
    CHECK(mistake_in("window.scale = 2") == R"(settings.toml:1: window.scale must be "whole" or "fill")");
    CHECK(mistake_in("[controls.keys]\no = ['z', 'spce']") ==
          "settings.toml:2: controls.keys.o names 'spce', which is no key");
    CHECK(mistake_in("games.x.keys.o = 'F7'") ==
          "settings.toml:1: games.x.keys.o names 'F7', which Mote keeps for its shortcuts");
    CHECK(mistake_in(std::string(100'000, '[')).starts_with("settings.toml:1: "));
    CHECK(mistake_in(replace_all(std::string(100'000, '.'), ".", "a.") + "a = 1")
              .starts_with("settings.toml:1: "));

    mistake_in("window.fullscreen = true\nvolum = 5");
    CHECK(SettingsFile(path(".")).now().window.is_fullscreen);
}

TEST_CASE_FIXTURE(SettingsFolder, "a change keeps the file's comments, layout, line ends and encoding") {
    CHECK(after_change("# Mine\nvolume=5 # é\n[window] # w\n  height = 9\n\n# End") ==
          "# Mine\nvolume=30 # é\n[window] # w\n  height = 9\nwidth = 200\n\n# End\n");
    CHECK(after_change("") == "volume = 30\n\n[window]\nwidth = 200\n");
    CHECK(after_change("window.height = 9\n") == "volume = 30\nwindow.width = 200\nwindow.height = 9\n");
    CHECK(after_change("window = {height = 9}\n") == "volume = 30\nwindow = { width = 200,height = 9}\n");
    CHECK(after_change("\xef\xbb\xbfvolume = 5\r\n[window]\r\n") ==
          "\xef\xbb\xbfvolume = 30\r\n[window]\r\nwidth = 200\r\n");
    CHECK(after_change(to_encoding("volume = 5\n[window]\n", Encoding::utf16_little)) ==
          to_encoding("volume = 30\n[window]\nwidth = 200\n", Encoding::utf16_little));
}

TEST_CASE_FIXTURE(SettingsFolder, "two Motes keep each other's settings") {
    SettingsFile one(path(".")), other(path("."));
    one.change([](PlayerSettings& settings) { settings.volume = 10; });
    other.change([](PlayerSettings& settings) { settings.window.is_fullscreen = true; });
    CHECK(SettingsFile(path(".")).now() == PlayerSettings{.volume = 10, .window = {.is_fullscreen = true}});
}

TEST_CASE_FIXTURE(SettingsFolder, "a key that is given to a button is taken from the one that had it") {
    write("settings.toml", "[controls.keys]\nleft = 'A'\n[games.quest.keys]\no = ['x']");
    const PlayerSettings settings = SettingsFile(path(".")).now();
    CHECK(settings.controls.keys.of({1, Button::x}) == std::vector{letter_key('q')});
    CHECK(settings.controls_of("quest").keys.of({0, Button::left}) == std::vector{letter_key('a')});
    CHECK(settings.controls_of("quest").keys.of({0, Button::x}) ==
          std::vector{letter_key('v'), letter_key('m')});
}

TEST_CASE("keys are named by their numbers in the USB standard") {
    CHECK(name_of(Key::enter) + name_of(Key::f12) + name_of(Key::erase) + name_of(Key::up) ==
          "enterf12deleteup");
    CHECK(name_of(Key::keypad_enter) == "keypad enter");
    CHECK(key_named("Right Command") == Key::right_command);
    CHECK(name_of(PadButton::right_trigger) == "r2");
}
