// What the host and a guest say to each other, and its bytes. Every reader here throws BadData.
//
// In each tick, each side sends an Update, unreliably. It repeats all that the other has not acknowledged, so
// a lost one costs only a tick. What is large or said once is a message, which is sent reliably.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "runtime/base/bytes.hpp"
#include "runtime/netplay/input_table.hpp"

namespace mote {

// Both sides must have the same. It names Mote's version and that of these bytes.
std::string netplay_version();

// The first byte of a message.
enum class MessageKind : char { hello = 'h', farewell = 'b', state = 's', file = 'f' };

// A guest's only message. Every version must write it so, or another version could not be told from a
// wrong code.
struct Hello {
    static constexpr size_t longest_code = 64;

    std::string code;
    std::string version = netplay_version();
    bool only_watches = false;
};

// The host's last message. The guest has the words for it, so that no stranger's text is shown.
struct Farewell {
    enum class Reason {
        wrong_code,
        other_version,
        too_many_tries,
        no_seat,
        no_room_to_watch,
        too_slow,
        bad_data,
        game_over,
    };

    Reason reason = Reason::game_over;
    std::string version{};  // The host's, if that is the reason.
};

// Some frames of a seat's input.
struct InputSpan {
    int64_t first_frame = 0;
    std::vector<Input> inputs;
};

// A hash of the true game, when it was at a frame.
struct StateCheck {
    int64_t frame = 0;
    uint64_t hash = 0;
};

struct Update {
    // The Link fills these in.
    int64_t number = 0;
    int64_t sent_at = 0;  // By the sender's clock.
    int64_t echo = 0;     // The last `sent_at` that it has had, moved on by the time since. It is 0 if none.
    int64_t ahead = 0;    // The frames by which the sender's present is past what it has heard of ours.

    int64_t present = 0;
    int64_t final_frame = 0;  // That of the sender's true game.
    // The host says how many messages it has sent, and a guest how many it has had. A guest's true game runs
    // up to `final_frame` only when it has had them all, since they hold the files that those frames read.
    int64_t messages = 0;
    std::array<int64_t, seat_count> needs{};  // The first frame of each seat that the sender lacks.
    std::array<InputSpan, seat_count> spans{};

    struct FromHost {
        int seat = 0;           // The guest's, or 0 if it has none.
        int64_t seat_from = 0;  // The first frame for which the guest is to give input.
        int players = 0;
        int players_to_start = 0;
        int spectators = 0;
        int awaited = 0;  // The seat that the host waits for, or 0.
        StateCheck check{};
    } host{};

    struct FromGuest {
        bool has_caught_up = false;
        int64_t mismatch_at = 0;  // The frame of the last check that failed, or 0.
    } guest{};
};

// As much of a seat's input from `first_frame` on as suits one update.
InputSpan span_of(const InputTable& inputs, int seat, int64_t first_frame);
// Adds what is new in a span, up to `frame_limit`. Only the seat's shared part is taken.
void add_span(InputTable& inputs, int seat, const InputSpan& span, int64_t frame_limit);

std::string to_bytes(const Hello& hello);
std::string to_bytes(const Farewell& farewell);
std::string to_bytes(const Update& update);
Hello read_hello(std::string_view bytes);
Farewell read_farewell(std::string_view bytes);
Update read_update(std::string_view bytes);

}  // namespace mote
