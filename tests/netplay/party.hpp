// A host and its guests on a simulated network, each with a driver of its own.
#pragma once

#include <functional>
#include <list>

#include "api/api.hpp"
#include "runtime/base/hash.hpp"
#include "runtime/netplay/guest.hpp"
#include "runtime/netplay/host.hpp"
#include "runtime/session/driver.hpp"
#include "tests/netplay/simulated_network.hpp"

namespace mote {

using InputScript = std::function<Input(int64_t frame)>;
using FrameHashes = std::map<int64_t, uint64_t>;  // Of the picture and the sound, by Console::frame.

inline uint64_t frame_hash(Console& console) {
    const auto samples = console.samples();
    return hash_of({reinterpret_cast<const char*>(samples.data()), samples.size_bytes()},
                   hash_of({reinterpret_cast<const char*>(console.picture().data()), sizeof(Picture)}));
}

struct Partier final : TrueGame {
    std::unique_ptr<NetplaySide> netplay;
    NetplayGuest* guest = nullptr;
    std::optional<Driver> driver;

    InputScript script;
    Input live;
    int64_t last = INT64_MAX;
    bool is_frozen = false;

    FrameHashes true_frames;
    FrameHashes shown_frames;
    std::vector<int16_t> heard;
    std::string output;
    std::string news;

    Console& console() override { return driver->console(); }
    void step(const Input& input) override {
        for (const Event& event : driver->step(input)) {
            if (event.kind == Event::Kind::output) output += event.data;
        }
        if (!true_frames.emplace(console().frame(), frame_hash(console())).second)
            throw std::logic_error("a final frame was run twice");
    }
    void load(std::shared_ptr<const SavedState> state) override { driver->load_state(std::move(state)); }
    Input own_input(int64_t frame, const Input& now) override { return script ? script(frame) : now; }
    int64_t last_frame() override { return last; }

    void tick(Netplay::Time now) {
        if (is_frozen) return;
        if (driver) {
            netplay->tick(now, *this, live);
        } else if (const auto state = guest->join(now)) {
            driver.emplace(builtins(), guest->storage(), state->console.game.first_cart,
                           DriverOptions{.keeps = Timeline::Keeps::inputs});
            driver->load_state(state);
        }
        heard.insert(heard.end(), netplay->samples().begin(), netplay->samples().end());
        for (const std::string& line : netplay->take_news()) news += line + "\n";
        if (Console* shown = netplay->shown(); shown != nullptr && !shown->samples().empty())
            shown_frames.emplace(shown->frame(), frame_hash(*shown));
    }

    NetplayStatus status() const { return netplay->status(); }
    int64_t present() const { return netplay->shown() != nullptr ? netplay->shown()->frame() : 0; }
    std::string ending() const { return netplay->end() ? netplay->end()->message : "(still playing)"; }
};

class Party {
public:
    static constexpr const char* code = "sesame";

    Party(std::shared_ptr<const Cart> cart, Storage& files, int players, uint32_t seed = 1,
          SaveStore* saves = nullptr)
        : network(seed), storage_(files, files, files), host(members.emplace_back()) {
        host.driver.emplace(builtins(), storage_, std::move(cart),
                            DriverOptions{.keeps = Timeline::Keeps::inputs, .saves = saves});
        host.netplay = std::make_unique<NetplayHost>(
            builtins(), network.listen(), NetplayHost::Options{code, players}, host.console(), files);
        Storage& shared = host.netplay->storage();
        storage_ = ComposedStorage(shared, shared, shared);
    }

    Partier& join(LinkQuality quality = {}, const Hello& hello = {code},
                  const std::string& address = "home") {
        Partier& member = members.emplace_back();
        auto guest = std::make_unique<NetplayGuest>(builtins(), network.connect(quality, address), hello);
        member.guest = guest.get();
        member.netplay = std::move(guest);
        return member;
    }

    void run(int ticks) {
        for (int i = 0; i < ticks; ++i) {
            network.now += Netplay::Time(++ticks_ % 3 == 0 ? 16 : 17);
            for (Partier& member : members) member.tick(network.now);
        }
    }

    // Returns the ticks that it took. Throws if that is more than two minutes' worth.
    int run_until(const std::function<bool()>& is_done) {
        int ticks = 0;
        for (; !is_done(); run(1)) {
            if (++ticks > 120 * frames_per_second) throw std::runtime_error("the party never got there");
        }
        return ticks;
    }

    int play_to(int64_t last_frame) {
        for (Partier& member : members) member.last = last_frame;
        return run_until([&] {
            return std::ranges::all_of(
                members, [](const Partier& each) { return each.is_frozen || each.netplay->end(); });
        });
    }

    SimulatedNetwork network;

private:
    ComposedStorage storage_;
    int ticks_ = 0;

public:
    std::list<Partier> members;
    Partier& host;
};

}  // namespace mote
