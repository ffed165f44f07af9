// One side of a game that is played online, as a window, a page or a test sees it. docs/design/netplay.md
// explains the whole.
//
// Each side has two consoles. The true game runs only final frames, for which everyone's input is known, so
// it is never taken back: output, saves, captures and recordings come from it, as when one plays alone. The
// player sees and hears a copy that runs ahead on guesses; see rollback.hpp.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "runtime/netplay/shared_files.hpp"
#include "runtime/replay/state_file.hpp"

namespace mote {

// A seat is a player's number, as `btn` takes it. The host has seat 0.
constexpr int seat_count = 4;
constexpr int most_spectators = 8;

// The true game, which is the caller's. It must have its sound on, and read from Netplay::storage.
class TrueGame {
public:
    virtual Console& console() = 0;
    virtual void step(const Input& input) = 0;
    // Takes the host's state in place of a guest's own, which has come to differ.
    virtual void load(std::shared_ptr<const SavedState> state) = 0;

    // This side's input for a frame. It is asked once for each, a little before the frame is shown.
    virtual Input own_input(int64_t /*frame*/, const Input& live) { return live; }
    // The play is over when the console reaches this frame.
    virtual int64_t last_frame() { return INT64_MAX; }

protected:
    ~TrueGame() = default;
};

struct NetplayStatus {
    std::optional<int> seat;  // A spectator has none, nor has a player who is still catching up.
    int players = 0;
    int players_to_start = 0;  // It is 0 once the game has started.
    int spectators = 0;
    int ping = 0;  // The round trip in milliseconds. For the host, it is the longest of the players'.
    bool is_catching_up = false;
    // While the game stands still, the seat that it waits for. That may be this side's own.
    std::optional<int> awaited;
};

// A few words for a corner of the screen, such as "p2 48ms" or "waiting for player 3".
std::string status_line(const NetplayStatus& status);

// Why a side has stopped.
struct NetplayEnd {
    std::string message;    // Empty if it has reached its last frame, or has left by itself.
    bool is_fault = false;  // It was refused, or has lost its link.
};

class Netplay {
public:
    using Time = std::chrono::milliseconds;  // From any fixed moment.

    virtual ~Netplay() = default;

    // Call 60 times a second, even while a menu is open. Player 0's buttons in `live` are this side's.
    virtual void tick(Time now, TrueGame& game, const Input& live) = 0;
    // The console to show. It is null if the true game is to be shown.
    virtual Console* shown() = 0;
    // The sound of the last tick. There is none while the game waits.
    virtual std::span<const int16_t> samples() const = 0;

    // All that the true game may read.
    virtual Storage& storage() = 0;
    virtual const SharedFiles& files() const = 0;

    virtual NetplayStatus status() const = 0;
    // Lines for the player since the last call, such as who has come or gone.
    virtual std::vector<std::string> take_news() = 0;

    // Tells the others, and ends this side.
    virtual void leave() = 0;
    virtual const std::optional<NetplayEnd>& end() const = 0;
};

}  // namespace mote
