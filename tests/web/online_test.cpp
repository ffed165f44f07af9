#include <doctest/doctest.h>

#include "runtime/cart/read.hpp"
#include "runtime/hosts/web/online_player.hpp"
#include "tests/support/workspace.hpp"

using namespace mote;

namespace {

// A page, with the effects that it has been given.
struct Tab {
    explicit Tab(const std::string& code, const std::string& other_code = "--")
        : player(Bundle{{cart("a.p8", code), cart("b.p8", other_code)}}, {}, saves, "here") {}

    static std::shared_ptr<const Cart> cart(const std::string& path, const std::string& code) {
        return std::make_shared<const Cart>(read_cart(path, p8_text(code), {}));
    }

    void run(Netplay::Time now = {}) {
        online ? online->tick(now) : player.step();
        while (const Event* effect = player.take_effect()) effects[effect->kind] += effect->data;
    }

    std::string& output() { return effects[Event::Kind::output]; }

    MemorySaveStore saves;
    Player player;
    std::optional<OnlinePlayer> online;
    std::map<Event::Kind, std::string> effects;
};

// Two pages, and the part of the JavaScript that carries their datagrams.
struct TwoTabs {
    TwoTabs(Tab& hosting, Tab& joining, size_t ticks_on_the_way = 0)
        : host(hosting), guest(joining), to_host(ticks_on_the_way), to_guest(ticks_on_the_way) {
        host.online.emplace(host.player, OnlinePlayer::Role::host, "code");
        guest.online.emplace(guest.player, OnlinePlayer::Role::player, "code");
        for (Tab* tab : {&host, &guest})
            tab->online->queues.arrivals.push_back({Transport::Arrival::Kind::connection, 1});
        run(120);
        REQUIRE(guest.online->netplay().status().seat == 1);
    }

    using Wire = std::deque<std::deque<Departure>>;

    static void carry(Tab& from, Wire& wire, Tab& to) {
        using Kind = Transport::Arrival::Kind;
        wire.push_back(std::exchange(from.online->queues.departures, {}));
        for (Departure& each : wire.front()) {
            const bool is_last = each.kind == Departure::Kind::disconnection;
            to.online->queues.arrivals.push_back(
                {is_last ? Kind::disconnection : Kind::datagram, each.peer, std::move(each.bytes)});
        }
        wire.pop_front();
    }

    void run(int ticks) {
        for (const int last = tick + ticks; tick < last; ++tick) {
            for (Tab* tab : {&host, &guest}) tab->run(Netplay::Time(tick * 1000 / 60));
            carry(host, to_guest, guest);
            carry(guest, to_host, host);
        }
    }

    void press(Tab& tab, Button button) {
        tab.player.input.held.pads[0] = bit(button);
        run(3);
        tab.player.input.held.pads[0] = 0;
        run(30);
    }

    Tab& host;
    Tab& guest;
    Wire to_host, to_guest;
    int tick = 0;
};

}  // namespace

TEST_CASE("a guest plays the host's game, which reaches none of the guest's own things") {
    Tab host(R"(
        function _update60()
            if (btnp(5, 1)) load("b")
        end)",
             R"(
        cartdata("both") printh("host's " .. dget(0)) dset(0, 7)
        printh("mine", "@clip") extcmd("set_title", "mine")
        function _update60() end)");
    Tab guest("cartdata('both') dset(0, 3) n = 0 function _update60() n += 1 printh(n) end",
              "printh('wrong')");
    for (int i = 0; i < 5; ++i) guest.run();
    guest.player.saves().flush();
    const auto own_saves = guest.saves.files;
    REQUIRE(!own_saves.empty());
    const std::string own_game = guest.player.save_state();
    guest.output().clear();

    TwoTabs tabs(host, guest);
    guest.player.keys.handle({letter_key('q')});  // The second player's X.
    tabs.run(30);
    CHECK(host.output() == "host's 0\n");
    CHECK(guest.output() == host.output());
    for (const Event::Kind kind : {Event::Kind::clipboard, Event::Kind::title}) {
        CHECK(host.effects[kind] == "mine");
        CHECK(guest.effects[kind].empty());
    }
    for (Tab* tab : {&host, &guest}) {
        CHECK_THROWS_WITH(tab->player.load_state(own_game), "a state cannot be loaded while playing online");
        tab->online.reset();
        tab->player.saves().flush();
    }
    CHECK(!host.saves.files.empty());
    CHECK(guest.saves.files == own_saves);
    CHECK(guest.player.save_state() == own_game);
}

TEST_CASE("a host plays on from where it is, and has its own files again when it stops hosting") {
    Tab host("n = 0 function _update60() n += 1 if (btnp(5)) printh(n) load('b')\nend", "printh('b')");
    Tab guest("--");
    for (int i = 0; i < 1000; ++i) host.run();
    const TwoTabs tabs(host, guest);
    CHECK(guest.player.shown().frame() > 1100);
    host.online.reset();
    host.player.input.held.pads[0] = bit(Button::x);
    for (int i = 0; i < 10; ++i) host.run();
    CHECK(host.output().ends_with("\nb\n"));
    CHECK(std::stoi(host.output()) > 1100);
}

TEST_CASE("a guest's tap chooses from the shared pause menu, though its presses act late") {
    Tab host("for i = 1, 4 do menuitem(i, 'item', function() printh(i) end) end function _update60() end");
    Tab guest("--");
    TwoTabs tabs(host, guest, 6);
    tabs.press(guest, Button::pause);
    const PauseMenu& menu = guest.player.shown().state().menu;
    REQUIRE(menu.is_open);
    guest.player.input.held.mouse = {64, menu.box().top + 5 + 2 * 8 + 4, 1};
    tabs.run(2);
    guest.player.input.held.mouse.buttons = 0;
    tabs.run(60);
    CHECK(host.output() == "2\n");
}
