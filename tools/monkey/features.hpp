#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <unordered_map>
#include <vector>

#include "runtime/console/console.hpp"
#include "tools/monkey/overlaps.hpp"

namespace mote::monkey {

// Something that can be true of a moment of play. They are numbered in the order that they are first seen.
using Feature = uint32_t;

enum class Kind {
    code,      // A line or a branch has just run.
    state,     // A variable that takes few values and waits for input, such as a puzzle's progress, has this
               // one.
    quantity,  // A restless one, such as a position or a timer, is of about this size.
    retired,   // It was a state, until its variable proved restless.
};

// Describes moments of play by their features.
class Features {
public:
    // What is true of the console now. The code is that of `carts` which has run since the last look.
    std::span<const Feature> look(Console& console, std::span<const std::shared_ptr<const Cart>> carts);

    // Says that a state has come about with no input. A variable that does so in several ways is restless.
    void note_drift(Feature state);

    size_t count() const { return kinds_.size(); }
    Kind kind(Feature feature) const { return kinds_[feature]; }

    CartCoverage& coverage() { return coverage_; }

private:
    static constexpr Feature none = UINT32_MAX;

    struct Counter {
        const uint32_t* hits;
        uint32_t seen = 0;
        Feature feature = none;
    };

    struct Variable {
        bool is_restless = false;
        std::vector<std::pair<int32_t, Feature>> values;  // Once it is restless, their sizes. In order.
        std::vector<Feature> drifts;
    };

    void look_at_code(const std::shared_ptr<const Cart>& cart);
    void look_at_memory(const Memory& memory);
    Feature feature_of(const VariableWalker::Variable& reading);
    Feature add(Kind kind, Variable* owner);
    void make_restless(Variable& variable);

    CartCoverage coverage_;
    std::map<const Cart*, size_t> functions_known_;
    std::vector<Counter> counters_;

    VariableWalker walker_;
    Overlaps overlaps_;
    std::unordered_map<uint64_t, Variable> variables_;
    std::vector<std::pair<VariableWalker::Variable, Feature>>
        last_walk_;  // Most of it is the same next time.

    std::vector<Kind> kinds_;  // By feature, as is the next.
    std::vector<Variable*> owners_;
    std::vector<Feature> present_;
};

}  // namespace mote::monkey
