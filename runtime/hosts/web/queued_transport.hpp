// A page's transport is two queues. JavaScript has the connections: it fills one queue before each tick, and
// empties the other after it.
#pragma once

#include <deque>

#include "runtime/netplay/transport.hpp"

namespace mote {

struct Departure {
    enum class Kind { unreliable, reliable, disconnection };

    Kind kind = Kind::unreliable;
    Transport::Peer peer = 0;
    std::string bytes{};
};

struct TransportQueues {
    std::deque<Transport::Arrival> arrivals;
    std::deque<Departure> departures;
};

class QueuedTransport final : public Transport {
public:
    // `queues` must outlive it.
    explicit QueuedTransport(TransportQueues& queues) : queues_(queues) {}

    std::optional<Arrival> receive() override {
        if (queues_.arrivals.empty()) return std::nullopt;
        Arrival arrival = std::move(queues_.arrivals.front());
        queues_.arrivals.pop_front();
        return arrival;
    }

    void send(Peer peer, std::string_view datagram, Delivery delivery) override {
        const bool is_reliable = delivery == Delivery::reliable;
        queues_.departures.push_back({is_reliable ? Departure::Kind::reliable : Departure::Kind::unreliable,
                                      peer, std::string(datagram)});
    }

    void disconnect(Peer peer) override {
        queues_.departures.push_back({Departure::Kind::disconnection, peer});
    }

private:
    TransportQueues& queues_;
};

}  // namespace mote
