// From a terminal's bytes to the console's input.
#include "runtime/hosts/terminal/controls.hpp"

#include <doctest/doctest.h>

#include <random>

#include "runtime/cart/p8scii.hpp"

using namespace mote;

namespace {

struct Player {
    Decoder decoder;
    Controls controls;
    std::vector<KeyEvent> events;  // Of the last frame.

    // A byte at a time, as they may come.
    Input frame(std::string_view bytes = "") {
        for (const char byte : bytes)
            for (const Message& message : decoder.feed({&byte, 1}))
                controls.take(message, Layout::fit({128, 64}));
        events = controls.next_frame();
        return controls.read(true);
    }
};

struct KittyPlayer : Player {
    KittyPlayer() { frame("\x1b[?31u"); }
};

KeyEvent first_event(std::string_view bytes) {
    Player player;
    player.frame(bytes);
    return player.events.at(0);
}

}  // namespace

TEST_CASE("keys are known in each of their old spellings") {
    for (const char* bytes : {"\x1b[D", "\x1bOD", "\x1b[1;1D"}) CHECK(first_event(bytes).key == Key::left);
    for (const char* bytes : {"\x1bOQ", "\x1b[12~", "\x1b[[B"}) CHECK(first_event(bytes).key == Key::f2);
    CHECK(first_event("\x1b[21~").key == Key::f10);
    CHECK(first_event("\r").key == Key::enter);
    CHECK(first_event("\x11") == KeyEvent{.key = letter_key('q'), .symbol = 'q', .command = true});
    CHECK(first_event("\x1bm") == KeyEvent{.key = letter_key('m'), .symbol = 'm', .alt = true});
    CHECK(Player().frame("?").held.keys[56]);
    CHECK(Player().frame("Zs").held.pads == Pads{bit(Button::o), bit(Button::left)});
    CHECK(Player().frame("\x1bm").held.pads == Pads{});
}

TEST_CASE("Escape is told from a sequence by the silence, or the sequence, that follows it") {
    Decoder decoder;
    CHECK(decoder.feed("\x1b").empty());
    CHECK(std::get<message::Stroke>(decoder.flush_escape().at(0)).event.key == Key::escape);

    const auto messages = decoder.feed("\x1b\x1b[0n\x1b[1;");
    CHECK(std::get<message::Stroke>(messages.at(0)).event.key == Key::escape);
    CHECK(std::holds_alternative<message::Answer>(messages.at(1)));
    CHECK(decoder.flush_escape().empty());
    CHECK(std::get<message::Stroke>(decoder.feed("2A").at(0)).event ==
          KeyEvent{.key = Key::up, .shift = true});
}

TEST_CASE("text is typed in order, however fast it comes") {
    CHECK(Player()
              .frame("aa\x7f"
                     "1!H♥é\r\x1b[A\x01")
              .moment.typed == to_p8scii("aa\b1!♥♥\r"));
    CHECK(KittyPlayer()
              .frame("\x1b[97;;97u\x1b[97;1:2;97u\x1b[97;1:3u\x1b[57441;2u\x1b[49:33;2;33u\x1b[13u")
              .moment.typed == "aa!\r");
}

TEST_CASE("a paste presses no keys") {
    const Input input = Player().frame("\x1b[200~z\r\x1b[A\x1b[201~");
    CHECK(input.moment.pasted == to_p8scii("z\n\x1b[A"));
    CHECK(input.held.keys.none());
    CHECK(Player().frame("\x1b[200~" + std::string(1'100'000, 'z') + "\x1b[201~").moment.pasted.size() ==
          1 << 20);
}

TEST_CASE("where releases are reported, keys are down until then, or until the focus goes") {
    KittyPlayer player;
    player.frame("\x1b[C\x1b[122u");
    for (int i = 0; i < 100; ++i) player.frame();
    CHECK(player.frame().held.pads[0] == (bit(Button::right) | bit(Button::o)));
    CHECK(player.frame("\x1b[122;1:3u").held.pads[0] == bit(Button::right));
    CHECK(player.frame("\x1b[O").held.pads[0] == 0);
    CHECK(player.frame("\x1b[57441;2u\x1b[57441;1:3u").held.pads[1] == bit(Button::o));
    CHECK(player.frame().held.pads[1] == 0);
}

TEST_CASE("a terminal with only part of the protocol has its releases guessed") {
    Player player;
    CHECK(player.frame("\x1b[?1uz").held.pads[0] == bit(Button::o));
    for (int i = 0; i < 30; ++i) player.frame();
    CHECK(player.frame().held.pads[0] == 0);
}

TEST_CASE("buttons go by a key's place, and shortcuts by its letter") {
    CHECK(KittyPlayer().frame("\x1b[121::122;;121u").held.pads[0] == bit(Button::o));
    CHECK(first_event("\x1b[113::97;5u") == KeyEvent{.key = letter_key('a'), .symbol = 'q', .command = true});
    CHECK(first_event("\x1b[1081::113;5u").symbol == U'q');
}

TEST_CASE("the mouse moves, clicks and scrolls") {
    Player player;
    CHECK(player.frame("\x1b[<35;11;11M").held.mouse == Mouse{10, 20, 0});
    CHECK(player.frame("\x1b[<2;11;11M\x1b[<2;11;11m").held.mouse.buttons == 2);
    CHECK(player.frame("\x1b[<0;11;11M").held.mouse.buttons == 1);
    const Input dragged = player.frame("\x1b[<32;14;10M\x1b[<65;14;10M");
    CHECK(dragged.held.mouse == Mouse{13, 18, 1});
    CHECK(dragged.moment == Input::Moment{.wheel = -1, .motion_x = 3, .motion_y = -2});
}

TEST_CASE("junk does nothing, and the key after it is read") {
    const std::string junk[] = {"\x1b[99999999999999999999~", "\x1b[?62;4c", "\xff\xe2\x99", "\x1b[1;",
                                "\x1b[" + std::string(5000, '1') + "A"};
    for (const std::string& bytes : junk) {
        const Input input = Player().frame(bytes + "\x1b[B");
        CHECK(input.held.pads == Pads{bit(Button::down)});
        CHECK(input.moment == Input::Moment{});
    }

    std::minstd_rand random;
    constexpr std::string_view alphabet = "\x1b\x1b[[O<?;;:0129999uMm~A\xe2\x99\xff";
    Player player;
    for (int i = 0; i < 20'000; ++i) player.frame(alphabet.substr(random() % alphabet.size(), 1));
    CHECK(player.frame("\x1b[201~\x1b[<0;3;3M").held.mouse.x == 2);
}

TEST_CASE("a letter of another alphabet is the key in its place") {
    for (const char* bytes : {"\x1bь", "\x1bμ", "\x1b\u05e6", "\x1b\u0629"})
        CHECK(first_event(bytes) == KeyEvent{.key = letter_key('m'), .symbol = 'm', .alt = true});
    CHECK(Player().frame("я").held.pads == Pads{bit(Button::o)});
    CHECK(Player().frame("я").moment.typed == "");
}
