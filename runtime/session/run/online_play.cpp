#include "runtime/session/run/online_play.hpp"

#include "runtime/platform/streams.hpp"
#include "runtime/session/pacer.hpp"
#include "runtime/session/run/session.hpp"

namespace mote {

Driver::Effects OnlinePlay::tick(const Input& live) {
    if (has_ended()) return {};
    netplay().tick(std::chrono::duration_cast<Netplay::Time>(Pacer::clock()), *this, live);
    for (std::string& line : netplay().take_news()) {
        write_error("mote: " + line);
        news_ = std::move(line);
    }
    if (const auto& end = netplay().end(); end && !end->message.empty()) write_error("mote: " + end->message);
    for (Event& event : session_.wait()) effects_.push_back(std::move(event));
    return std::exchange(effects_, {});
}

std::optional<std::string> OnlinePlay::fault() const {
    const auto& end = netplay().end();
    if (!end || end->message.empty() || (!end->is_fault && !session_.options().frames)) return std::nullopt;
    return end->message;
}

Console& OnlinePlay::shown_console() const {
    Console* ahead = has_ended() ? nullptr : netplay().shown();
    return ahead != nullptr ? *ahead : session_.console();
}

Console& OnlinePlay::console() {
    return session_.console();
}

void OnlinePlay::step(const Input& input) {
    for (Event& event : session_.step_with(input)) effects_.push_back(std::move(event));
}

void OnlinePlay::load(std::shared_ptr<const SavedState> state) {
    session_.driver().load_state(std::move(state));
}

Input OnlinePlay::own_input(int64_t frame, const Input& live) {
    return session_.input_at(frame, live);
}

// With a player, a cart that has ended or failed stays on the screen, and the menu can reset it.
int64_t OnlinePlay::last_frame() {
    const bool is_over = session_.options().has_player
                             ? console().status() == Status::shut_down
                             : console().status() != Status::running || console().is_stuck();
    return is_over ? console().frame() : session_.options().frames.value_or(INT64_MAX);
}

bool is_for_guests(const Event& event) {
    using enum Event::Kind;
    return event.kind == output || event.kind == warning || event.kind == failure || event.kind == title;
}

}  // namespace mote
