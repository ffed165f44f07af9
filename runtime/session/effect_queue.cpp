#include "runtime/session/effect_queue.hpp"

#include <algorithm>
#include <set>

#include "runtime/base/hash.hpp"

namespace mote {
namespace {

// Removes the first line of an event's data, or all of it if the event is not made of lines.
std::string_view take_piece(const Event& event, std::string_view& data) {
    const bool has_lines = event.kind == Event::Kind::output || event.kind == Event::Kind::append;
    const size_t end = has_lines ? data.find('\n') : data.npos;
    const std::string_view piece = data.substr(0, end == data.npos ? end : end + 1);
    data.remove_prefix(piece.size());
    return piece;
}

}  // namespace

void EffectQueue::add(PlayPosition position, const std::vector<Event>& events) {
    if (frames_held_ == 0 && held_.empty()) return release(position, events);
    held_.push_back({position, events});
    for (; held_.size() > frames_held_; held_.pop_front())
        release(held_.front().position, held_.front().events);
}

bool EffectQueue::go_to(PlayPosition position) {
    std::erase_if(held_, [&](const HeldFrame& held) { return held.position.frame > position.frame; });
    if ((held_.empty() ? last_final_ : held_.back().position) == position) return true;
    make_all_final();
    rewritten_logs_.clear();
    last_final_ = position;
    return false;
}

void EffectQueue::start_at(PlayPosition position) {
    past_.clear();
    rewritten_logs_.clear();
    last_final_ = position;
}

void EffectQueue::make_all_final() {
    for (; !held_.empty(); held_.pop_front()) release(held_.front().position, held_.front().events);
}

void EffectQueue::release(PlayPosition position, const std::vector<Event>& events) {
    last_final_ = position;
    // The input differs from the last time that this frame ran, so the frames remembered from here on are of
    // a branch that has been abandoned.
    if (const auto past = past_.find(position.frame);
        past != past_.end() && past->second.input_hash != position.input_hash) {
        past_.erase(past, past_.end());
    }

    bool is_new = true;
    if (repeats_ != Repeats::never && !std::ranges::all_of(events, &Event::is_save)) {
        const auto [past, is_added] = past_.try_emplace(position.frame, PastFrame{position.input_hash});
        if (repeats_ == Repeats::with_edits) return release_new_lines(events, past->second);
        is_new = is_added;
    }
    for (const Event& event : events) {
        if (is_new || event.is_save()) released_.push_back(event);
    }
}

void EffectQueue::release_new_lines(const std::vector<Event>& events, PastFrame& past) {
    std::multiset<uint64_t> old(past.lines.begin(), past.lines.end());
    past.lines.clear();
    for (const Event& event : events) {
        // A failure is always released, so that the author sees that an edit has not mended it.
        // So is all that goes to a log which has been emptied.
        const bool is_always_new =
            event.is_save() || event.kind == Event::Kind::failure || rewritten_logs_.contains(event.name);
        bool is_new = false;
        Event fresh = event;
        fresh.data.clear();
        std::string_view data = event.data;
        do {
            const std::string_view piece = take_piece(event, data);
            past.lines.push_back(hash_of(piece, hash_of(event.name) + static_cast<int>(event.kind)));
            if (old.extract(past.lines.back()) && !is_always_new) continue;
            fresh.data += piece;
            is_new = true;
        } while (!data.empty());
        if (is_new && event.kind == Event::Kind::write) rewritten_logs_.insert(event.name);
        if (is_new) released_.push_back(std::move(fresh));
    }
}

}  // namespace mote
