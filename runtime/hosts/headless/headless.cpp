#include "runtime/hosts/headless/headless.hpp"

#include <chrono>
#include <thread>

#include "runtime/hosts/cart_library/cart_library.hpp"
#include "runtime/platform/signals.hpp"
#include "runtime/platform/streams.hpp"
#include "runtime/session/pacer.hpp"

namespace mote {
namespace {

constexpr int64_t longest_open_run = 10 * 60 * frames_per_second;

// Why the run cannot go on, if it is stuck.
std::optional<std::string> stuck_reason(Session& session) {
    if (session.console().is_stuck()) return Console::stuck_message;
    const bool has_no_limit = session.options().frames || session.options().is_pico8_script;
    const Session::State& start = session.driver().start_state();
    if (has_no_limit || session.console().frame() - (start ? start->console.frame : 0) < longest_open_run)
        return std::nullopt;
    return "the cart had not ended after 10 minutes; to stop a game, give --frames";
}

// In the window, a play goes on when the cart has ended or failed: sound plays out, and the menu can reset
// it.
bool goes_on(Session& session) {
    const Status status = session.console().status();
    if (status == Status::shut_down || session.has_reached_limit() || is_asked_to_quit()) return false;
    return status == Status::running || session.has_more_to_replay();
}

// Shows the library until it has opened a game. Returns false if the run ends first.
bool choose_game(Session& session, std::optional<CartLibrary>& library) {
    while (!session.has_game()) {
        if (!library) library.emplace(session);
        if (library->has_quit() || session.has_reached_limit() || is_asked_to_quit()) return false;
        library->step({});
    }
    return true;
}

// Someone is editing, so this run keeps the console's pace, and outlasts the cart's end and its errors.
Exit run_watching(Session& session) {
    using Frames = std::chrono::duration<int64_t, std::ratio<1, frames_per_second>>;
    const auto start = std::chrono::steady_clock::now();
    std::optional<CartLibrary> library;
    for (Frames elapsed{1}; !is_asked_to_quit() && !session.has_reached_limit(); ++elapsed) {
        if (!choose_game(session, library)) break;
        const auto news = session.follow_files();
        if (news && !news->empty()) write_error("mote: " + *news);
        session.is_waiting() ? session.wait() : session.step();
        if (session.options().frames && elapsed.count() >= *session.options().frames) break;
        std::this_thread::sleep_until(start + elapsed);
    }
    return session.finish();
}

Ending report_stuck(Session& session, const std::string& reason) {
    const Failure failure = session.console().where_it_runs(reason);
    write_error(report(failure));
    return {Outcome::stuck, failure};
}

// The others may be people, so this run too keeps the console's pace.
Exit run_online(Session& session, OnlinePlay& online) {
    for (Pacer pacer(Pacer::clock()); !online.has_ended() && !is_asked_to_quit();) {
        const int frames = pacer.frames_due(Pacer::clock());
        for (int i = 0; i < frames; ++i) online.tick({});
        if (frames == 0) std::this_thread::sleep_for(pacer.next_frame() - Pacer::clock());
    }
    if (!session.console().is_stuck()) return session.finish();
    return session.finish(report_stuck(session, Console::stuck_message));
}

}  // namespace

Exit run_headless(Session& session) {
    if (OnlinePlay* online = session.online()) return run_online(session, *online);
    if (session.options().watch != Watch::off) return run_watching(session);
    std::optional<Ending> ending;  // The first thing that went wrong.
    if (const auto& failure = session.console().failure()) write_error(report(*failure));  // In a state.
    std::optional<CartLibrary> library;
    while (choose_game(session, library) && goes_on(session)) {
        if (const auto reason = stuck_reason(session))
            return session.finish(ending.value_or(report_stuck(session, *reason)));
        if (has_failure(session.step()) && !ending) ending = {Outcome::failed, session.console().failure()};
    }
    return session.finish(ending);
}

}  // namespace mote
