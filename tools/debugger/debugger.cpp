// The part of Debugger that decides where to stop.
#include "tools/debugger/debugger.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "runtime/base/text.hpp"
#include "runtime/script/compile.hpp"

namespace mote {

using Reason = Debugger::Stop::Reason;

void Debugger::attach(Console* console) {
    if (std::exchange(console_, console) == console) return;
    past_.start_at(past_.end());
    here_ = {past_.end(), -1};
    is_rehearsed_ = false;
    statements_ = {};  // They are kept by numbers that belong to one script.
    data_breakpoints.clear();
}

void Debugger::add(Segment segment, Value function, std::span<const Value> arguments) {
    const int64_t number = past_.end();
    is_rehearsed_ = console_ != nullptr;
    if (is_rehearsed_) console_->save(*before_rehearsal_);
    if (segment.kind == Segment::Kind::call) console_->begin_call(function, arguments);
    // A line of a test may change anything.
    const bool follows_frame = number > past_.first() && past_[number - 1].kind == Segment::Kind::frame &&
                               segment.kind == Segment::Kind::frame && past_[number - 1].test == segment.test;
    past_.add(std::move(segment), follows_frame ? nullptr : console_);
    if (follows_frame) past_.note_start(number, cycles_, *console_);
    here_ = {number, -1};
    follow_jump(true);
}

bool Debugger::take_back_rehearsal() {
    if (std::exchange(is_changed_, false) && is_at_present()) {
        for (const Event& event : std::exchange(events_before_change_, {})) carry_out(event);
        for (const Event& event : segment_events_) carry_out(event);
        return is_rehearsed_ = false;
    }
    if (std::exchange(is_rehearsed_, false)) console_->restore(*before_rehearsal_);
    return true;
}

void Debugger::note_change() {
    const bool is_in_frame = has_begun_ && here_.step != Position::end;
    const int64_t number = past_.end();
    // An earlier segment has been run for real, with all its events.
    if (here_.segment == number - 1)
        std::ranges::move(segment_events_, std::back_inserter(events_before_change_));
    segment_events_.clear();
    past_.start_at(number);
    past_.add({Segment::Kind::rest_of_frame}, console_);
    here_ = {number, is_in_frame ? 0 : Position::end};
    looked_at_ = last_pause_point_ = here_;
    has_begun_ = is_changed_ = true;
    events_ = 0;
    if (stop_) stop_->position = here_;
    for (auto& [file, breakpoints] : by_file_)
        for (Breakpoint& breakpoint : breakpoints) breakpoint.hits.clear();
    follow_jump(false);
}

std::vector<LiveCall> Debugger::calls() const {
    if (console_ == nullptr || !has_begun_ || here_.segment >= past_.end()) return {};
    const Segment::Kind kind = past_[here_.segment].kind;
    if (kind == Segment::Kind::call) return console_->script().calls(Script::Task::side);
    return kind == Segment::Kind::frame || kind == Segment::Kind::rest_of_frame ? console_->calls()
                                                                                : std::vector<LiveCall>();
}

Scope Debugger::scope(std::optional<size_t> call) const {
    const bool is_side = console_ != nullptr &&
                         (console_->state().menu.calling_slot != 0 ||
                          (here_.segment < past_.end() && past_[here_.segment].kind == Segment::Kind::call));
    return {is_side ? Script::Task::side : Script::Task::main, call};
}

const Failure* Debugger::test() const {
    return here_.segment < past_.end() ? past_[here_.segment].test.get() : nullptr;
}

const SourceMap& Debugger::source() {
    if (console_ != nullptr) follow_source();
    return source_;
}

void Debugger::set_breakpoints(const std::string& file, std::vector<LineBreakpoint> breakpoints) {
    by_file_[file] = std::move(breakpoints);
    by_line_.clear();
}

Debugger::Stepping Debugger::stepping_for(Move move) const {
    using Kind = Stepping::Kind;
    if (move == Move::go_on || move == Move::go_back) return {};
    if (move == Move::step_in) return {Kind::any};
    const std::vector<LiveCall> stack = calls();
    const size_t test_depth = test() != nullptr ? test()->traceback.size() : 0;
    if (stack.empty() && test() == nullptr) return {Kind::any};
    if (stack.empty())
        return {Kind::test_lines, {}, test_depth - (move == Move::step_out && test_depth > 1 ? 1 : 0)};

    Stepping stepping{Kind::within};
    const bool leaves_callback = move == Move::step_out && stack.size() == 1;
    if (leaves_callback) stepping.kind = test() != nullptr ? Kind::test_lines : Kind::next_callback;
    const lua_State* thread = nullptr;
    for (const LiveCall& call :
         std::span(stack).subspan(move == Move::step_out && !leaves_callback ? 1 : 0)) {
        if (std::exchange(thread, call.thread) != call.thread) stepping.calls.push_back(depth_of(call));
    }
    return stepping;
}

void Debugger::move(Move move) {
    if (!stop_) return;
    stepping_ = stepping_for(move);
    if (move == Move::step_back || move == Move::go_back) search_ = {here_};
    // The place of the stop is not to be found again, but a write that is made there is.
    // A stop after a write is shown at the write, so the statement that starts here has yet to be looked at.
    looked_at_ = stop_->line != 0 ? Position{-1, 0} : here_;
    follow_jump(false);
    look_at_data_now();
    sighting_ = {};
    if (search_) failed_in_coroutine_ = {-1, 0};
    stop_.reset();
}

void Debugger::pause(Reason reason) {
    if (stop_) return;
    // A search that is given up stops where it has got to.
    if (const auto search = std::exchange(search_, {})) seek(search->limit);
    stepping_ = {.kind = Stepping::Kind::any, .reason = reason};
    segments_since_pause_ = 0;
}

void Debugger::work() {
    if (!stop_ && !is_at_present()) search_ ? go_backward() : go_forward();
}

void Debugger::go_forward() {
    constexpr int longest_period = 4;  // In frames, at 15 fps.
    const bool was_at_end = here_.step == Position::end;
    auto stop =
        has_begun_ || std::exchange(looked_at_, here_) == here_ ? std::nullopt : stop_for_change_by_test();
    if (stop) stop->position = here_;
    if (!stop && !was_at_end) stop = run_to_stop({here_.segment, Position::end});
    if (stop) return stop_at(*stop);
    // A cart that has ended, or whose menu is open, has no statement to pause at.
    const bool runs_nothing = console_ != nullptr && (console_->status() != Status::running ||
                                                      ++segments_since_pause_ > longest_period);
    if (stepping_.reason == Reason::pause && runs_nothing && !was_at_end)
        return stop_at({Reason::pause, here_});
    leave_segment();
}

// What a line of a test has changed shows when the next segment's snapshot is restored.
std::optional<Debugger::Stop> Debugger::stop_for_change_by_test() {
    if (here_.segment == past_.first() || past_[here_.segment - 1].kind != Segment::Kind::test_line)
        return std::nullopt;
    last_pause_point_ = {here_.segment - 1, Position::end};
    look_at_data_now();
    auto stop = stop_for(std::exchange(sighting_, {}));
    if (stop) stop->position = last_pause_point_;
    return stop;
}

void Debugger::go_backward() {
    if (!search_) return;
    const Position limit = search_->limit;
    const int64_t last = limit.step < 0 ? limit.segment - 1 : limit.segment;
    if (last < past_.first()) {
        seek({past_.first(), -1});
        search_.reset();
        stepping_ = {.kind = Stepping::Kind::any, .reason = Reason::start_of_past};
        return;
    }
    // A step back seldom leaves its segment, and a search of that alone is quick.
    const int64_t first = std::exchange(search_->is_first_stretch, false) || console_ == nullptr
                              ? last
                              : past_.snapshot_before(last);
    seek({first, -1});
    // A write is noticed only at the next instruction, which may be in a later segment. So the data is looked
    // at before the stretch and after it too.
    std::optional<Stop> latest;
    look_at_data_now();
    sighting_ = {};
    while (here_ < limit) {
        if (here_.step == Position::end) {
            leave_segment();
            if (auto stop = stop_for_change_by_test(); stop && stop->position < limit)
                latest = std::move(stop);
        } else if (auto stop = run_to_stop(std::min(limit, {here_.segment, Position::end}));
                   stop && stop->position < limit) {
            latest = std::move(stop);
        }
    }
    if (search_) search_->limit = {first, -1};
    if (!latest) return;
    search_.reset();
    stop_at(*latest);
}

// Runs within the present segment.
std::optional<Debugger::Stop> Debugger::run_to_stop(Position limit) {
    limit_ = limit.step == Position::end ? Position{Position::end, 0} : limit;
    is_looking_ = true;
    while (true) {
        const bool is_test_line = past_[here_.segment].kind == Segment::Kind::test_line;
        const bool has_ended = run_segment(needs_probe());
        if (is_test_line) return stop_on_test_line();
        if (has_ended) look_at_data_now();
        if (auto stop = stop_for(std::exchange(sighting_, {}))) return stop;
        if (failure_ && stops_on_error) return Stop{Reason::error, here_, failure_->message};
        if (has_ended || here_ >= limit) return std::nullopt;
    }
}

std::optional<Debugger::Stop> Debugger::stop_on_test_line() {
    const Failure& where = *past_[here_.segment].test;
    if (where.traceback.empty()) return std::nullopt;
    const Place& place = where.traceback.front().place;
    for (LineBreakpoint& breakpoint : by_file_[file_id(place.file)]) {
        if (breakpoint.line == place.line && reaches(breakpoint, here_, nullptr))
            return Stop{Reason::breakpoint, here_, "", breakpoint.id};
    }
    if (stepping_.kind == Stepping::Kind::none || where.traceback.size() > stepping_.test_depth)
        return std::nullopt;
    return Stop{stepping_.reason, here_};
}

bool Debugger::reaches(Breakpoint& breakpoint, Position position, Console* console) {
    const auto [stops, output] = breakpoint.reach(position, is_going_back(), console, scope(0));
    if (!output.empty() && !is_going_back()) print(output, stops);
    // Evaluating has restored a snapshot.
    if (!breakpoint.condition.empty() || !output.empty()) follow_jump(true);
    return stops;
}

// Going back, the latest of several reasons is wanted. Going forward, all are of one place, or else of an
// error.
std::optional<Debugger::Stop> Debugger::stop_for(Sighting sighting) {
    std::optional<Stop> stop;
    for (const auto& [index, change] : sighting.changes) {
        DataBreakpoint& breakpoint = data_breakpoints[index];
        if (!reaches(breakpoint, last_pause_point_, console_)) continue;
        const std::string text =
            fmt::format(fmt::runtime(is_going_back() ? "{} is about to change from {} to {}"
                                                     : "{} has changed from {} to {}"),
                        breakpoint.name, change.before, change.after);
        stop = {Reason::data, is_going_back() ? last_pause_point_ : here_, text, breakpoint.id,
                is_going_back() ? 0 : last_line_};
    }
    if (sighting.coroutine_error && last_pause_point_ != failed_in_coroutine_) {
        std::string message = readable(*sighting.coroutine_error);
        take_line(message, cart_chunk);
        stop = {Reason::error, last_pause_point_, message};
    }
    if (stop && !is_going_back()) return stop;
    if (sighting.breakpoints != nullptr) {
        for (LineBreakpoint& breakpoint : *sighting.breakpoints) {
            if (breakpoint.line == sighting.line && reaches(breakpoint, here_, console_))
                return Stop{Reason::breakpoint, here_, "", breakpoint.id};
        }
    }
    return sighting.ends_step ? Stop{stepping_.reason, here_} : stop;
}

void Debugger::stop_at(const Stop& stop) {
    if (stop.position != here_) seek(stop.position);
    if (stop.reason == Reason::error) failed_in_coroutine_ = stop.position;
    stepping_ = {};
    stop_ = stop;
}

}  // namespace mote
