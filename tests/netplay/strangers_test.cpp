// Who is let in, and what a peer that breaks the rules can do.
#include <doctest/doctest.h>

#include "runtime/base/limits.hpp"
#include "runtime/session/disk/disk_carts.hpp"
#include "tests/netplay/party.hpp"
#include "tests/support/workspace.hpp"

using namespace mote;

namespace {

std::shared_ptr<const Cart> idle_cart() {
    return load_cart_from("idle.p8", p8_text("function _update60() end -- the game itself"));
}

// A peer that says whatever the test tells it to.
struct Rogue {
    explicit Rogue(Party& to) : party(to), transport(party.network.connect({}, "rogue")) {}

    void get_in() {
        link.send(MessageKind::hello, to_bytes(Hello{Party::code}));
        for (int ticks = 0; heard.host.seat == 0 || heard.host.players_to_start > 0; ++ticks) {
            REQUIRE(ticks < 100);
            tick();
        }
    }

    void tick() {
        party.run(1);
        while (const auto arrival = transport->receive()) {
            if (arrival->kind != Transport::Arrival::Kind::datagram) continue;
            const auto said = link.take(arrival->bytes, party.network.now, 0);
            if (const auto* news = std::get_if<Update>(&said)) heard = *news;
        }
        if (heard.number > 0) link.send(update, party.network.now);
    }

    Party& party;
    std::unique_ptr<Transport> transport;
    Transport::Peer peer = static_cast<Transport::Peer>(party.network.wires.size());
    Link link{*transport, peer, party.network.now, limit::state_size.most};
    Update update{.guest = {.has_caught_up = true}};
    Update heard;
};

}  // namespace

TEST_CASE("a guest without the code gets nothing, and one slip bans nobody") {
    Party party(idle_cart(), empty_storage(), 2);
    const Partier& wrong = party.join({}, {.code = "sesamf", .version = "0.0.1"});
    party.run(5);
    CHECK(wrong.ending() == "that is not the game's code");
    CHECK(wrong.netplay->end()->is_fault);
    CHECK(party.network.wires.at(1).sent_to_guest.size() < 8);

    const Partier& right = party.join({}, {.code = " SESAME "});
    CHECK(party.run_until([&] { return right.status().seat.has_value(); }) < frames_per_second);
}

TEST_CASE("guesses are slowed, even many at once, and another address does not wait for them") {
    Party party(idle_cart(), empty_storage(), 2);
    const auto answers = [&] {
        return std::ranges::count(party.members, "that is not the game's code", &Partier::ending);
    };
    for (int second = 0; second < 30; ++second) {
        for (int i = 0; i < 5; ++i) party.join({}, {.code = "guess"}, "guesser");
        party.run(frames_per_second);
    }
    CHECK(answers() >= 8);
    CHECK(answers() <= 12);
    CHECK(party.members.back().ending() == "too many are trying to join; try again in a moment");
    CHECK(party.host.news == "someone has tried to join with a wrong code\n");

    const Partier& honest = party.join();
    CHECK(party.run_until([&] { return honest.status().seat.has_value(); }) < 10);
}

TEST_CASE("another version, a full game, no answer and a host that ends each get a plain message") {
    Party party(idle_cart(), empty_storage(), 4);
    const Partier& old = party.join({}, {.code = Party::code, .version = "0.0.1"});
    for (int i = 0; i < 3; ++i) party.join();
    party.run(30);
    const Partier& fifth = party.join();
    for (int i = 0; i < most_spectators; ++i) party.join({}, {.code = Party::code, .only_watches = true});
    const Partier& watcher = party.members.back();
    party.run(30);
    const Partier& ninth = party.join({}, {.code = Party::code, .only_watches = true});
    party.run(30);
    CHECK(old.ending().starts_with("the host has another version of Mote"));
    CHECK(fifth.ending() == "the game is full: it has 4 players");
    CHECK(ninth.ending() == "the game is full: it has 8 spectators");
    CHECK(status_line(watcher.status()).starts_with("watching"));

    party.host.netplay->leave();
    party.run(2);
    CHECK(watcher.ending() == "the host has ended the game");
    CHECK(!watcher.netplay->end()->is_fault);

    const Partier& nobody = party.join({.delay = 1'000'000});
    CHECK(party.run_until([&] { return nobody.netplay->end().has_value(); }) < 10 * frames_per_second);
    CHECK(nobody.ending() == "there is no answer from the host");
}

TEST_CASE("the game waits for its players, and a spectator that stops holds nobody up") {
    Party party(idle_cart(), empty_storage(), 3);
    Partier& watcher = party.join({}, {.code = Party::code, .only_watches = true});
    const Partier& second = party.join();
    party.run(100);
    CHECK(party.host.true_frames.empty());
    CHECK(status_line(second.status()) == "waiting for players: 2 of 3");
    party.join();
    party.run(60);
    watcher.is_frozen = true;
    const int64_t before = party.host.present();
    party.run(200);
    CHECK(party.host.present() - before >= 198);
}

TEST_CASE("a guest can press only their own buttons") {
    Party party(idle_cart(), empty_storage(), 2);
    Rogue rogue(party);
    Input everything{.held = {.mouse = {1, 2, 7}, .controllers = 8},
                     .moment = {.typed = "x", .clock = ClockTime{1}}};
    everything.held.pads.fill(bit(Button::left));
    rogue.update.spans.fill({0, std::vector(20, everything)});
    rogue.get_in();
    for (int i = 0; i < 30; ++i) rogue.tick();
    const InputLog inputs = party.host.driver->recording().inputs;
    REQUIRE(party.host.console().frame() == 20);
    for (int frame = 0; frame < 20; ++frame)
        CHECK(inputs.at(frame) == Input{.held = {.pads = {0, bit(Button::left)}}});
}

TEST_CASE("a guest that floods, talks nonsense or holds the game up is dropped, and the host plays on") {
    Party party(idle_cart(), empty_storage(), 2);
    Rogue rogue(party);
    rogue.get_in();
    std::string reason = "player 2 has sent bad data, and is out";
    SUBCASE("a flood") {
        for (int i = 0; i < 2000; ++i) rogue.link.send(rogue.update, party.network.now);
    }
    SUBCASE("nonsense") {
        rogue.transport->send(rogue.peer, "u\xff\xff", Transport::Delivery::unreliable);
    }
    SUBCASE("a long message") {
        rogue.link.send(MessageKind::state, std::string(100'000, 'x'));
    }
    SUBCASE("a file") {
        rogue.link.send(MessageKind::file, "x");
    }
    SUBCASE("a frame a second") {
        reason = "player 2 could not keep up, and is out";
        for (int i = 0; i < 30 * frames_per_second; ++i) {
            rogue.update.messages = rogue.heard.messages;
            rogue.update.spans[1] = {i / frames_per_second, {Input{}}};
            rogue.tick();
        }
    }
    party.run(5);
    CHECK(contains(party.host.news, reason));
    const int64_t before = party.host.console().frame();
    party.run(60);
    CHECK(party.host.console().frame() >= before + 58);
}

TEST_CASE("a guest that keeps asking for states waits twice as long for each") {
    Party party(idle_cart(), empty_storage(), 1);
    Rogue rogue(party);
    rogue.get_in();
    for (int i = 0; i < 40 * frames_per_second; ++i) {
        rogue.update.needs.fill(rogue.heard.final_frame);
        rogue.update.spans[1] = {rogue.heard.needs[1], std::vector<Input>(10)};
        rogue.update.guest.mismatch_at = 1'000'000;
        rogue.update.messages = rogue.heard.messages;
        rogue.tick();
    }
    CHECK(party.host.status().players == 2);
    CHECK(rogue.heard.messages == 7);  // The cart's save, and states after 0, 1, 3, 7, 15 and 31 seconds.
}

TEST_CASE("a guest refuses a damaged state or file, and one that it has not asked for") {
    Console console(builtins(), empty_storage(), idle_cart());
    const std::string state = save_state(console);
    const std::vector<std::vector<Link::Message>> cases{
        {{MessageKind::state, state.substr(0, 20'000)}},
        {{MessageKind::state, state}, {MessageKind::state, state}},
        {{MessageKind::file, "nonsense"}},
        {{MessageKind::hello, ""}},
    };
    for (const auto& messages : cases) {
        SimulatedNetwork network(1);
        const auto transport = network.listen();
        NetplayGuest guest(builtins(), network.connect({}, ""), {"code"});
        Link link(*transport, 1, network.now, 0);
        for (const auto& [kind, body] : messages) link.send(kind, body);
        CHECK(guest.join(network.now) == nullptr);
        REQUIRE(guest.end());
        CHECK(guest.end()->message.starts_with("the host has sent what cannot be played: "));
    }
}

TEST_CASE("the busiest input still fits in a datagram") {
    InputTable inputs;
    for (int frame = 0; frame < 1000; ++frame) {
        Input input{.held = {.pads = {static_cast<uint8_t>(frame)}, .mouse = {INT16_MIN, INT16_MIN, 7}},
                    .moment = {INT16_MIN, INT16_MIN, INT16_MIN, std::string(1000, '\x01')}};
        for (int key = 0; key < 16; ++key) input.held.keys.set(200 + key);
        for (int seat = 0; seat < seat_count; ++seat) inputs.add(seat, shared_part(input, seat));
    }
    Update update;
    for (int seat = 0; seat < seat_count; ++seat) update.spans[seat] = span_of(inputs, seat, 0);
    constexpr size_t room_for_large_numbers = 120;
    CHECK(to_bytes(update).size() + room_for_large_numbers < Transport::longest_datagram);
    CHECK(read_update(to_bytes(update)).spans[0].inputs == update.spans[0].inputs);
    CHECK(!update.spans[0].inputs.empty());
}
