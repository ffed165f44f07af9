// What JavaScript calls to play online. Only the player for --netplay is linked with this, so no other has
// netplay's code. page/online/online_core.js has the other side.
#include "runtime/hosts/web/exported.hpp"
#include "runtime/hosts/web/online_player.hpp"

using namespace mote;

namespace {

std::optional<OnlinePlayer> online;

}  // namespace

extern "C" {

// The others may be called only between this, if it succeeds, and mote_online_close.
EXPORTED bool mote_online_open(Player* player, OnlinePlayer::Role role, const char* code) {
    return answering([&] {
        online.emplace(*player, role, code);
        return "";
    });
}

EXPORTED void mote_online_close(Player* player) {
    online.reset();
    player->show(std::nullopt, failure_effects(player->console()));
}

// All peers have one address, which is empty, since a guesser can choose any id.
EXPORTED void mote_online_arrive(Player* /*player*/, Transport::Arrival::Kind kind, Transport::Peer peer,
                                 const char* bytes, size_t size) {
    online->queues.arrivals.push_back({kind, peer, {bytes, size}});
}

// If it fails, the play must be closed before anything is shown.
EXPORTED bool mote_online_tick(Player* /*player*/, double milliseconds) {
    return answering([&] {
        online->tick(Netplay::Time(static_cast<int64_t>(milliseconds)));
        return "";
    });
}

EXPORTED void mote_online_leave(Player* /*player*/) {
    online->netplay().leave();
}

// The peer of the next departure, or 0 if there is none.
EXPORTED Transport::Peer mote_online_next_peer(Player* /*player*/) {
    const auto& departures = online->queues.departures;
    return departures.empty() ? 0 : departures.front().peer;
}

// Gives its kind, and its bytes as the answer.
EXPORTED Departure::Kind mote_online_take_departure(Player* /*player*/) {
    Departure departure = std::move(online->queues.departures.front());
    online->queues.departures.pop_front();
    last_answer = std::move(departure.bytes);
    return departure.kind;
}

EXPORTED bool mote_online_has_game(Player* /*player*/) {
    return online->has_game();
}

EXPORTED bool mote_online_status(Player* /*player*/) {
    return answering([] { return status_line(online->netplay().status()); });
}

// Each has a line end.
EXPORTED bool mote_online_news(Player* /*player*/) {
    return answering([] {
        std::string lines;
        for (const std::string& line : online->netplay().take_news()) lines += line + '\n';
        return lines;
    });
}

// Why this side has been stopped, if it has.
EXPORTED bool mote_online_end(Player* /*player*/) {
    return answering([] { return online->netplay().end().value_or(NetplayEnd{}).message; });
}
}
