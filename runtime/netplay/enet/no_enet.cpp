// Takes the place of enet_transport.cpp in a build that lacks the library.
#include "runtime/netplay/enet/enet_transport.hpp"

namespace mote {

constexpr const char* lack_of_enet = "this mote was built without ENet, so it cannot play online";

std::unique_ptr<Transport> listen_on(Endpoint& /*endpoint*/) {
    throw NetworkError(lack_of_enet);
}

std::unique_ptr<Transport> connect_to(const Endpoint& /*endpoint*/) {
    throw NetworkError(lack_of_enet);
}

Endpoint as_others_see(const Endpoint& endpoint) {
    return endpoint;
}

}  // namespace mote
