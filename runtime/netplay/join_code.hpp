// The code that a guest must give, and the slowing of those who guess at it.
#pragma once

#include <map>
#include <string>

#include "runtime/netplay/netplay.hpp"

namespace mote {

// Nine letters and digits that are hard to mistake for one another in the console's font. They hold 38 bits.
std::string make_join_code(uint64_t random);

class CodeCheck {
public:
    explicit CodeCheck(std::string_view code);

    // After a wrong code, the next from that address must wait its turn, even if it is right. Otherwise a
    // quick answer would tell the guesser that it is. Each slip makes the wait longer, up to four seconds,
    // and a minute without one clears them.
    bool may_try(const std::string& address, Netplay::Time now) const;
    // Capitals, and spaces at the ends, make no difference.
    bool is_right(std::string_view code, const std::string& address, Netplay::Time now);

private:
    struct Slips {
        int count = 0;
        Netplay::Time next_try{};
    };

    std::string code_;
    std::map<std::string, Slips> slips_;
};

}  // namespace mote
