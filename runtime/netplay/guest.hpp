// The side that joins. It gets the game as a state, and follows the host's final frames until it has caught
// up. A spectator goes on so, and never guesses. A player is then given a seat.
#pragma once

#include "runtime/netplay/link.hpp"
#include "runtime/netplay/side.hpp"

namespace mote {

class NetplayGuest final : public NetplaySide {
public:
    // `transport` is connecting to the host. `builtins` must outlive the guest.
    NetplayGuest(const Builtins& builtins, std::unique_ptr<Transport> transport, Hello hello)
        : NetplaySide(builtins, std::move(transport)), hello_(std::move(hello)) {}
    ~NetplayGuest() override { leave(); }

    // Call in place of `tick` until it gives a state, or the guest has ended. The true game starts from that
    // state, which has been tried on a console.
    std::shared_ptr<const SavedState> join(Time now);

    void tick(Time now, TrueGame& game, const Input& live) override;
    Storage& storage() override { return files_; }
    NetplayStatus status() const override;
    void leave() override { stop({}); }

private:
    void take(const Transport::Arrival& arrival) override;
    void take_message(const Link::Message& message);
    void take_update(Update update);
    void follow_true_frame(TrueGame& game) override;
    void mend_if_due(TrueGame& game);
    void watch(TrueGame& game);
    void play(TrueGame& game);
    void end_tick();
    void stop(NetplayEnd end);
    bool has_started() const { return heard_ && heard_->host.players_to_start == 0; }

    Hello hello_;
    std::optional<Link> link_;
    std::optional<Time> first_tick_;
    std::optional<Update> heard_;  // The newest, without its input.
    bool has_game_ = false;
    // A state that the true game is to take, when it reaches that frame.
    std::shared_ptr<const SavedState> state_;
    int64_t hosts_final_frame_ = 0;  // As far as the files for it have come.
    int seat_ = 0;                   // 0 for none.
    bool has_caught_up_ = false;
    double frames_in_hand_ = 0;  // A spectator's, on average.
    int64_t mismatch_at_ = 0;
    bool awaits_state_ = true;
};

}  // namespace mote
