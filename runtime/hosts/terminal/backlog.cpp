#include "runtime/hosts/terminal/backlog.hpp"

namespace mote {

void Backlog::note_question(size_t bytes, Pacer::Time now) {
    unanswered_.push_back({bytes, now});
}

void Backlog::note_answer() {
    is_answered_ = true;
    if (!unanswered_.empty()) unanswered_.pop_front();
}

bool Backlog::has_room(Pacer::Time now) {
    using namespace std::chrono_literals;
    // Small pictures may follow each other, so that a link that is long but wide keeps the full rate.
    constexpr size_t most_bytes = 16'000;
    constexpr auto longest_trip = 250ms;
    constexpr auto lost_after = 10s;

    while (!unanswered_.empty() && now - unanswered_.front().time > lost_after) unanswered_.pop_front();
    if (!is_answered_ || unanswered_.empty()) return true;
    size_t bytes = 0;
    for (const Sent& sent : unanswered_) bytes += sent.bytes;
    return bytes < most_bytes && now - unanswered_.front().time < longest_trip;
}

}  // namespace mote
