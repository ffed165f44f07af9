// What the host and a guest have in common: the input of all seats, and how the two consoles move on.
#pragma once

#include <utility>

#include "runtime/netplay/own_input.hpp"
#include "runtime/netplay/protocol.hpp"
#include "runtime/netplay/rollback.hpp"
#include "runtime/netplay/slowdown.hpp"
#include "runtime/netplay/transport.hpp"

namespace mote {

class NetplaySide : public Netplay {
public:
    Console* shown() override { return rollback_ ? &rollback_->console() : nullptr; }
    std::span<const int16_t> samples() const override { return slowdown_.samples(); }
    std::vector<std::string> take_news() override { return std::exchange(news_, {}); }
    const std::optional<NetplayEnd>& end() const override { return end_; }
    const SharedFiles& files() const override { return files_; }

    int64_t frames_repeated() const { return rollback_ ? rollback_->frames_repeated() : 0; }

protected:
    static constexpr int check_period = 2 * frames_per_second;
    // A guest may be this far behind the host, as it is while it takes a large game over a slow link.
    static constexpr int most_frames_behind = 60 * frames_per_second;
    static constexpr int most_final_frames_in_a_tick = 8;

    NetplaySide(const Builtins& builtins, std::unique_ptr<Transport> transport)
        : builtins_(builtins), transport_(std::move(transport)) {}

    // Takes what has arrived, but only so much, or a flood would never let the tick end.
    void receive(Time now);
    virtual void take(const Transport::Arrival& arrival) = 0;

    // A player's tick has three parts. The first gives the seat its input, and returns the frame to show.
    int64_t plan_frame(TrueGame& game, int seat, double lead, Time ping);
    // The second runs the true game up to that frame, or as far as `inputs_` and `limit` allow.
    void run_true_game(TrueGame& game, int64_t limit);
    virtual void follow_true_frame(TrueGame& game) = 0;
    // The third runs the console that is shown.
    void show_frame(TrueGame& game, int64_t target);

    // Whether the game has stood still for long enough to say so.
    bool is_waiting() const { return ticks_waited_ > frames_per_second / 6; }
    void fill_in(Update& update) const;
    static StateCheck check_of(Console& console);

    const Builtins& builtins_;
    std::unique_ptr<Transport> transport_;
    Time now_{};
    SharedFiles files_;
    InputTable inputs_;
    OwnInput own_input_;
    Slowdown slowdown_;
    std::optional<Rollback> rollback_;
    int64_t present_ = 0;  // The frame of the console that is shown.
    int64_t final_frame_ = 0;
    int ticks_waited_ = 0;
    std::vector<std::string> news_;
    std::optional<NetplayEnd> end_;
};

}  // namespace mote
