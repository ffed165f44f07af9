#include "tools/debugger/past.hpp"

#include <algorithm>
#include <limits>

#include "runtime/inspect/variables.hpp"

namespace mote {

void Past::start_at(int64_t number) {
    segments_.clear();
    snapshots_.clear();
    first_ = number;
    bytes_ = 0;
}

void Past::add(Segment segment, Console* changed) {
    segments_.push_back(std::move(segment));
    if (changed != nullptr) keep(end() - 1, *changed, true);
    // The first segment must have a snapshot, unless none has.
    while (segments_.size() > most_segments || (bytes_ > most_bytes && snapshots_.size() > 1)) {
        if (snapshots_.size() == 1) break;
        const int64_t next = snapshots_.empty() ? first_ + 1 : std::next(snapshots_.begin())->first;
        if (!snapshots_.empty()) bytes_ -= snapshots_.extract(snapshots_.begin()).mapped().bytes;
        segments_.erase(segments_.begin(), segments_.begin() + (next - first_));
        first_ = next;
    }
}

void Past::keep(int64_t number, Console& console, bool is_needed) {
    Kept& kept = snapshots_[number];
    console.save(kept.snapshot);
    if (!console.state().game.next) {
        const auto held = held_values(console.script().heap());
        kept.held = {held.begin(), held.end()};
    }
    kept.is_needed = is_needed;
    bytes_ -= kept.bytes;
    kept.bytes = sizeof kept + kept.snapshot.heap.size();
    kept.bytes += console.state().running.asset_bytes();
    bytes_ += kept.bytes;
    cycles_since_snapshot_ = 0;
    make_room(number);
}

// Drops the snapshots that leave the shortest gaps for their distance from where the user is.
void Past::make_room(int64_t near) {
    while (bytes_ > most_bytes && snapshots_.size() > 2) {
        auto least = snapshots_.end();
        double least_loss = std::numeric_limits<double>::max();
        for (auto each = std::next(snapshots_.begin()); std::next(each) != snapshots_.end(); ++each) {
            const auto gap = static_cast<double>(std::next(each)->first - std::prev(each)->first);
            const double loss = gap / static_cast<double>(std::abs(each->first - near) + 1);
            if (each->second.is_needed || each->first == near || loss >= least_loss) continue;
            least = each;
            least_loss = loss;
        }
        if (least == snapshots_.end()) return;
        bytes_ -= snapshots_.extract(least).mapped().bytes;
    }
}

void Past::note_start(int64_t number, int64_t cycles, Console& console) {
    constexpr int64_t longest_replay = int64_t{cycles_per_frame} * frames_per_second / 2;
    cycles_since_snapshot_ += std::max<int64_t>(cycles, cycles_per_frame);
    if (snapshots_.contains(number)) cycles_since_snapshot_ = 0;
    if (cycles_since_snapshot_ >= longest_replay) keep(number, console, false);
}

bool Past::starts_afresh(int64_t number) const {
    const auto kept = snapshots_.find(number);
    return kept != snapshots_.end() && kept->second.is_needed;
}

int64_t Past::snapshot_before(int64_t number) const {
    const auto after = snapshots_.upper_bound(number);
    return after != snapshots_.begin() ? std::prev(after)->first : first_;
}

void Past::restore(int64_t number, Console& console) {
    const Kept& kept = snapshots_.at(number);
    console.restore(kept.snapshot);
    held_ = kept.held;
    if (!held_.empty()) console.script().hold(held_);
    cycles_since_snapshot_ = 0;
}

}  // namespace mote
