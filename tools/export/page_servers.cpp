#include "tools/export/page_servers.hpp"

#include <algorithm>
#include <stdexcept>

#include "runtime/base/text.hpp"
#include "runtime/base/words.hpp"

namespace mote {
namespace {

bool is_made_of(std::string_view text, int base, std::string_view marks) {
    return std::ranges::all_of(
        text, [&](char c) { return digit_value(c, base) || marks.find(c) != std::string_view::npos; });
}

bool is_host_and_port(std::string_view text) {
    const size_t colon = text.rfind(':');
    if (colon != std::string_view::npos && !text.ends_with(']')) {
        const auto port = parse_count(text.substr(colon + 1));
        if (!port || *port < 1 || *port > 65535) return false;
        text = text.substr(0, colon);
    }
    if (text.starts_with('[') && text.ends_with(']'))
        return text.size() > 2 && is_made_of(text.substr(1, text.size() - 2), 16, ":.");
    return !text.empty() && is_made_of(text, 36, ".-");
}

// It is empty if an escape is broken, or if a page could not hold the result.
std::string unescaped_login(std::string_view text) try {
    const std::string plain = words::unescape(text);
    return std::ranges::all_of(plain, [](char c) { return c >= ' ' && c <= '~'; }) ? plain : "";
} catch (const std::invalid_argument&) {
    return {};
}

}  // namespace

PageServers default_servers() {
    return {"https://0.peerjs.com/",
            {{"stun:stun.l.google.com:19302"},
             {"turn:eu-0.turn.peerjs.com:3478", "peerjs", "peerjsp"},
             {"turn:us-0.turn.peerjs.com:3478", "peerjs", "peerjsp"}}};
}

bool is_broker_url(std::string_view text) {
    if (!text.starts_with("http://") && !text.starts_with("https://")) return false;
    text.remove_prefix(text.find('/') + 2);
    constexpr std::string_view key_mark = "?key=";
    if (const size_t mark = text.find(key_mark); mark != std::string_view::npos) {
        const std::string_view key = text.substr(mark + key_mark.size());
        if (key.empty() || !is_made_of(key, 36, "._-")) return false;
        text = text.substr(0, mark);
    }
    const size_t slash = std::min(text.find('/'), text.size());
    return is_host_and_port(text.substr(0, slash)) && is_made_of(text.substr(slash), 36, "/._-~%");
}

std::optional<Relay> read_relay(std::string_view text) {
    const std::string_view scheme = text.substr(0, text.find(':') + 1);
    const std::string_view rest = text.substr(scheme.size());
    if (scheme == "stun:")
        return is_host_and_port(rest) ? std::optional(Relay{std::string(text)}) : std::nullopt;

    const size_t colon = rest.find(':'), at_sign = rest.rfind('@');
    if ((scheme != "turn:" && scheme != "turns:") || at_sign == std::string_view::npos || colon > at_sign)
        return std::nullopt;
    const std::string_view place = rest.substr(at_sign + 1);
    const bool has_transport = place.ends_with("?transport=udp") || place.ends_with("?transport=tcp");
    Relay relay{std::string(scheme).append(place), unescaped_login(rest.substr(0, colon)),
                unescaped_login(rest.substr(colon + 1, at_sign - colon - 1))};
    if (relay.user.empty() || relay.password.empty() ||
        !is_host_and_port(has_transport ? place.substr(0, place.rfind('?')) : place))
        return std::nullopt;
    return relay;
}

}  // namespace mote
