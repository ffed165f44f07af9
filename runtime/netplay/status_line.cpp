#include <fmt/format.h>

#include "runtime/netplay/netplay.hpp"

namespace mote {

// People count players from 1.
std::string status_line(const NetplayStatus& status) {
    if (status.players_to_start > 0)
        return fmt::format("waiting for players: {} of {}", status.players, status.players_to_start);
    if (status.is_catching_up) return "catching up";
    if (status.awaited && status.awaited == status.seat) return "the others wait for you";
    if (status.awaited == 0) return "waiting for the host";
    if (status.awaited) return fmt::format("waiting for player {}", *status.awaited + 1);
    if (!status.seat) return fmt::format("watching {}ms", status.ping);
    if (status.players == 1) return "alone";
    return fmt::format("p{} {}ms", *status.seat + 1, status.ping);
}

}  // namespace mote
