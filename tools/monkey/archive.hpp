// The checkpoints that the search can go back to, and the choice of which to play on from.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "tools/monkey/features.hpp"
#include "tools/monkey/strategy.hpp"

namespace mote::monkey {

// A saved moment of play, from which an episode can start.
struct Checkpoint {
    Console::Snapshot snapshot;
    Moves moves;         // All that led here from the cart's start.
    int64_t frames = 0;  // That have been played to get here.
    std::vector<Feature> features;

    size_t bytes() const;
};

// The search is a series of episodes: short plays, each from a checkpoint. The archive keeps a checkpoint for
// each feature, and starts episodes from the features that the fewest have seen. So what is hard to reach
// gets the attention, while timers and noise, which every episode sees, soon get none.
class Archive {
public:
    // `features` must outlive it.
    Archive(Features& features, size_t most_bytes) : features_(features), most_bytes_(most_bytes) {}

    // Gives the checkpoint to play from, or null for the cart's start.
    std::shared_ptr<const Checkpoint> begin_episode(Style style, Dice& dice);

    struct Verdict {
        bool is_new = false;  // The moment has a feature never seen before.
        bool is_worth_keeping = false;
    };

    // Counts a moment of the episode. If it is worth keeping, `keep` should come next.
    // `is_idle` says that nothing has been pressed since the last moment.
    Verdict visit(std::span<const Feature> present, int64_t frame, bool is_idle);
    void keep(std::shared_ptr<const Checkpoint> checkpoint);

    bool is_empty() const { return checkpoints_.empty(); }
    size_t bytes() const { return bytes_; }

private:
    struct Record {
        std::shared_ptr<const Checkpoint> checkpoint;
        int64_t frame = 0;  // Of the checkpoint.
        int tries = 0;      // Episodes that started from the checkpoint because of this feature.
        int64_t last_moment = 0;
        std::array<uint32_t, style_count> episodes{};  // How many of each style have seen it.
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
    std::vector<Feature>
        to_update_;  // The features for which the moment just visited is a better checkpoint.

    int style_ = 0;
    int64_t moment_ = 0;
    int64_t episode_start_ = 0;
};

}  // namespace mote::monkey
