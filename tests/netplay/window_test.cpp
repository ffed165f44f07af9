// A game online, as a person in a window or a terminal has it.
#include <doctest/doctest.h>

#include <filesystem>

#include "runtime/hosts/play/play.hpp"
#include "tests/netplay/party.hpp"
#include "tests/support/workspace.hpp"

using namespace mote;

namespace {

struct Seat final : PlayHost {
    explicit Seat(RunOptions options) : session(builtins(), std::move(options)) {}

    Input take_input() override { return {}; }
    void skip_input() override {}
    void sound(std::span<const int16_t> /*samples*/) override {}
    void follow_frame(const Driver::Effects& effects) override {
        has_set_clipboard |= std::ranges::count(effects, Event::Kind::clipboard, &Event::kind) > 0;
    }

    void choose(const std::string& label) {
        const auto& entries = play.menu().page().entries;
        const auto entry = std::ranges::find(entries, label, &HostMenu::Entry::label);
        REQUIRE(entry != entries.end());
        const auto action = entry->choose;
        action();
    }

    Session session;
    SettingsFile settings;
    Play play{session, *this, settings};
    bool has_set_clipboard = false;
};

struct TwoWindows : Workspace {
    void tick(int count) {
        for (int i = 0; i < count; ++i) {
            host.play.tick();
            if (guest) guest->play.tick();
        }
    }

    OnlineSide join() {
        auto side = std::make_unique<NetplayGuest>(builtins(), network.connect({}, ""), Hello{"code"});
        for (int tick = 0; tick < 100; ++tick, host.play.tick()) {
            if (auto state = side->join({})) return {.netplay = std::move(side), .state = state};
        }
        throw std::runtime_error("the guest was not let in");
    }

    SimulatedNetwork network{1};
    Seat host{{.cart = write("game.p8", p8_text("function _update60() cls(t()) printh('a', '@clip') end")),
               .save_folder = path("host"),
               .host = [this](const Console& game, Storage& files) {
                   return OnlineSide{
                       std::make_unique<NetplayHost>(builtins(), network.listen(),
                                                     NetplayHost::Options{"code", 1}, game, files),
                       {"the line"}};
               }}};
    std::optional<Seat> guest;
};

}  // namespace

TEST_CASE_FIXTURE(TwoWindows,
                  "a game is hosted from the menu in mid-play, and time can then only go forward") {
    tick(30);
    host.play.handle({Key::f7});
    host.play.handle({Key::f12});
    host.choose("online");
    CHECK(host.session.online() == nullptr);
    host.choose("host this game");
    guest.emplace(RunOptions{.save_folder = path("guest"), .join = [this] { return join(); }});
    tick(30);
    REQUIRE(guest->session.online()->netplay().status().seat == 1);
    CHECK(host.play.menu().is_open());

    for (Seat* seat : {&host, &*guest}) {
        seat->play.set_focus(false);
        for (const Key key : {Key::f1, Key::f2, Key::f3, Key::f5, Key::f7, Key::f8}) seat->play.handle({key});
        for (const char letter : {'u', 'd'})
            seat->play.handle({.symbol = static_cast<uint8_t>(letter), .command = true});
        CHECK(!seat->play.prompt().is_open());
    }
    const int64_t before = guest->session.console().frame();
    tick(20);
    CHECK(guest->session.console().frame() >= before + 18);
    CHECK(host.session.console().frame() <= before + 24);
    CHECK(host.has_set_clipboard);
    CHECK(!guest->has_set_clipboard);

    host.session.stop_hosting();
    tick(5);
    CHECK(guest->session.online()->has_ended());
    CHECK(!guest->play.is_done());
    CHECK(guest->session.finish() == Exit::success);
    CHECK(!std::filesystem::exists(path("guest")));
    host.play.handle({Key::f8});
    CHECK(host.session.timeline().frame() == 30);
}
