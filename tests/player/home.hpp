// A player's computer, with a keyboard, a mouse and a pad, and Mote running on it.
#pragma once

#include <doctest/doctest.h>

#include <thread>

#include "api/api.hpp"
#include "runtime/base/file_names.hpp"
#include "runtime/hosts/play/play.hpp"
#include "tests/support/workspace.hpp"

namespace mote::test {

// It counts frames, and keeps the buttons and the mouse where a test can see them.
inline const std::string watching_game = p8_text(R"(
function _update60() poke(0x4300, btn(), btn() >> 8, stat(32), stat(33), stat(34)) poke2(0x4310, %0x4310 + 1) end
function _draw() cls(3) sfx(0) end
__sfx__
000400002405024050240502405024050240502405024050)");

class Sitting final : private PlayHost {
public:
    // `opened` is a cart, a folder with a slash at its end, or empty.
    Sitting(const Workspace& home, const std::string& opened, RunOptions options = {})
        : settings(home.path("config")), session(builtins(), in(home, opened, std::move(options))) {
        settle();
    }
    ~Sitting() { session.finish(); }

    void wait(int frames) {
        for (int i = 0; i < frames; ++i) play.tick();
    }
    // Waits for the library to read what it shows.
    void settle() {
        const auto is_reading = [&] {
            return !session.has_game() && !play.menu().is_open() && play.library().is_reading();
        };
        for (int calm = 0; calm < 3; calm = is_reading() ? 0 : calm + 1) {
            play.tick();
            std::this_thread::yield();
        }
    }

    void hold(std::string_view button, bool is_down = true) {
        pad.set(pad_button_named(button).value(), is_down);
        is_down ? wait(3) : settle();
    }
    void tap(std::string_view buttons) {
        for (const std::string_view button : split_at(buttons, ' ')) {
            hold(button);
            hold(button, false);
        }
    }
    void hold_key(std::string_view name, bool is_down = true) {
        const KeyEvent event{key_named(name).value(),
                             is_down ? KeyEvent::Action::press : KeyEvent::Action::release};
        keys.handle(event);
        if (is_down) keys.type(name.size() == 1 ? name : control_character(event.key), false);
        play.handle(event);
        is_down ? wait(3) : settle();
    }
    void type(std::string_view names) {
        for (const std::string_view name : split_at(names, ' ')) {
            hold_key(name);
            hold_key(name, false);
        }
    }
    void click(int x, int y, int button = 1) {
        for (const int buttons : {button, 0}) {
            mouse = {x, y, buttons};
            settle();
        }
    }

    // Moves down the open menu to an entry, with the pad.
    void go_to(const std::string& label) {
        while (menu().selected_entry().label != label) {
            REQUIRE(std::ranges::count(menu().page().entries, label, &HostMenu::Entry::label) == 1);
            tap("down");
        }
    }
    void choose(const std::string& label) {
        go_to(label);
        type("enter");
    }
    const HostMenu& menu() const { return play.menu().is_open() ? play.menu() : play.library().menu(); }

    // The library's list, with a star after the file that is selected.
    std::string listed() const {
        const Shelf& shelf = play.library().shelf();
        std::string names;
        for (size_t i = 0; i < shelf.size(); ++i)
            names += (i > 0 ? " " : "") + shelf.at(i).name + (i == shelf.selected() ? "*" : "");
        return names;
    }
    std::string game() const { return without_folder(session.options().cart); }
    int peek(int offset) const { return session.console().memory()[at::user + offset]; }
    int buttons() const { return peek(0) | peek(1) << 8; }
    int updates() const { return peek(16) | peek(17) << 8; }

    Keys keys;
    Mouse mouse;
    int wheel = 0;
    PadState pad;
    int loudest = 0;
    SettingsFile settings;
    Session session;
    Play play{session, *this, settings};

private:
    static RunOptions in(const Workspace& home, const std::string& opened, RunOptions options) {
        if (!opened.empty())
            (opened.ends_with('/') ? options.library_folder : options.cart) = home.path(opened);
        options.save_folder = home.path("saves");
        return options;
    }

    Input take_input() override {
        Input input{.held = {.mouse = mouse}, .moment = {.wheel = std::exchange(wheel, 0)}};
        keys.read(input);
        return input;
    }
    void skip_input() override { take_input(); }
    void sound(std::span<const int16_t> samples) override {
        for (const int sample : samples) loudest = std::max(loudest, sample);
    }
    PadStates take_pads() override { return {pad}; }
    void bind_keys(const KeyBindings& bindings) override { keys.bindings = bindings; }
};

}  // namespace mote::test
