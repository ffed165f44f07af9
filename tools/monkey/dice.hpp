// The monkey's random numbers, which are the same on every platform.
#pragma once

#include <cstdint>
#include <random>

namespace mote::monkey {

// C++'s random distributions differ between standard libraries, so this uses only an engine, which does not.
class Dice {
public:
    explicit Dice(uint32_t seed) : engine_(seed) {}

    int below(int limit) { return static_cast<int>(engine_() % static_cast<uint32_t>(limit)); }
    int between(int least, int most) { return least + below(most - least + 1); }
    bool one_in(int chances) { return below(chances) == 0; }

    // From 1 to 2^bits, with the small ones far more likely.
    int mostly_small(int bits) { return between(1, 1 << between(1, bits)); }

private:
    std::mt19937 engine_;
};

}  // namespace mote::monkey
