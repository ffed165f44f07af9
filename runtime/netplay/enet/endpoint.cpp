#include "runtime/base/text.hpp"
#include "runtime/netplay/enet/enet_transport.hpp"

namespace mote {

std::optional<Endpoint> parse_endpoint(std::string_view text) {
    text = trim(text);
    const size_t colon = text.rfind(':');
    const bool has_address = colon != std::string_view::npos;
    const auto port = parse_count(has_address ? text.substr(colon + 1) : text);
    if (!port || *port > UINT16_MAX) return std::nullopt;
    return Endpoint{std::string(text.substr(0, has_address ? colon : 0)), static_cast<uint16_t>(*port)};
}

}  // namespace mote
