#include "runtime/netplay/lobby.hpp"

#include <algorithm>

namespace mote {

void send_away(Link& link, const Farewell& farewell) {
    link.send(MessageKind::farewell, to_bytes(farewell));
    link.disconnect();
}

void Lobby::greet(const Transport::Arrival& arrival, Netplay::Time now) {
    constexpr size_t most_visitors = 24, longest_hello = 256;
    // Those from one address have their codes tried in turn, so the last of a longer queue would give up.
    constexpr int most_after_a_slip = 4, most_from_one_address = 12;
    Link link(transport_, arrival.peer, now, longest_hello);
    const auto neighbours = std::ranges::count_if(
        visitors_, [&](const auto& each) { return each.second.address == arrival.bytes; });
    if (visitors_.size() >= most_visitors ||
        neighbours >= (code_check_.may_try(arrival.bytes, now) ? most_from_one_address : most_after_a_slip))
        return send_away(link, {Farewell::Reason::too_many_tries});
    visitors_.emplace(arrival.peer, Visitor{arrival.peer, arrival.bytes, link, now});
}

void Lobby::take(const Transport::Arrival& arrival, Netplay::Time now) {
    using Kind = Transport::Arrival::Kind;
    if (arrival.kind == Kind::connection) return greet(arrival, now);
    const auto found = visitors_.find(arrival.peer);
    if (found == visitors_.end()) return;
    Visitor& visitor = found->second;
    try {
        expect_data(arrival.kind == Kind::datagram, "the visitor has gone");
        const auto said = visitor.link.take(arrival.bytes, now, 0);
        const auto* message = std::get_if<Link::Message>(&said);
        expect_data(!visitor.hello && message != nullptr && message->kind == MessageKind::hello,
                    "a visitor says hello, and no more");
        visitor.hello = read_hello(message->body);
    } catch (const BadData&) {
        visitor.link.disconnect();
        visitors_.erase(found);
    }
}

bool Lobby::may_stay(Visitor& visitor, Netplay::Time now) {
    using namespace std::chrono_literals;
    if (!visitor.hello) {
        if (now - visitor.came_at < Link::patience) return true;
        visitor.link.disconnect();
        return false;
    }
    if (visitor.has_code || !code_check_.may_try(visitor.address, now)) return true;

    if (!code_check_.is_right(visitor.hello->code, visitor.address, now)) {
        // A guesser must not be able to fill the host's screen or log.
        if (!last_told_of_slip_ || now - *last_told_of_slip_ > 1min) {
            news_.emplace_back("someone has tried to join with a wrong code");
            last_told_of_slip_ = now;
        }
        send_away(visitor.link, {Farewell::Reason::wrong_code});
    } else if (visitor.hello->version != netplay_version()) {
        news_.emplace_back("someone has tried to join with another version of Mote");
        send_away(visitor.link, {Farewell::Reason::other_version, netplay_version()});
    } else {
        visitor.has_code = true;
    }
    return visitor.has_code;
}

std::vector<Lobby::Visitor> Lobby::admit(Netplay::Time now, Netplay::Time came_before) {
    std::vector<Visitor> admitted;
    for (auto each = visitors_.begin(); each != visitors_.end();) {
        Visitor& visitor = each->second;
        const bool stays = may_stay(visitor, now);
        const bool comes_in = visitor.has_code && visitor.came_at < came_before;
        if (comes_in) admitted.push_back(std::move(visitor));
        each = stays && !comes_in ? std::next(each) : visitors_.erase(each);
    }
    return admitted;
}

}  // namespace mote
