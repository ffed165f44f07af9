// How the monkey measures progress. It describes each moment of play by features, such as "this branch has
// just run" or "step is 5". A moment with a feature that has never been seen is worth playing on from.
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
    code,   // A line or a branch has just run.
    state,  // A variable has this value. It takes few values and changes only with input, as a puzzle's step
            // does.
    quantity,  // A noisy variable, such as a position or a timer, is of about this size.
    retired,   // A state that no longer counts, because its variable turned out to be noisy.
};

// Describes moments of play by their features.
class Features {
public:
    // The features that are true now. They include the code of `carts` that has run since the last call.
    std::span<const Feature> look(Console& console, std::span<const std::shared_ptr<const Cart>> carts);

    // Notes that a state came about with no input. A variable that drifts to several values is noisy.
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
        bool is_noisy = false;
        std::vector<std::pair<int32_t, Feature>> values;  // Sorted. Rough sizes, if it is noisy.
        std::vector<Feature> drifts;
    };

    void look_at_code(const std::shared_ptr<const Cart>& cart);
    void look_at_memory(const Memory& memory);
    Feature feature_of(const VariableWalker::Variable& reading);
    Feature add(Kind kind, Variable* owner);
    void make_noisy(Variable& variable);

    CartCoverage coverage_;
    std::map<const Cart*, size_t> functions_known_;
    std::vector<Counter> counters_;

    VariableWalker walker_;
    Overlaps overlaps_;
    std::unordered_map<uint64_t, Variable> variables_;
    std::vector<std::pair<VariableWalker::Variable, Feature>>
        last_walk_;  // A cache: few variables change between looks.

    std::vector<Kind> kinds_;  // This and the next are indexed by feature.
    std::vector<Variable*> owners_;
    std::vector<Feature> present_;
};

}  // namespace mote::monkey
