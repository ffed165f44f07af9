// The servers through which a page finds the other players. docs/guide/web.md has their forms.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mote {

// A STUN or TURN server.
struct Relay {
    std::string url;  // With no login.
    std::string user{};
    std::string password{};
};

struct PageServers {
    std::string broker;  // The address of a PeerJS server.
    std::vector<Relay> relays;
};

// Those that PeerJS uses unless it is told otherwise.
PageServers default_servers();

// Whether the text is http or https, a host, and at most a port, a path and ?key=KEY.
bool is_broker_url(std::string_view text);
// Reads stun:HOST[:PORT], or turn: or turns: with USER:PASSWORD@HOST[:PORT][?transport=udp|tcp].
std::optional<Relay> read_relay(std::string_view text);

}  // namespace mote
