// Netplay's datagrams over UDP, with ENet. It knows only IPv4, and encrypts nothing.
#pragma once

#include <memory>
#include <stdexcept>

#include "runtime/netplay/transport.hpp"

namespace mote {

// what() is a whole message.
class NetworkError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct Endpoint {
    std::string address;  // A name or a number. To listen on an empty one is to listen on all.
    uint16_t port = 0;
};

// Reads "[ADDRESS:]PORT", or gives nothing.
std::optional<Endpoint> parse_endpoint(std::string_view text);

// These two throw NetworkError. To listen on port 0 is to take any that is free, which is put in `endpoint`.
std::unique_ptr<Transport> listen_on(Endpoint& endpoint);
std::unique_ptr<Transport> connect_to(const Endpoint& endpoint);

// What a friend on the same network gives, to reach one who listens on `endpoint`.
Endpoint as_others_see(const Endpoint& endpoint);

}  // namespace mote
