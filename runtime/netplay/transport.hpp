// What netplay needs of a network: datagrams to and from its peers. A host has a peer for each guest, and a
// guest has one for the host. ENet supplies this natively, and WebRTC in a page.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace mote {

class Transport {
public:
    using Peer = uint32_t;  // Never used for a second connection.

    static constexpr size_t longest_datagram = 1200;

    enum class Delivery {
        unreliable,  // It may be lost or repeated, or come out of order.
        reliable,    // It comes once, and after the reliable ones that were sent before it.
    };

    struct Arrival {
        enum class Kind { connection, datagram, disconnection };

        Kind kind;
        Peer peer = 0;
        // The datagram. For a connection, it is where the peer is, so that one who comes again is known.
        std::string bytes{};
    };

    virtual ~Transport() = default;

    // None of these waits. They ignore a peer that has gone.
    virtual std::optional<Arrival> receive() = 0;
    virtual void send(Peer peer, std::string_view datagram, Delivery delivery) = 0;
    virtual void flush() {}
    // What has been sent reliably is still delivered.
    virtual void disconnect(Peer peer) = 0;

    // A transport may compress whole messages, such as a state, before they are cut into datagrams. `unpack`
    // gives nothing for bytes that are damaged or that hold more than `most`.
    virtual std::string pack(std::string_view message) { return std::string(message); }
    virtual std::string unpack(std::string_view packed, size_t /*most*/) { return std::string(packed); }
};

}  // namespace mote
