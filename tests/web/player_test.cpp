#include "runtime/hosts/web/player.hpp"

#include <doctest/doctest.h>

#include "runtime/cart/read.hpp"
#include "runtime/replay/recording.hpp"
#include "runtime/session/disk/disk_storage.hpp"
#include "tests/support/workspace.hpp"

using namespace mote;

namespace {

std::shared_ptr<const Cart> cart_at(const std::string& path, const std::string& code = "--") {
    return std::make_shared<const Cart>(read_cart(path, p8_text(code), {}));
}

std::unique_ptr<Player> playing(const std::string& code, MemorySaveStore& saves,
                                const std::string& path = "a.p8", const std::string& address = "here") {
    return std::make_unique<Player>(Bundle{{cart_at(path, code)}}, Settings{}, saves, address);
}

std::string output_in(Player& player, int frames = 1) {
    std::string text;
    for (int i = 0; i < frames; ++i) {
        player.step();
        if (player.is_asked_to_play_again()) player.play_again();
        while (const Event* effect = player.take_effect()) {
            if (effect->kind == Event::Kind::output || effect->kind == Event::Kind::failure)
                text += effect->data;
        }
    }
    return text;
}

std::string press(Player& player, Button button) {
    player.input.held.pads[0] = bit(button);
    const std::string text = output_in(player, 2);
    player.input.held.pads[0] = 0;
    return text + output_in(player, 2);
}

}  // namespace

TEST_CASE("a bundle keeps all of a cart that bears on its play") {
    const auto cart = load_cart(MOTE_SOURCE_DIR "/carts/labyrinth.cart");
    const Bundle bundle = read_bundle(to_bytes({{cart, cart_at("b.p8")}, {cart_at("c.lua")}}));
    REQUIRE(bundle.carts.size() == 2);
    CHECK(hash_of(*bundle.carts[0]) == hash_of(*cart));
    CHECK(bundle.carts[0]->assets == cart->assets);
    CHECK(bundle.carts[0]->source.place_of(9) == cart->source.place_of(9));
    CHECK(bundle.modules.at(0)->path == "c.lua");
}

TEST_CASE("a bundle that is cut off is refused") {
    const std::string bytes = to_bytes({{cart_at("a.p8")}});
    for (const size_t size : {size_t{0}, size_t{3}, size_t{9}, bytes.size() / 2, bytes.size() - 1})
        CHECK_THROWS_AS(read_bundle(bytes.substr(0, size)), std::runtime_error);
    CHECK_THROWS_AS(read_bundle("\xff\xff\xff\xff"), std::runtime_error);
}

TEST_CASE("a bundle finds and lists carts as the disk does") {
    const Workspace here;
    Bundle bundle;
    for (const char* path : {"main.p8", "Two.p8", "two.cart", "get-3.p8", "sub/two.p8", "sub/deep/x.p8"}) {
        here.write(path, p8_text("--"));
        bundle.carts.push_back(cart_at(path));
    }
    BundleCarts page(bundle);
    DiskStorage disk(here.path("main.p8"), "", "");
    for (const std::string from : {"main.p8", "sub/two.p8"}) {
        for (const char* name : {"two", "TWO.cart", "two.p8.png", "#get", "get", "sub\\two", "/sub/deep/x",
                                 "../main", "deep/../two", "/elsewhere/main.p8", "../../main", "none", ""}) {
            INFO(from, " names ", std::string(name));
            const auto bundled = page.find_cart({.path = from}, name);
            const auto on_disk = disk.find_cart({.path = here.path(from)}, name);
            CHECK((bundled ? here.path(bundled->path) : "") == (on_disk ? on_disk->path : ""));
        }
        for (const char* folder : {"", "/", "SUB", "deep/", "..", "none"})
            CHECK(page.list_carts({.path = from}, folder) ==
                  disk.list_carts({.path = here.path(from)}, folder));
    }
}

TEST_CASE("the player gives the picture as red, green, blue and alpha") {
    MemorySaveStore saves;
    const auto player = playing("pset(1,0,8)", saves);
    player->step();
    const auto pixels = player->pixels().first(8);
    CHECK(std::vector(pixels.begin(), pixels.end()) == std::vector<uint8_t>{0, 0, 0, 255, 255, 0, 77, 255});
}

TEST_CASE("the player joins keys to pads, and gives what happens in a frame only once") {
    MemorySaveStore saves;
    const auto player =
        playing("poke(0x5f2d,1) function _update60() printh(btn()..' '..stat(36)) end", saves);
    player->step();
    player->keys.handle({Key::left});
    player->keys.handle({Key::left, KeyEvent::Action::release});
    player->input.held.pads[1] = bit(Button::right);
    player->input.moment.wheel = 1;
    CHECK(output_in(*player, 2) == "513 1\n512 0\n");
}

TEST_CASE("a game with no id keeps its cstore save by the page's address, whatever its cart is called") {
    const std::string code = "printh(@0) poke(0, @0 + 1) cstore()";
    MemorySaveStore saves;
    CHECK(output_in(*playing(code, saves)) == "0\n");
    CHECK(output_in(*playing(code, saves, "a.p8", "elsewhere")) == "0\n");
    CHECK(output_in(*playing(code, saves, "renamed.p8")) == "1\n");
    CHECK(output_in(*playing(code, saves, "renamed.p8")) == "2\n");
}

TEST_CASE("a failure is told once") {
    MemorySaveStore saves;
    const std::string told = output_in(*playing("missing()", saves), 3);
    CHECK(told.starts_with("a.p8:4: "));
    CHECK(told.rfind("attempt") == told.find("attempt"));
}

TEST_CASE("after a state, a save that the game had not yet opened is read as it is now") {
    MemorySaveStore saves;
    const auto player = playing("flip() flip() cartdata'x' printh(dget(0)) dset(0, dget(0) + 1)", saves);
    player->step();
    const std::string title_screen = player->save_state();
    CHECK(output_in(*player, 9) == "0\n");
    player->load_state(title_screen);
    CHECK(output_in(*player, 9) == "1\n");
}

TEST_CASE("the saves of a state can be written again, if its own run could not write them") {
    const std::string code = "cartdata'x' printh(dget(0)) dset(0, 5) flip() flip()";
    MemorySaveStore lost, saves;
    const auto first = playing(code, lost), second = playing(code, saves);
    output_in(*first, 9);
    second->load_state(first->save_state());
    second->saves().write_again();
    second->saves().flush();
    CHECK(output_in(*playing(code, saves)) == "5\n");
}

TEST_CASE("states cross to and from a page that has left out the code of a data cart") {
    const auto with_data = [](const std::string& code, MemorySaveStore& saves, const Assets& assets = {}) {
        Cart data = *cart_at("data.p8");
        data.assets = assets;
        data.source = code.empty() ? Source{} : cart_at("data.p8", code)->source;
        const Bundle bundle{
            {cart_at("a.p8", "cstore(0, 0, 1, 'data.p8')"), std::make_shared<const Cart>(data)}};
        auto player = std::make_unique<Player>(bundle, Settings{}, saves, "here");
        player->step();
        return player;
    };
    MemorySaveStore saves;
    const auto page = with_data("", saves), whole = with_data("x = 1", saves);
    const std::string of_page = page->save_state(), of_whole = whole->save_state();
    CHECK_NOTHROW(page->load_state(of_whole));
    CHECK_NOTHROW(whole->load_state(of_page));
    CHECK_THROWS_AS(with_data("x = 2", saves)->load_state(of_whole), StateError);
    CHECK_THROWS_AS(with_data("", saves, {.sounds = {{"new"}}})->load_state(of_whole), StateError);
}

TEST_CASE("a click chooses the entry of the pause menu that is drawn there, and the cart does not see it") {
    const std::string code = R"(poke(0x5f2d, 3) printh("started")
        for i = 1, 3 do menuitem(i, "item", function() printh(i) end) end
        function _update60() if stat(34) != 0 or btn(4) then printh("clicked") end end)";
    const std::string outcomes[] = {"", "1\n", "2\n", "3\n", "started\n"};
    for (int entry = 0; entry < 5; ++entry) {
        CAPTURE(entry);
        MemorySaveStore saves;
        const auto player = playing(code, saves);
        player->step();
        press(*player, Button::pause);
        for (int i = 0; i < entry; ++i) press(*player, Button::down);
        // The arrow before the selected entry shows where it is.
        const int x = player->console().state().menu.box().left + 5;
        std::vector<int> rows;
        for (int y = player->console().state().menu.box().top + 2; rows.size() < 5; ++y) {
            REQUIRE(y < screen_side);
            if (player->pixels()[4 * (y * screen_side + x)] == 255) rows.push_back(y);
        }
        for (int i = entry; i != 2; i = (i + 1) % 5) press(*player, Button::down);

        player->input.held.mouse = {5, rows.front(), 1};
        CHECK(output_in(*player, 20) == "");
        CHECK(player->console().state().menu.is_open);
        player->input.held.mouse = {};
        player->step();
        player->input.held.mouse = {64, entry % 2 == 0 ? rows.front() : rows.back(), 1};
        CHECK(output_in(*player, 20) == outcomes[entry]);
        CHECK(!player->console().state().menu.is_open);
    }
}

TEST_CASE("O or X plays a game that is over again, but not while it is being hammered") {
    for (const std::string ending : {"stop()", "extcmd('shutdown')", "missing()"}) {
        CAPTURE(ending);
        MemorySaveStore saves;
        const auto player =
            playing("printh('started') function _update60() if btn(5) then " + ending + " end end", saves);
        player->step();
        press(*player, Button::x);
        for (int i = 0; i < 30; ++i) CHECK(press(*player, Button::x) == "");
        output_in(*player, 30);
        CHECK(press(*player, Button::x) == "started\n");
        CHECK(player->console().status() == Status::running);
    }
}
