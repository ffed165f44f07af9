// One connection, from either end. It cuts messages into datagrams and puts them together again, holds the
// peer to the limits on size and rate, and measures the ping and which side is ahead.
#pragma once

#include <variant>

#include "runtime/netplay/protocol.hpp"
#include "runtime/netplay/transport.hpp"

namespace mote {

class Link {
public:
    using Time = Netplay::Time;

    // After this much silence, the link counts as lost.
    static constexpr Time patience{5000};

    struct Message {
        MessageKind kind;
        std::string body;
    };

    // `transport` must outlive it. No message from the peer may be longer than `longest_message`.
    Link(Transport& transport, Transport::Peer peer, Time now, size_t longest_message);

    void send(MessageKind kind, std::string_view body);
    void send(Update update, Time now);
    void disconnect() { transport_->disconnect(peer_); }

    // Gives nothing for a part of a message, or for an update that a newer one has overtaken. `present` is
    // this side's. Throws BadData.
    std::variant<std::monostate, Message, Update> take(std::string_view datagram, Time now, int64_t present);

    Time last_heard() const { return last_heard_; }
    Time ping() const { return Time(static_cast<int64_t>(ping_.value_or(0))); }
    // The frames by which this side's present is ahead of the peer's, on average.
    double lead() const { return lead_; }
    void forget_lead() { lead_ = 0; }
    int64_t messages_sent() const { return messages_sent_; }
    int64_t messages_taken() const { return messages_taken_; }

private:
    void count_update(Time now);
    void measure(const Update& update, Time now, int64_t present);
    int64_t clock(Time now) const { return (now - opened_at_).count() + 1; }

    Transport* transport_;
    Transport::Peer peer_;
    size_t longest_message_;
    Time opened_at_;
    Time last_heard_;
    std::string pieces_;
    int64_t messages_sent_ = 0;
    int64_t messages_taken_ = 0;

    int64_t updates_sent_ = 0;
    int64_t newest_update_ = 0;
    Time rate_clock_;  // It moves on with each update, and must not get far past the real time.
    std::optional<int64_t> clock_difference_;  // The peer's, as its last update gave it, less ours.
    int64_t ahead_ = 0;
    std::optional<double> ping_;
    double lead_ = 0;
};

}  // namespace mote
