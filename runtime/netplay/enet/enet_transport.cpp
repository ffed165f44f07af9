#include "runtime/netplay/enet/enet_transport.hpp"

#include <enet/enet.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <map>
#include <span>

#include "runtime/base/text.hpp"
#include "runtime/media/deflate.hpp"
#include "runtime/platform/late_library.hpp"
#include "runtime/platform/network.hpp"

namespace mote {
namespace {

constexpr const char* enet_file = "libenet.so.7";
MOTE_LATE_FUNCTION(enet_file, enet_address_get_host_ip);
MOTE_LATE_FUNCTION(enet_file, enet_address_set_host);
MOTE_LATE_FUNCTION(enet_file, enet_host_connect);
MOTE_LATE_FUNCTION(enet_file, enet_host_create);
MOTE_LATE_FUNCTION(enet_file, enet_host_destroy);
MOTE_LATE_FUNCTION(enet_file, enet_host_flush);
MOTE_LATE_FUNCTION(enet_file, enet_host_service);
MOTE_LATE_FUNCTION(enet_file, enet_initialize);
MOTE_LATE_FUNCTION(enet_file, enet_packet_create);
MOTE_LATE_FUNCTION(enet_file, enet_packet_destroy);
MOTE_LATE_FUNCTION(enet_file, enet_peer_disconnect_later);
MOTE_LATE_FUNCTION(enet_file, enet_peer_send);
MOTE_LATE_FUNCTION(enet_file, enet_peer_throttle_configure);
MOTE_LATE_FUNCTION(enet_file, enet_peer_timeout);

// The two kinds of datagram have a channel each, so that no update waits behind a large message.
constexpr int channel_count = 2;

class EnetTransport final : public Transport {
public:
    // It takes connections only if it is given an address.
    EnetTransport(const ENetAddress* address, size_t most_peers)
        : host_(enet_host_create(address, most_peers, channel_count, 0, 0), enet_host_destroy) {
        if (host_) host_->maximumPacketSize = longest_datagram;
    }
    ~EnetTransport() override;

    ENetHost* host() const { return host_.get(); }

    std::optional<Arrival> receive() override;
    void send(Peer peer, std::string_view datagram, Delivery delivery) override;
    void flush() override { enet_host_flush(host()); }
    void disconnect(Peer peer) override;

    std::string pack(std::string_view message) override { return deflate_bytes(message, Effort::quick); }
    std::string unpack(std::string_view packed, size_t most) override { return inflate_bytes(packed, most); }

private:
    Arrival greet(ENetPeer* peer);
    Peer number_of(const ENetPeer* peer) const;

    std::unique_ptr<ENetHost, void (*)(ENetHost*)> host_;
    std::map<Peer, ENetPeer*> peers_;  // ENet uses its own again for later connections.
    Peer last_peer_ = 0;
};

// Last words need a moment to arrive, and may have to be repeated.
EnetTransport::~EnetTransport() {
    if (!host_) return;
    while (!peers_.empty()) EnetTransport::disconnect(peers_.begin()->first);
    const auto is_leaving = [](const ENetPeer& peer) {
        return peer.state == ENET_PEER_STATE_DISCONNECT_LATER || peer.state == ENET_PEER_STATE_DISCONNECTING;
    };
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(1500);
    while (std::ranges::any_of(std::span(host_->peers, host_->peerCount), is_leaving) &&
           std::chrono::steady_clock::now() < deadline) {
        ENetEvent event{};
        if (enet_host_service(host(), &event, 10) > 0 && event.packet != nullptr)
            enet_packet_destroy(event.packet);
    }
}

Transport::Peer EnetTransport::number_of(const ENetPeer* peer) const {
    const auto known = std::ranges::find_if(peers_, [&](const auto& each) { return each.second == peer; });
    return known != peers_.end() ? known->first : 0;
}

Transport::Arrival EnetTransport::greet(ENetPeer* peer) {
    // When the round trip varies, ENet would drop unreliable datagrams by itself.
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, ENET_PEER_PACKET_THROTTLE_SCALE,
                                 0);
    // Netplay notices silence by itself. ENet is not to give up sooner for a few losses in a row.
    enet_peer_timeout(peer, 0, 15'000, 20'000);
    peers_[++last_peer_] = peer;
    return {Arrival::Kind::connection, last_peer_, std::to_string(peer->address.host)};
}

std::optional<Transport::Arrival> EnetTransport::receive() {
    ENetEvent event{};
    if (enet_host_service(host(), &event, 0) <= 0) return std::nullopt;
    if (event.type == ENET_EVENT_TYPE_CONNECT) return greet(event.peer);
    const Peer peer = number_of(event.peer);
    if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
        peers_.erase(peer);
        return Arrival{Arrival::Kind::disconnection, peer};
    }
    const std::unique_ptr<ENetPacket, void (*)(ENetPacket*)> packet(event.packet, enet_packet_destroy);
    return Arrival{Arrival::Kind::datagram, peer, {packet->data, packet->data + packet->dataLength}};
}

void EnetTransport::send(Peer peer, std::string_view datagram, Delivery delivery) {
    const auto known = peers_.find(peer);
    if (known == peers_.end()) return;
    const bool is_reliable = delivery == Delivery::reliable;
    ENetPacket* packet =
        enet_packet_create(datagram.data(), datagram.size(),
                           is_reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
    if (packet != nullptr && enet_peer_send(known->second, is_reliable ? 0 : 1, packet) != 0)
        enet_packet_destroy(packet);
}

void EnetTransport::disconnect(Peer peer) {
    if (const auto known = peers_.extract(peer)) enet_peer_disconnect_later(known.mapped(), 0);
}

ENetAddress address_of(const Endpoint& endpoint) try {
    static const bool has_network = enet_initialize() == 0;
    if (!has_network) throw NetworkError("the network cannot be used");
    ENetAddress address{ENET_HOST_ANY, endpoint.port};
    if (!endpoint.address.empty() && enet_address_set_host(&address, endpoint.address.c_str()) != 0)
        throw NetworkError(fmt::format("there is no IPv4 address for {}", quote(endpoint.address)));
    return address;
} catch (const MissingLibrary& error) {
    throw NetworkError(std::string("playing online needs the library ENet: ") + error.what());
}

}  // namespace

std::unique_ptr<Transport> listen_on(Endpoint& endpoint) {
    constexpr size_t most_connections = 64;
    const ENetAddress address = address_of(endpoint);
    auto transport = std::make_unique<EnetTransport>(&address, most_connections);
    if (transport->host() == nullptr) {
        throw NetworkError(fmt::format(
            "cannot listen on port {}: another program has it{}", endpoint.port,
            endpoint.address.empty() ? ", or it is reserved" : ", or the address is not this machine's"));
    }
    // By default, ENet holds up to 32 MB that have come out of order, for each stranger. A guest does need
    // that, to take a large game over a lossy link.
    transport->host()->maximumWaitingData = 256 << 10;
    transport->host()->duplicatePeers = 24;
    endpoint.port = transport->host()->address.port;
    return transport;
}

Endpoint as_others_see(const Endpoint& endpoint) {
    if (address_of(endpoint).host != ENET_HOST_ANY) return endpoint;
    const std::string own = own_network_address();
    ENetAddress address{};
    std::array<char, 16> number{};
    const bool is_known = !own.empty() && enet_address_set_host(&address, own.c_str()) == 0 &&
                          enet_address_get_host_ip(&address, number.data(), number.size()) == 0;
    return {is_known ? number.data() : "127.0.0.1", endpoint.port};
}

std::unique_ptr<Transport> connect_to(const Endpoint& endpoint) {
    const ENetAddress address = address_of(endpoint);
    auto transport = std::make_unique<EnetTransport>(nullptr, 1);
    if (transport->host() == nullptr ||
        enet_host_connect(transport->host(), &address, channel_count, 0) == nullptr)
        throw NetworkError("the network cannot be used");
    transport->host()->duplicatePeers = 0;  // Nobody may connect to a guest.
    return transport;
}

}  // namespace mote
