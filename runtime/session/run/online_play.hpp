// A session's game while it is played online. The session's own console is the true game, so its output,
// saves and captures need no care of their own.
#pragma once

#include "runtime/netplay/netplay.hpp"
#include "runtime/session/driver.hpp"

namespace mote {

class Session;

// A side that is ready to play.
struct OnlineSide {
    std::unique_ptr<Netplay> netplay;
    std::vector<std::string> invitation{};      // The host's: the line that a friend types, in three parts.
    std::shared_ptr<const SavedState> state{};  // A guest's: the game.
};

class OnlinePlay final : private TrueGame {
public:
    OnlinePlay(Session& session, OnlineSide side) : session_(session), side_(std::move(side)) {}

    // Call 60 times a second, in place of Session::step. Returns the effects of the frames that have become
    // final. News goes to standard error, and the latest waits in take_news.
    Driver::Effects tick(const Input& live);
    std::string take_news() { return std::exchange(news_, {}); }

    bool is_guest() const { return side_.state != nullptr; }
    const std::vector<std::string>& invitation() const { return side_.invitation; }
    Netplay& netplay() const { return *side_.netplay; }
    bool has_ended() const { return netplay().end().has_value(); }
    // Why it has ended, if that makes the run a failure: a lost link, or a host that left before --frames.
    std::optional<std::string> fault() const;
    Console& shown_console() const;

private:
    Console& console() override;
    void step(const Input& input) override;
    void load(std::shared_ptr<const SavedState> state) override;
    Input own_input(int64_t frame, const Input& live) override;
    int64_t last_frame() override;

    Session& session_;
    OnlineSide side_;
    Driver::Effects effects_;
    std::string news_;
};

// Whether an effect of the host's game may happen on a guest's machine. None that writes a file or the
// clipboard may.
bool is_for_guests(const Event& event);

}  // namespace mote
