// What --report writes. docs/reference/headless.md describes the fields.
#pragma once

#include <optional>
#include <string>

#include "runtime/console/failure.hpp"
#include "runtime/machine/fixed.hpp"

namespace mote {

// How the mote command ends.
enum class Exit { success = 0, cart_failed = 1, bad_usage = 2, stuck = 3 };

enum class Outcome { frame_limit, ended, shut_down, quit, failed, bad_usage, stuck };

Exit exit_for(Outcome outcome);

struct Ending {
    Outcome outcome;
    std::optional<Failure> error;
};

struct Report {
    Ending ending;
    int64_t frames = 0;
    Fixed peak_cpu;
    int peak_memory = 0;  // Bytes.
};

std::string to_json(const Report& report);

}  // namespace mote
