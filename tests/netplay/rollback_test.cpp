// Whole games over a simulated link, against the same games played on one console.
#include <doctest/doctest.h>

#include <filesystem>

#include "runtime/base/limits.hpp"
#include "runtime/session/disk/disk_storage.hpp"
#include "tests/netplay/party.hpp"
#include "tests/support/workspace.hpp"

using namespace mote;

namespace {

constexpr LinkQuality bad_link{.delay = 60, .jitter = 45, .loss = 10, .duplicates = 10};

// Every 150 frames, all hold still for a second. The guesses must have come right by its end.
constexpr int restless_frames = 90, cycle_frames = 150;

InputScript random_buttons(uint32_t seed, int buttons = 0x3f) {
    return [=](int64_t frame) {
        const int64_t moment = frame - std::max<int64_t>(frame % cycle_frames - restless_frames, 0);
        const uint64_t hash = hash_of(std::to_string((moment + seed) / 7) + "/" + std::to_string(seed));
        return Input{.held = {.pads = {static_cast<uint8_t>(hash >> 24 & buttons)}}};
    };
}

InputScript holding(Button button, int64_t from = 0, int64_t to = INT64_MAX) {
    return [=](int64_t frame) {
        return Input{.held = {.pads = {frame >= from && frame < to ? bit(button) : uint8_t{0}}}};
    };
}

struct Alone {
    FrameHashes frames;
    std::string output;
    std::vector<int16_t> sound;
};

Alone play_alone(const std::shared_ptr<const Cart>& cart, Storage& files, int64_t length,
                 const InputScript& input) {
    Driver driver(builtins(), files, cart);
    Alone alone;
    for (int64_t frame = 0; frame < length; ++frame) {
        for (const Event& event : driver.step(input(frame))) {
            if (event.kind == Event::Kind::output) alone.output += event.data;
        }
        alone.frames[frame + 1] = frame_hash(driver.console());
        alone.sound.insert(alone.sound.end(), driver.console().samples().begin(),
                           driver.console().samples().end());
    }
    return alone;
}

// What the players' scripts give, each in its seat.
InputScript together(const Party& party) {
    std::map<int, InputScript> scripts;
    for (const Partier& member : party.members) {
        if (member.status().seat && member.script) scripts[*member.status().seat] = member.script;
    }
    return [scripts](int64_t frame) {
        Input input = scripts.contains(0) ? scripts.at(0)(frame) : Input{};
        for (const auto& [seat, script] : scripts) input.held.pads[seat] = script(frame).held.pads[0];
        return input;
    };
}

bool agrees_with(const Partier& member, const FrameHashes& frames) {
    return !member.true_frames.empty() && member.true_frames.rbegin()->first == frames.rbegin()->first &&
           std::ranges::includes(frames, member.true_frames);
}

struct Game : Workspace {
    explicit Game(const std::string& code) : cart(load_cart(write("games/game.p8", p8_text(code)))) {}

    std::shared_ptr<const Cart> cart;
    DiskStorage files{cart->path, "", path("saves")};
};

// Each player moves a dot, and each press is printed.
const char* const dots = R"(x={0,0,0,0}
function _update60()
 for p=0,3 do
  x[p+1]+=(btn(1,p) and 1 or 0)-(btn(0,p) and 1 or 0)
  if (btnp(4,p)) printh(p.." "..t().." "..rnd())
 end
end
function _draw() cls() for p=1,4 do pset(x[p]%128,p,7) end end)";

}  // namespace

TEST_CASE("on a bad link, every side's final frames are those of the game played on one console") {
    uint32_t seed = 0;
    for (const auto& file : std::filesystem::directory_iterator(MOTE_SOURCE_DIR "/carts")) {
        if (file.path().extension() != ".cart") continue;
        CAPTURE(file.path());
        const auto cart = load_cart(file.path().generic_string());
        seed = static_cast<uint32_t>(hash_of(file.path().filename().string()) % 1000);
        DiskStorage files(cart->path, "", "");
        const int players = file.path().stem() == "floe" ? 4 : 2 + static_cast<int>(seed % 2);
        constexpr int64_t length = 4 * cycle_frames;

        Party party(cart, files, players, seed);
        party.host.script = random_buttons(seed);
        for (int i = 1; i < players; ++i) party.join(bad_link).script = random_buttons(seed + i);
        party.join(bad_link, {.code = Party::code, .only_watches = true});
        party.play_to(length);

        const Alone alone = play_alone(cart, files, length, together(party));
        for (const Partier& member : party.members) {
            CHECK(agrees_with(member, alone.frames));
            CHECK(!contains(member.news, "differ"));
            if (!member.status().seat) continue;
            CHECK(member.true_frames == alone.frames);
            CHECK(member.netplay->frames_repeated() > 0);
            for (int64_t calm = cycle_frames; calm < length; calm += cycle_frames)
                CHECK(member.shown_frames.at(calm) == alone.frames.at(calm));
        }
    }
    CHECK(seed != 0);
}

TEST_CASE("output happens once, and the shared pause menu and a reset keep the sides together") {
    Game game(dots);
    for (const uint32_t seed : {1, 2, 3}) {
        Party party(game.cart, game.files, 3, seed);
        party.host.script = random_buttons(seed);
        party.join(bad_link).script = random_buttons(seed + 10, 0x7f);
        party.join({.delay = 5}).script = random_buttons(seed + 20);
        party.play_to(900);
        const Alone alone = play_alone(game.cart, game.files, 900, together(party));
        CHECK(!alone.output.empty());
        CHECK(party.host.console().state().game.launches > 1);
        for (const Partier& member : party.members) {
            CHECK(member.true_frames == alone.frames);
            CHECK(member.output == alone.output);
            CHECK(member.ending().empty());
        }
    }
}

TEST_CASE("a player's own buttons act at once on a short link, and within three frames on a long one") {
    Game game(dots);
    for (const auto& [one_way, expected] : {std::pair{2, 0}, std::pair{60, 2}, std::pair{110, 3}}) {
        Party party(game.cart, game.files, 2);
        Partier& guest = party.join({.delay = one_way});
        party.run(400);
        CHECK(guest.status().ping >= 2 * one_way);
        CHECK(guest.status().ping < 2 * one_way + 35);

        const int64_t pressed_at = guest.present();
        guest.live.held.pads[0] = bit(Button::right);
        party.run_until([&] { return guest.netplay->shown()->memory()[at::buttons + 1] != 0; });
        CHECK(guest.present() - pressed_at - 1 == expected);
    }
}

TEST_CASE("the faster side slows gently, and its sound has no gap") {
    Game game(
        "function _update60() end for i=0,31 do poke2(0x3200+i*2,0x0a18) end poke(0x3241,32,0,32) sfx(0)");
    Party party(game.cart, game.files, 2);
    Partier& guest = party.join({.delay = 30});
    party.run(600);

    // The guest's clock loses a tick in a hundred.
    party.host.heard.clear();
    int64_t widest = 0;
    for (int tick = 0; tick < 3000; ++tick) {
        guest.is_frozen = tick % 100 == 0;
        party.run(1);
        widest = std::max(widest, std::abs(party.host.present() - guest.present()));
        REQUIRE(party.host.netplay->samples().size() > 360);
    }
    CHECK(widest <= 3);
    const auto& heard = party.host.heard;
    const Alone alone = play_alone(game.cart, game.files, 100, holding(Button::o));
    const auto steepest = [](const std::vector<int16_t>& sound) {
        int most = 0;
        for (size_t i = 1; i < sound.size(); ++i) most = std::max(most, std::abs(sound[i] - sound[i - 1]));
        return most;
    };
    CHECK(steepest(heard) > 0);
    CHECK(steepest(heard) <= steepest(alone.sound));
}

TEST_CASE("rollbacks leave music as it is: nothing is heard twice or left out") {
    Game game(std::string(dots) + " for i=0,31 do poke2(0x3200+i*2,0x0a10+i) end poke(0x3241,5,0,32) sfx(0)");
    Party party(game.cart, game.files, 2);
    Partier& guest = party.join({.delay = 50});
    party.host.script = random_buttons(1);
    guest.script = random_buttons(2);
    party.play_to(300);
    CHECK(guest.netplay->frames_repeated() > 10);
    CHECK(guest.heard == play_alone(game.cart, game.files, 300, together(party)).sound);
}

TEST_CASE("someone joins late, drops out, and comes back to the same seat, while the host plays on") {
    Game game(dots);
    Party party(game.cart, game.files, 2);
    party.host.script = random_buttons(1);
    Partier& early = party.join(bad_link, {Party::code}, "early");
    early.script = holding(Button::right);
    party.run(300);
    Partier& late = party.join(bad_link, {Party::code}, "late");
    late.script = holding(Button::left);
    party.run_until([&] { return late.status().seat.has_value(); });
    CHECK(late.status().seat == 2);
    party.run(60);

    party.network.wires.at(2).is_cut = true;
    party.run(60);
    CHECK(status_line(party.host.status()) == "waiting for player 3");
    CHECK(status_line(early.status()) == "waiting for player 3");
    CHECK(status_line(late.status()) == "waiting for the host");
    early.netplay->leave();

    // It is back before the host has given up on it, and a lower seat is free.
    Partier& again = party.join(bad_link, {Party::code}, "late");
    again.script = holding(Button::o);
    party.run_until([&] { return again.status().seat.has_value(); });
    CHECK(again.status().seat == 2);
    CHECK(late.ending() == "the link to the host is lost");
    CHECK(contains(party.host.news, "player 2 has left\n"));
    CHECK(contains(party.host.news, "player 3 has lost the link\n"));

    const int64_t length = party.host.present() + 200;
    party.play_to(length);
    const InputLog inputs = party.host.driver->recording().inputs;
    const Alone alone =
        play_alone(game.cart, game.files, length, [&](int64_t frame) { return inputs.at(frame); });
    CHECK(party.host.true_frames == alone.frames);
    CHECK(agrees_with(again, alone.frames));
    CHECK(std::ranges::includes(alone.frames, late.true_frames));
    CHECK(inputs.at(length - 1).held.pads[1] == 0);
    CHECK(inputs.at(length - 1).held.pads[2] == bit(Button::o));
}

TEST_CASE("a forced mismatch is noticed and mended, in memory or in the heap") {
    Game game(std::string(dots) + " function cheat() x[1]+=1 end");
    for (const bool is_in_heap : {false, true}) {
        Party party(game.cart, game.files, 2);
        Partier& guest = party.join(bad_link);
        party.host.script = random_buttons(1);
        guest.script = random_buttons(2);
        party.run_until([&] { return guest.true_frames.size() > 130; });
        if (is_in_heap) {
            const Heap heap = guest.console().script().heap();
            guest.console().call(heap.field(heap.globals(), "cheat"), {});
        } else {
            guest.console().memory()[0x4400] = 1;  // No picture ever shows it.
        }
        party.play_to(700);

        CHECK(guest.news ==
              "you are player 2\nthis game differed from the host's at frame 240, and has been mended\n");
        CHECK(guest.true_frames.size() == 700);
        CHECK(guest.console().memory().bytes == party.host.console().memory().bytes);
        CHECK(guest.true_frames.at(700) == party.host.true_frames.at(700));
        CHECK(guest.shown_frames.at(600) == party.host.true_frames.at(600));
    }
}

TEST_CASE("the host's mouse and keys are shared while the cart reads them, and a guest's never") {
    Game game(R"(function _update60()
 if (t()>=1) poke(0x5f2d,1)
 if (stat(30)) printh(stat(31)..stat(32)..","..stat(29)..stat(4)..stat(95))
 cls() pset(stat(32),stat(33),7)
end)");
    Party party(game.cart, game.files, 2);
    Partier& guest = party.join(bad_link);
    guest.live = {.held = {.mouse = {9, 9, 1}, .controllers = 2}, .moment = {.typed = "guest"}};
    party.host.live = {.held = {.mouse = {40, 50, 0}, .controllers = 3},
                       .moment = {.typed = "secret", .pasted = "secret"}};
    party.run_until([&] { return party.host.true_frames.size() > 40; });
    party.host.live.moment.typed.clear();
    party.run(100);
    party.host.live.moment.typed = "a";
    party.run(1);
    party.host.live.moment.typed.clear();
    party.play_to(300);

    CHECK(party.host.output.starts_with("a40,0"));
    CHECK(std::ranges::count(party.host.output, '\n') == 1);
    CHECK(guest.output == party.host.output);
    CHECK(guest.true_frames == party.host.true_frames);
    CHECK(!contains(party.network.wires.at(1).sent_to_guest, "secret"));
    CHECK(!contains(party.network.wires.at(1).sent_to_host, "guest"));
}

TEST_CASE("the host sends the files that the game opens in mid-play, and no other, nor where they lie") {
    Game game(R"(function _update60()
 if btnp(4,1) then
  cartdata"both" dset(0,dget(0)+1) printh(dget(0))
  reload(0,0,1,"sub/data.p8") printh(peek(0))
  printh(select(2,coresume(cocreate(reload),0,0,1,"broken.p8")))
 end
 if (btnp(5,1)) load"sub/second.p8"
end)");
    game.write("games/sub/data.p8", p8_text("") + "__gfx__\n21\n");
    game.write("games/sub/second.p8",
               p8_text("reload(0,0,1,'data.p8') printh('second '..peek(0)) cstore(0,0,1)\n"
                       "assert(coresume(cocreate(function() gone() end)))"));
    game.write("games/broken.p8", "pico-8 cartridge\nversion 43\n__lua__\n#include nothing.lua\n");
    game.write("games/unopened.p8", p8_text("-- a private diary"));
    game.write("saves/cdata/both.p8d.txt", "00070000" + std::string(504, '0'));
    game.write("saves/cdata/other.p8d.txt", std::string(512, 'a'));
    SaveFolder folder(game.path("saves"));

    Party party(game.cart, game.files, 2, 1, &folder);
    Partier& guest = party.join(bad_link);
    guest.script = [](int64_t frame) {
        return Input{.held = {.pads = {frame == 100   ? bit(Button::o)
                                       : frame == 200 ? bit(Button::x)
                                                      : uint8_t{0}}}};
    };
    party.run_until([&] { return party.host.true_frames.size() > 260; });
    const Partier& late = party.join(bad_link);
    party.run_until([&] { return late.status().seat.has_value(); });
    party.play_to(party.host.present() + 250);
    party.host.driver->finish();

    CHECK(guest.output.starts_with("8\n18\n"));
    CHECK(contains(guest.output, "broken.p8:4"));
    CHECK(guest.output.ends_with("second 18\n"));
    CHECK(guest.output == party.host.output);
    CHECK(guest.console().status() == Status::failed);
    CHECK(guest.true_frames == party.host.true_frames);
    CHECK(agrees_with(late, party.host.true_frames));
    CHECK(!contains(party.host.news, "differ"));
    CHECK(game.read("saves/cdata/both.p8d.txt")->starts_with("00080000"));
    for (const auto& [peer, wire] : party.network.wires) {
        for (const std::string& secret : {std::string("diary"), std::string("aaaaaaaa"), game.path("")})
            CHECK(!contains(wire.sent_to_guest, secret));
    }
}

TEST_CASE("a wrong guess opens no file and saves nothing") {
    Game game(
        "function _update60() n=btn(4,1) and n+1 or 0 if (n==12) cartdata'wrong' dset(0,1) "
        "load'other.p8'\nend n=0");
    game.write("games/other.p8", p8_text("-- never opened"));
    SaveFolder folder(game.path("saves"));
    Party party(game.cart, game.files, 2, 1, &folder);
    party.join({.delay = 100}).script = holding(Button::o, 100, 111);
    party.play_to(200);
    party.host.driver->finish();
    CHECK(party.host.netplay->files().misses() > 1);  // The first is of the cart's own save, at the start.
    CHECK(!game.read("saves/cdata/wrong.p8d.txt"));
    CHECK(!contains(party.network.wires.at(1).sent_to_guest, "never opened"));
}

TEST_CASE("a cart that is reached by two paths has one save for all, and an error gives no folder away") {
    Game game(
        R"(poke(0x4300,9) cstore(0,0x4300,1,"../games/game.p8") reload(0x4301,0,1,"game.p8") printh(@0x4301)
printh(select(2,coresume(cocreate(reload),0,0,1,"/broken.p8"))))");
    game.write("broken.p8", p8_text("#include deep/nothing.lua"));
    DiskStorage files(game.cart->path, game.path(""), "");
    Party party(game.cart, files, 2);
    const Partier& guest = party.join();
    party.play_to(30);
    CHECK(guest.output.starts_with("9\n"));
    CHECK(contains(guest.output, "nothing.lua"));
    CHECK(guest.output == party.host.output);
    CHECK(!contains(party.network.wires.at(1).sent_to_guest, game.path("")));
}

TEST_CASE("a file that is too large to share is an error for all, and the saves are still read") {
    struct Huge : Storage {
        std::vector<std::string> list_carts(const Cart& /*from*/, const std::string& /*folder*/) override {
            return {std::string(limit::shared_files.most, 'a')};
        }
    } huge;
    Game game("printh(select(2,coresume(cocreate(ls),'a'))) cartdata'kept' printh(dget(0))");
    game.write("saves/cdata/kept.p8d.txt", "00640000" + std::string(504, '0'));
    ComposedStorage files(huge, game.files, game.files);
    Party party(game.cart, files, 2);
    const Partier& guest = party.join();
    party.play_to(30);
    CHECK(guest.output.ends_with("a: this is too large to be shared online\n100\n"));
    CHECK(guest.output == party.host.output);
    CHECK(contains(party.host.news, "denied a file"));
}
