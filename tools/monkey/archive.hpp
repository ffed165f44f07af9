#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "tools/monkey/features.hpp"
#include "tools/monkey/strategy.hpp"

namespace mote::monkey {

// A moment of play to go on from.
struct Checkpoint {
    Console::Snapshot snapshot;
    Moves moves;  // From the start.
    std::vector<Feature> features;

    size_t bytes() const;
};

// Keeps a checkpoint for each feature, and sends play to the features that it has been to least. So what is
// hard to reach gets the attention, while timers and noise, which every outing sees, soon get none.
class Archive {
public:
    // `features` must outlive it.
    Archive(Features& features, size_t most_bytes) : features_(features), most_bytes_(most_bytes) {}

    // Begins an outing. Null means from the cart's start.
    std::shared_ptr<const Checkpoint> set_out(Style style, Dice& dice);

    struct Verdict {
        bool is_new = false;  // The moment has a feature never seen before.
        bool is_worth_keeping = false;
    };

    // Counts a moment of the outing. If it is worth keeping, `keep` should come next.
    // `is_idle` says that no input has had a part in what has changed since the last one.
    Verdict visit(std::span<const Feature> present, int64_t frame, bool is_idle);
    void keep(std::shared_ptr<const Checkpoint> home);

    bool is_empty() const { return checkpoints_.empty(); }
    size_t bytes() const { return bytes_; }

private:
    struct Record {
        std::shared_ptr<const Checkpoint> home;
        int64_t frame = 0;   // Of the home.
        int departures = 0;  // From this home, for this feature's sake.
        int64_t last_moment = 0;
        std::array<uint32_t, style_count> outings{};
    };

    Record* least_visited(Kind kind);
    void count(Record& record);
    void make_room();
    void drop_unused();

    Features& features_;
    size_t most_bytes_;
    size_t bytes_ = 0;
    std::vector<Record> records_;  // By feature.
    std::vector<std::shared_ptr<const Checkpoint>> checkpoints_;
    std::vector<Feature> movers_;  // Those that the moment just visited would be a better home for.

    int style_ = 0;
    int64_t moment_ = 0;
    int64_t outing_start_ = 0;
};

}  // namespace mote::monkey
