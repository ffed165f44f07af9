// A cart in memory: the code and data of a game, whichever file format it came from.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/cart/source.hpp"
#include "runtime/machine/assets.hpp"
#include "runtime/machine/memory.hpp"
#include "runtime/machine/picture.hpp"

namespace mote {

// Which calls and limits a cart runs under.
enum class Dialect { pico8, mote };

// The data of an empty cart. It is not all zeros, since patterns are muted and sounds have a speed.
Rom blank_rom();

// Lines that another program keeps in a cart. They have no effect on running it.
struct Meta {
    std::string name;
    std::vector<std::string> lines;

    bool operator==(const Meta&) const = default;
};

struct Cart {
    std::string path;  // As the user gave it; messages use it.
    Dialect dialect = Dialect::pico8;
    std::string title;   // UTF-8.
    std::string author;  // UTF-8.
    std::string id;      // UTF-8. Identifies the game's cstore saves, so that they follow it to any folder.
    int cpu = 1;         // Multiplies the cycle budget.

    Source source;
    std::string written_code;  // The code as the author wrote it: UTF-8, with its #include lines.
    Rom rom = blank_rom();
    std::optional<Picture> label;
    Assets assets;
    std::vector<Meta> meta;
};

}  // namespace mote
