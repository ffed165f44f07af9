// What the core puts at the end of a front end's buffer, after the state and the unused bytes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "runtime/hosts/libretro/netplay_saves.hpp"

namespace mote {

struct StateFooter {
    enum class Kind {
        own_game,
        hosts_game,  // A guest saved it, so its saves are another player's.
        netplay,     // It is the same on every side, since the front end compares their checksums.
    };

    Kind kind = Kind::own_game;
    uint64_t signature = 0;  // A random number: that of the run, or in netplay that of the host's session.
    NetplaySaves::Texts saves{};  // Only in netplay.
};

std::string write_footer(const StateFooter& footer);

// The footer that ends after `size` bytes. Where there is none, or a damaged one, it gives one of `own_game`.
StateFooter read_footer(std::string_view bytes, size_t size);

}  // namespace mote
