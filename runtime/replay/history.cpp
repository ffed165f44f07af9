#include "runtime/replay/history.hpp"

#include <algorithm>
#include <limits>

namespace mote {
namespace {

constexpr int64_t half_second = int64_t{cycles_per_frame} * frames_per_second / 2;
constexpr size_t most_snapshots = 16;
constexpr size_t room_for_snapshots =
    History::budget - (History::span / History::frames_per_shot + 2) * sizeof(History::Shot);

size_t bytes_in(const Console::Snapshot& snapshot) {
    size_t bytes = sizeof snapshot + snapshot.heap.blocks.size() * Arena::Snapshot::block_size +
                   std::span(snapshot.heap.used).size_bytes() + snapshot.state.input.devkit.clipboard.size();
    bytes += snapshot.state.running.asset_bytes();
    for (const auto& [name, open] : snapshot.state.saves.open) bytes += 3 * open.save->bytes.size();
    return bytes;
}

// How long after a snapshot the next is taken. A large heap takes long to copy, so it is copied less often.
int64_t work_after(const Console::Snapshot& snapshot) {
    constexpr int64_t usual_size = 1 << 20;
    return half_second *
           std::clamp<int64_t>(static_cast<int64_t>(snapshot.heap.size()), usual_size, 2 * usual_size) /
           usual_size;
}

}  // namespace

int64_t History::work_of_last_step(const Console& console) {
    return std::max<int64_t>(console.cycles_run(), cycles_per_frame / 2);
}

void History::follow(Console& console) {
    const int64_t now = console.frame();
    // After a quick load, the work since the last shot is not known, but there is little of it.
    work_ = now == frame_ + 1 || shots_.empty() ? work_ + work_of_last_step(console) : shots_.back().work + 1;
    frame_ = now;
    if (shots_.empty() || now >= shots_.back().frame + frames_per_shot)
        shots_.push_back({now, work_, console.state().shown, console.state().menu});
    while (shots_.size() > 1 && shots_[1].frame <= now - span) shots_.pop_front();
    while (snapshots_.size() > 1 && std::next(snapshots_.begin())->state.frame <= shots_.front().frame)
        snapshots_.pop_front();
    if (snapshots_.empty() || work_ >= std::prev(after(now))->work + work_after(*std::prev(after(now))))
        keep_snapshot(console);
}

std::list<History::Kept>::iterator History::after(int64_t frame) {
    const auto is_not_later = [&](const Kept& kept) { return kept.state.frame <= frame; };
    return std::find_if(snapshots_.rbegin(), snapshots_.rend(), is_not_later).base();
}

void History::keep_snapshot(Console& console) {
    if (spare_.empty()) spare_.emplace_back();
    console.save(spare_.front());
    spare_.front().work = work_;
    snapshots_.splice(after(console.frame()), spare_);
    // At least three are kept. With none between the first and the last, the first could never be dropped.
    while (snapshots_.size() > 3 &&
           (snapshots_.size() > most_snapshots || snapshot_bytes() > room_for_snapshots)) {
        const bool is_spared = spare_.empty();
        spare_.splice(spare_.end(), snapshots_, least_useful_snapshot());
        if (!is_spared) spare_.pop_back();
    }
}

// The one that would leave the shortest gap for its age, since there is more time to fill an old gap
// before a rewind reaches it. The first and the last are never dropped.
std::list<History::Kept>::iterator History::least_useful_snapshot() {
    auto least = snapshots_.end();
    double least_loss = std::numeric_limits<double>::max();
    for (auto each = std::next(snapshots_.begin()); std::next(each) != snapshots_.end(); ++each) {
        const int64_t gap = std::next(each)->work - std::prev(each)->work;
        const int64_t age = shots_.back().work - std::next(each)->work;
        const double loss =
            static_cast<double>(gap) / static_cast<double>(std::max<int64_t>(age, 0) + half_second);
        if (loss >= least_loss) continue;
        least = each;
        least_loss = loss;
    }
    return least;
}

void History::approach(int64_t frame, Console& console) {
    const Kept& kept = *std::prev(after(frame));
    if (console.frame() == frame_ && frame_ >= kept.state.frame && frame_ <= frame) return;
    console.restore(kept);
    frame_ = kept.state.frame;
    work_ = kept.work;
}

std::optional<std::pair<int64_t, int64_t>> History::gap_ahead() const {
    if (shots_.empty()) return std::nullopt;
    int64_t end_frame = shots_.back().frame;
    int64_t end_work = shots_.back().work;
    for (auto later = snapshots_.end(); later != snapshots_.begin(); --later) {
        const auto start = std::prev(later);
        // A gap is filled several times as fast as it is rewound, so a far one can wait.
        const int64_t length = end_work - start->work;
        if (length > work_after(*start) + half_second / 2 && end_frame > start->state.frame + 1 &&
            shots_.back().work - end_work < length)
            return std::pair(start->state.frame, end_frame - 1);
        end_frame = start->state.frame;
        end_work = start->work;
    }
    return std::nullopt;
}

void History::forget_after(int64_t frame) {
    while (!shots_.empty() && shots_.back().frame > frame) shots_.pop_back();
    while (!snapshots_.empty() && (shots_.empty() || snapshots_.back().state.frame > frame))
        snapshots_.pop_back();
}

size_t History::snapshot_bytes() const {
    size_t bytes = spare_.empty() ? 0 : bytes_in(spare_.front());
    for (const Kept& snapshot : snapshots_) bytes += bytes_in(snapshot);
    return bytes;
}

}  // namespace mote
