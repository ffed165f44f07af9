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
    // Several small pictures may be on their way at once, so that a fast link with a long delay keeps the
    // full frame rate.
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
