#include "runtime/replay/history.hpp"

#include <limits>

namespace mote {
namespace {

constexpr int frames_per_snapshot = frames_per_second / 2;
constexpr size_t most_snapshots = 24;
constexpr size_t room_for_snapshots =
    History::budget - (History::span / History::frames_per_shot + 2) * sizeof(History::Shot);

size_t bytes_in(const Console::Snapshot& snapshot) {
    size_t bytes = sizeof snapshot + snapshot.heap.bytes.size() + std::span(snapshot.heap.used).size_bytes() +
                   snapshot.state.input.devkit.clipboard.size();
    for (const TileMap& map : snapshot.state.running.maps) bytes += std::span(map.cells).size_bytes();
    for (const auto& [name, open] : snapshot.state.saves.open) bytes += 3 * open.save->bytes.size();
    return bytes;
}

template <class From, class To>
void copy_all(const From& from, To& to) {
    to.assign(from.begin(), from.end());
}

}  // namespace

void History::follow(Console& console) {
    const int64_t now = console.frame();
    if (shots_.empty() || now >= shots_.back().frame + frames_per_shot)
        shots_.push_back({now, console.state().shown, console.state().menu});
    while (shots_.size() > 1 && shots_[1].frame <= now - span) shots_.pop_front();
    while (snapshots_.size() > 1 && std::next(snapshots_.begin())->frame <= shots_.front().frame)
        snapshots_.pop_front();
    if (snapshots_.empty() || now >= snapshots_.back().frame + frames_per_snapshot) keep_snapshot(console);
}

void History::keep_snapshot(Console& console) {
    console.save(scratch_);
    snapshots_.push_back({console.frame(), bytes_in(scratch_), scratch_.state});
    // At least three are kept. With none between the first and the last, the first could never be dropped.
    while (snapshots_.size() > 3 &&
           (snapshots_.size() > most_snapshots || snapshot_bytes() > room_for_snapshots))
        drop_least_useful_snapshot();
    copy_all(scratch_.heap.bytes, snapshots_.back().heap);
    copy_all(scratch_.heap.used, snapshots_.back().heap_used);
}

// Drops the snapshot that leaves the shortest gap for its age, since most rewinds are short and should be the
// quickest. The first and the last are never dropped.
void History::drop_least_useful_snapshot() {
    constexpr int half_span = span / 2;
    auto least = snapshots_.end();
    double least_loss = std::numeric_limits<double>::max();
    for (auto each = std::next(snapshots_.begin()); std::next(each) != snapshots_.end(); ++each) {
        const int64_t gap = std::next(each)->frame - std::prev(each)->frame;
        const int64_t age = snapshots_.back().frame - each->frame;
        const double loss = static_cast<double>(gap) / static_cast<double>(age + half_span);
        if (loss >= least_loss) continue;
        least = each;
        least_loss = loss;
    }
    snapshots_.erase(least);
}

void History::restore_latest_snapshot(Console& console) {
    scratch_.state = snapshots_.back().state;
    copy_all(snapshots_.back().heap, scratch_.heap.bytes);
    copy_all(snapshots_.back().heap_used, scratch_.heap.used);
    console.restore(scratch_);
}

void History::forget_after(int64_t frame) {
    while (!shots_.empty() && shots_.back().frame > frame) shots_.pop_back();
    while (!snapshots_.empty() && (shots_.empty() || snapshots_.back().frame > frame)) snapshots_.pop_back();
}

size_t History::snapshot_bytes() const {
    size_t bytes = sizeof scratch_ + scratch_.heap.bytes.capacity();
    for (const Kept& snapshot : snapshots_) bytes += snapshot.bytes;
    return bytes;
}

}  // namespace mote
