// One timed run of one cart on one core.
#pragma once

#include <string>

#include "runtime/machine/picture.hpp"

namespace mote {

struct Plan {
    int frames = 1800;
    int runs = 5;
    // Mote's CPU multiplier. Other cores have no budget, so Mote must not save time by skipping draws.
    int cpu = 16;
    int patience = 20;  // Seconds of CPU time before a core counts as hung.
};

struct Trial {
    std::string fault;   // Why the run does not count. It is empty if the run was good.
    double seconds = 0;  // Of CPU time, from loading the cart to the last frame.
    std::string checksum;
    int checksum_frame = 0;
    std::array<int, palette.size()> shades{};  // How often each colour was seen, in a sample of the pictures.
};

// Runs in a process of its own, since a core may crash, hang or print.
Trial run_trial(const std::string& core, const std::string& cart, const Plan& plan);

}  // namespace mote
