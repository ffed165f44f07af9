#include "tools/monkey/archive.hpp"

#include <algorithm>
#include <numeric>

namespace mote::monkey {
namespace {

// A checkpoint may be doomed, just before a fall or a time-out. After this many tries, any other may replace
// it.
constexpr int most_tries = 16;

// Which kind of feature an episode is for. Long moves are the ones that change quantities much.
Kind choose_kind(Style style, Dice& dice) {
    const bool goes_far = style == Style::roam || style == Style::roam_together || style == Style::linger;
    if (dice.one_in(goes_far ? 2 : 8)) return Kind::quantity;
    return dice.one_in(3) ? Kind::code : Kind::state;
}

}  // namespace

size_t Checkpoint::bytes() const {
    size_t sum = sizeof(Checkpoint) + snapshot.heap.size() + std::span(snapshot.heap.used).size_bytes() +
                 std::span(moves).size_bytes() + std::span(features).size_bytes();
    sum += snapshot.state.running.asset_bytes();
    return sum;
}

std::shared_ptr<const Checkpoint> Archive::begin_episode(Style style, Dice& dice) {
    style_ = static_cast<int>(style);
    moment_ += 2;  // Leaves a gap, so that no feature seems to go on from the episode before.
    episode_start_ = moment_;
    if (is_empty() || dice.one_in(256)) return nullptr;

    auto start = checkpoints_[dice.below(static_cast<int>(checkpoints_.size()))];
    Record* goal = dice.one_in(10) ? nullptr : least_visited(choose_kind(style, dice));
    if (goal != nullptr) {
        ++goal->tries;
        start = goal->checkpoint;
    }
    for (const Feature feature : start->features) count(records_[feature]);
    return start;
}

// A tie goes to the feature that was found last.
Archive::Record* Archive::least_visited(Kind kind) {
    Record* least = nullptr;
    uint32_t fewest = UINT32_MAX;
    for (Feature feature = 0; feature < records_.size(); ++feature) {
        Record& record = records_[feature];
        if (features_.kind(feature) != kind || record.episodes[style_] > fewest || !record.checkpoint)
            continue;
        least = &record;
        fewest = record.episodes[style_];
    }
    return least;
}

void Archive::count(Record& record) {
    if (record.last_moment < episode_start_) ++record.episodes[style_];
    record.last_moment = moment_;
}

Archive::Verdict Archive::visit(std::span<const Feature> present, int64_t frame, bool is_idle) {
    records_.resize(features_.count());
    to_update_.clear();
    ++moment_;
    Verdict verdict;
    for (const Feature feature : present) {
        Record& record = records_[feature];
        const bool is_new = record.last_moment == 0;
        const bool has_just_come = record.last_moment < moment_ - 1;
        const bool is_better = has_just_come && (record.tries >= most_tries || frame < record.frame / 2);
        count(record);
        if (is_idle && has_just_come && features_.kind(feature) == Kind::state) features_.note_drift(feature);
        if (features_.kind(feature) == Kind::retired) continue;
        if (is_better || !record.checkpoint) to_update_.push_back(feature);
        verdict.is_new |= is_new;
        verdict.is_worth_keeping |= is_new || is_better;
    }
    return verdict;
}

void Archive::keep(std::shared_ptr<const Checkpoint> checkpoint) {
    for (const Feature feature : to_update_) {
        Record& record = records_[feature];
        record.checkpoint = checkpoint;
        record.frame = checkpoint->frames;
        record.tries = 0;
    }
    bytes_ += checkpoint->bytes();
    checkpoints_.push_back(std::move(checkpoint));
    drop_unused();
    if (bytes_ > most_bytes_) make_room();
}

// Drops the checkpoints of the features that are visited most. Those of quantities go sooner.
void Archive::make_room() {
    std::vector<std::pair<uint64_t, Feature>> by_visits;
    for (Feature feature = 0; feature < records_.size(); ++feature) {
        Record& record = records_[feature];
        if (features_.kind(feature) == Kind::retired) record.checkpoint.reset();
        const uint64_t visits = std::accumulate(record.episodes.begin(), record.episodes.end(), uint64_t{1});
        if (record.checkpoint)
            by_visits.emplace_back(visits * (features_.kind(feature) == Kind::quantity ? 16 : 1), feature);
    }
    drop_unused();

    std::ranges::sort(by_visits);
    for (; bytes_ > most_bytes_ / 4 * 3 && !by_visits.empty(); by_visits.pop_back()) {
        Record& record = records_[by_visits.back().second];
        const bool is_last_user = record.checkpoint.use_count() == 2;
        record.checkpoint.reset();
        record.frame = record.tries = 0;
        if (is_last_user) drop_unused();
    }
}

void Archive::drop_unused() {
    std::erase_if(checkpoints_, [&](const auto& checkpoint) {
        const bool is_unused = checkpoint.use_count() == 1;
        if (is_unused) bytes_ -= checkpoint->bytes();
        return is_unused;
    });
}

}  // namespace mote::monkey
