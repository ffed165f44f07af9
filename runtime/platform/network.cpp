#include "runtime/platform/network.hpp"

#include <array>

#ifdef _WIN32
#include "runtime/platform/windows.hpp"
#else
#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#endif

namespace mote {

#ifdef _WIN32

std::string own_network_address() {
    std::array<char, 256> name{};
    DWORD size = name.size();
    return GetComputerNameExA(ComputerNameDnsHostname, name.data(), &size) != 0 ? name.data() : "";
}

#else

std::string own_network_address() {
    ifaddrs* interfaces = nullptr;
    if (getifaddrs(&interfaces) != 0) return "";
    std::array<char, INET_ADDRSTRLEN> text{};
    for (const ifaddrs* each = interfaces; each != nullptr && text[0] == '\0'; each = each->ifa_next) {
        const bool is_in_use = (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING;
        if (is_in_use && each->ifa_addr != nullptr && each->ifa_addr->sa_family == AF_INET)
            inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in*>(each->ifa_addr)->sin_addr, text.data(),
                      text.size());
    }
    freeifaddrs(interfaces);
    return text.data();
}

#endif

}  // namespace mote
