// Those who have connected to the host and have not been let in. They are told nothing until they have given
// the code.
#pragma once

#include <map>

#include "runtime/netplay/join_code.hpp"
#include "runtime/netplay/link.hpp"

namespace mote {

// Says why, and disconnects.
void send_away(Link& link, const Farewell& farewell);

class Lobby {
public:
    struct Visitor {
        Transport::Peer peer;
        std::string address;
        Link link;
        Netplay::Time came_at;
        std::optional<Hello> hello{};
        bool has_code = false;
    };

    // `transport` must outlive it.
    Lobby(Transport& transport, std::string_view code) : transport_(transport), code_check_(code) {}

    // Takes what has arrived from anyone who is not a guest.
    void take(const Transport::Arrival& arrival, Netplay::Time now);

    // Sends away those who may not come in. Of the others, it hands over those who came early enough.
    std::vector<Visitor> admit(Netplay::Time now, Netplay::Time came_before);

    std::vector<std::string> take_news() { return std::exchange(news_, {}); }

private:
    void greet(const Transport::Arrival& arrival, Netplay::Time now);
    bool may_stay(Visitor& visitor, Netplay::Time now);

    Transport& transport_;
    CodeCheck code_check_;
    std::map<Transport::Peer, Visitor> visitors_;
    std::vector<std::string> news_;
    std::optional<Netplay::Time> last_told_of_slip_;
};

}  // namespace mote
