// The side that has the game. Guests talk only to it: it passes on their input, gives the empty seats theirs,
// and decides which frames are final.
#pragma once

#include <list>

#include "runtime/netplay/lobby.hpp"
#include "runtime/netplay/side.hpp"

namespace mote {

class NetplayHost final : public NetplaySide {
public:
    struct Options {
        std::string code;
        int players = 2;  // The game starts when this many have come, the host among them.
    };

    // Shares the game from where `game` is, which must be between frames. From now on that must read through
    // storage(), which leads to `own_files`. `builtins` and `own_files` must outlive the host.
    NetplayHost(const Builtins& builtins, std::unique_ptr<Transport> transport, const Options& options,
                const Console& game, Storage& own_files);
    ~NetplayHost() override { leave(); }

    void tick(Time now, TrueGame& game, const Input& live) override;
    Storage& storage() override { return sharing_; }
    NetplayStatus status() const override;
    void leave() override;

private:
    // A guest, as the host knows it.
    struct Member {
        Transport::Peer peer;
        std::string address;
        Link link;
        bool only_watches;
        Time came_at;
        int seat = 0;  // 0 for none.
        int64_t seat_from = 0;
        Update heard{};  // The newest, without its input.
        size_t files_sent = 0;
        int64_t state_frame = 0;  // Of the last state that it was sent.
        Time next_state_at{};
        Time pause_between_states{
            1000};             // It doubles, or a guest could have the host queue state after state.
        int delay_caused = 0;  // Grows in each tick that the game waits for it, and shrinks in the others.
        bool has_gone = false;

        bool has_seat() const { return seat != 0; }
    };

    void take(const Transport::Arrival& arrival) override;
    void follow_true_frame(TrueGame& game) override;
    void admit(TrueGame& game);
    void send_state(Member& member, TrueGame& game);
    void look_after(Member& member, TrueGame& game);
    void give_seat(Member& member);
    void drop(Member& member, std::optional<Farewell::Reason> reason, std::string_view how);
    void play(TrueGame& game);
    void send_update(Member& member);
    void end_if_all_have_finished(TrueGame& game);
    bool is_taken(int seat) const;
    int awaited_seat() const;

    Lobby lobby_;
    SharingStorage sharing_;
    std::list<Member> members_;
    int players_to_start_;
    std::array<std::string, seat_count> last_addresses_;  // Of those who have had each seat.
    StateCheck check_;
    std::optional<Time> finished_at_;
    bool has_told_of_overflow_ = false;
};

}  // namespace mote
