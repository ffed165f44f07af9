// Plays a cart in search of input that breaks it. docs/guide/monkey.md tells how.
#pragma once

#include <optional>
#include <vector>

#include "tools/monkey/move_runner.hpp"

namespace mote::monkey {

// Input that breaks a cart.
struct Finding {
    Moves moves;
    int64_t frames = 0;  // The console's count at the failure. Any after the moves have nothing pressed.
    Failure failure;
    bool is_stuck = false;
};

// Gives a finding if the console, which has played these moves, has failed or is stuck.
std::optional<Finding> finding_in(const Console& console, const Moves& moves);

struct LineCount {
    std::string file;
    int reached = 0;
    int total = 0;  // The lines that hold code.
};

struct Search {
    std::optional<Finding> finding;
    int64_t frames = 0;        // In all.
    int64_t longest_play = 0;  // In frames from the start.
    size_t peak_bytes = 0;     // The most memory that checkpoints took.
    std::vector<LineCount> lines;
};

constexpr size_t usual_checkpoint_bytes = size_t{256} << 20;

// The subject's seed also decides what is pressed.
Search search(const Subject& subject, const Budget& budget, size_t checkpoint_bytes = usual_checkpoint_bytes);

}  // namespace mote::monkey
