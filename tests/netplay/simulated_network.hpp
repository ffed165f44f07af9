// A network with no sockets and no real time, whose mischief follows from a seed.
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <random>

#include "runtime/netplay/netplay.hpp"
#include "runtime/netplay/transport.hpp"

namespace mote {

struct LinkQuality {
    int delay = 0;   // One way, in milliseconds.
    int jitter = 0;  // Up to this much more, which also changes the order.
    int loss = 0;    // These two are percentages.
    int duplicates = 0;
};

class SimulatedNetwork {
public:
    using Time = Netplay::Time;
    using Kind = Transport::Arrival::Kind;

    // One guest's link to the host.
    struct Wire {
        LinkQuality quality;
        bool is_cut = false;
        std::string sent_to_guest{};  // All of it.
        std::string sent_to_host{};
        std::array<Time, 2> last_reliable{};  // When it arrives, at the host and at the guest.
        std::array<bool, 2> has_closed{};
    };

    explicit SimulatedNetwork(uint32_t seed) : random_(seed) {}

    std::unique_ptr<Transport> listen() { return std::make_unique<End>(*this, 0); }
    std::unique_ptr<Transport> connect(LinkQuality quality, const std::string& address) {
        const auto peer = static_cast<Transport::Peer>(wires.size() + 1);
        wires[peer] = {quality};
        post(peer, false, {Kind::connection, peer, address}, true);
        post(peer, true, {Kind::connection, peer}, true);
        return std::make_unique<End>(*this, peer);
    }

    Time now{1000};
    std::function<void(std::string& datagram, bool is_for_guest)> tamper;
    std::map<Transport::Peer, Wire> wires;  // From 1, in the order of connecting.

private:
    class End : public Transport {
    public:
        End(SimulatedNetwork& network, Peer own) : network_(network), own_(own) {}

        std::optional<Arrival> receive() override {
            auto& inbox = network_.inboxes_[own_];
            if (inbox.empty() || inbox.begin()->first > network_.now) return std::nullopt;
            return std::move(inbox.extract(inbox.begin()).mapped());
        }
        void send(Peer peer, std::string_view datagram, Delivery delivery) override {
            if (datagram.size() > longest_datagram) throw std::logic_error("a datagram is too long");
            Arrival arrival{Kind::datagram, peer, std::string(datagram)};
            if (network_.tamper) network_.tamper(arrival.bytes, own_ == 0);
            network_.post(peer, own_ == 0, arrival, delivery == Delivery::reliable);
        }
        void disconnect(Peer peer) override {
            network_.post(peer, own_ == 0, {Kind::disconnection, peer}, true);
        }

    private:
        SimulatedNetwork& network_;
        Peer own_;
    };

    bool happens(int percent) { return static_cast<int>(random_() % 100) < percent; }

    void post(Transport::Peer peer, bool is_for_guest, const Transport::Arrival& arrival, bool is_reliable) {
        Wire& wire = wires.at(peer);
        const LinkQuality& quality = wire.quality;
        if (wire.is_cut || wire.has_closed[is_for_guest ? 1 : 0]) return;
        wire.has_closed[is_for_guest ? 1 : 0] = arrival.kind == Kind::disconnection;
        if (arrival.kind == Kind::datagram)
            (is_for_guest ? wire.sent_to_guest : wire.sent_to_host) += arrival.bytes;

        auto& inbox = inboxes_[is_for_guest ? peer : 0];
        const auto arrival_time = [&] {
            return now + Time(quality.delay + random_() % (quality.jitter + 1));
        };
        if (is_reliable) {
            Time time = arrival_time();
            while (happens(quality.loss)) time += Time(3 * quality.delay);
            Time& last = wire.last_reliable[is_for_guest ? 1 : 0];
            inbox.emplace(last = std::max(last, time), arrival);
            return;
        }
        if (!happens(quality.loss)) inbox.emplace(arrival_time(), arrival);
        if (happens(quality.duplicates)) inbox.emplace(arrival_time(), arrival);
    }

    std::mt19937 random_;
    std::map<Transport::Peer, std::multimap<Time, Transport::Arrival>> inboxes_;  // The host's is 0.
};

}  // namespace mote
