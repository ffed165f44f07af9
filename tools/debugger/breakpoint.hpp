// What a breakpoint of any kind asks before it stops the cart.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/inspect/data_watch.hpp"
#include "runtime/session/evaluate.hpp"
#include "tools/debugger/past.hpp"

namespace mote {

// Which hits count: "5" is the fifth, and there are also "==5", ">5", ">=5", "<5", "<=5" and "%5".
class HitRule {
public:
    HitRule() = default;  // All do.
    static std::optional<HitRule> parse(std::string_view text);

    bool counts() const { return !sign_.empty(); }
    bool allows(int64_t hit) const;

private:
    std::string sign_;
    int number_ = 0;
};

struct Breakpoint {
    // What comes of reaching it.
    struct Outcome {
        bool stops = false;
        std::string output{};  // Its log message, or why its condition failed.
    };

    // With no console, as on a line of a test, there is nothing to evaluate in. Hits are counted by their
    // positions, so a hit has the same number however often the play goes over it.
    Outcome reach(Position position, bool is_going_back, Console* console, const Scope& scope);

    int id = 0;
    std::string condition{};
    HitRule hit_rule{};
    std::string log_message{};  // If set, it is printed in place of a stop, with each {expression} filled in.
    Position logged{-1, 0};     // Where its message was last printed. Going over the past prints nothing.
    std::vector<Position> hits{};  // In order.
};

struct LineBreakpoint : Breakpoint {
    int line = 0;
};

struct DataBreakpoint : Breakpoint {
    std::string name;
    DataWatch watch;
    int launch = 0;  // Which start of a cart the variable belongs to, or 0 for the console's memory.
};

}  // namespace mote
