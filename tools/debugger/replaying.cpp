// The part of Debugger that moves the console: running a segment under the probe, and seeking a position.
#include <algorithm>
#include <utility>

#include "tools/debugger/debugger.hpp"

namespace mote {

void Debugger::follow_jump(bool compares_data) {
    for (DataBreakpoint& breakpoint : data_breakpoints) breakpoint.watch.follow_jump(compares_data);
    coroutine_failures_.forget();
    statements_.follow_jump();
}

void Debugger::seek(Position position) {
    here_ = {console_ != nullptr ? past_.snapshot_before(position.segment) : position.segment, -1};
    has_begun_ = is_looking_ = false;
    failure_.reset();
    if (console_ != nullptr) past_.restore(here_.segment, *console_);
    limit_ = position;
    while (here_.segment < position.segment) {
        run_segment(false);
        leave_segment();
    }
    if (position.step >= 0) run_segment(position.step != Position::end);
    follow_jump(false);
    looked_at_ = {-1, 0};
    last_pause_point_ = here_;
    sighting_ = {};
}

// Runs the segment until the probe pauses it, and returns whether it has ended.
bool Debugger::run_segment(bool is_probed) {
    using Kind = Segment::Kind;
    const Segment& segment = past_[here_.segment];
    if (here_.step == Position::end) return true;
    const bool begins = !std::exchange(has_begun_, true);
    if (begins) {
        here_.step = cycles_ = events_ = 0;
        call_ = {};
        segment_events_.clear();
    }
    StepProbe* probe = is_probed ? this : nullptr;
    bool has_ended = true;
    if (segment.kind == Kind::call) {
        const auto outcome = console_->continue_call(call_, probe);
        has_ended = outcome.has_value();
        if (const auto* failure = outcome ? std::get_if<Failure>(&*outcome) : nullptr) failure_ = *failure;
    } else if (segment.kind == Kind::frame || segment.kind == Kind::rest_of_frame) {
        const StopPoint stop{.after_init = segment.stops_after_init, .probe = probe};
        begins&& segment.kind == Kind::frame ? console_->step_until(segment.input, stop)
                                             : console_->resume(stop);
        has_ended = !console_->state().loop.is_paused;
        cycles_ += console_->cycles_run();
        if (std::ranges::count(console_->events(), Event::Kind::failure, &Event::kind) > 0)
            failure_ = console_->failure();
    } else if (segment.kind == Kind::test_failure) {
        failure_ = *segment.test;
    }
    if (segment.kind != Kind::test_line && segment.kind != Kind::test_failure) print_events();
    if (has_ended) here_.step = Position::end;
    return has_ended;
}

void Debugger::print_events() {
    for (const Event& event : console_->events()) {
        if (event.kind != Event::Kind::output) segment_events_.push_back(event);
        const bool is_error = event.kind == Event::Kind::warning || event.kind == Event::Kind::failure;
        if (event.kind != Event::Kind::output && !is_error) continue;
        if (const Position position{here_.segment, ++events_}; position > printed_) {
            printed_ = position;
            print(event.data, is_error);
        }
    }
}

void Debugger::leave_segment() {
    here_ = {here_.segment + 1, -1};
    has_begun_ = false;
    failure_.reset();
    if (console_ == nullptr || here_.segment == past_.end()) return;
    if (!past_.starts_afresh(here_.segment)) return past_.note_start(here_.segment, cycles_, *console_);
    past_.restore(here_.segment, *console_);
    follow_jump(true);
}

bool Debugger::needs_probe() const {
    const auto has_any = [](const auto& file) { return !file.second.empty(); };
    return stepping_.kind != Stepping::Kind::none || !data_breakpoints.empty() ||
           stops_on_error_in_coroutine || limit_.segment == here_.segment ||
           std::ranges::any_of(by_file_, has_any);
}

bool Debugger::should_pause(lua_State* thread, bool can_pause) {
    if (!can_pause) {
        ++here_.step;
        return false;
    }
    if (is_looking_ && here_ != looked_at_) {
        looked_at_ = here_;
        if (!data_breakpoints.empty()) look_at_data(thread);
        if (const std::string* error =
                stops_on_error_in_coroutine ? coroutine_failures_.follow(thread) : nullptr)
            sighting_.coroutine_error = *error;
        if (here_ < limit_) look_at_statement(thread);
        if (sighting_.ends_step || sighting_.breakpoints != nullptr || !sighting_.changes.empty() ||
            sighting_.coroutine_error)
            return true;
    }
    if (here_ >= limit_) return true;
    last_pause_point_ = here_;
    if (!data_breakpoints.empty()) last_line_ = line_of(thread);
    ++here_.step;
    return false;
}

void Debugger::look_at_data(lua_State* thread) {
    for (size_t i = 0; i < data_breakpoints.size(); ++i) {
        DataBreakpoint& breakpoint = data_breakpoints[i];
        if (breakpoint.launch != 0 && breakpoint.launch != console_->state().game.launches) {
            breakpoint.watch.follow_jump(false);
        } else if (auto change = breakpoint.watch.look(thread, console_->memory().bytes)) {
            sighting_.changes.emplace_back(i, std::move(*change));
        }
    }
}

// The same outside the probe.
void Debugger::look_at_data_now() {
    if (console_ != nullptr && !console_->state().game.next && !data_breakpoints.empty())
        look_at_data(main_thread_of(console_->script().heap()));
}

void Debugger::look_at_statement(lua_State* thread) {
    using Kind = Stepping::Kind;
    const Statements::Start start = statements_.at(thread);
    if (start.line == 0) return;
    follow_source();
    const Place* place = source_.place_of(start.line);
    if (place == nullptr) return;
    sighting_.breakpoints = by_line_[start.line];
    sighting_.line = place->line;
    if (stepping_.kind == Kind::none || stepping_.kind == Kind::test_lines) return;

    const CallDepth now = statements_.depth_at(thread);
    const auto same_thread = std::ranges::find(stepping_.calls, now.thread, &CallDepth::thread);
    if (stepping_.kind == Kind::any || same_thread == stepping_.calls.end()) {
        sighting_.ends_step = stepping_.kind == Kind::any || !now.is_in_coroutine();
    } else {
        // A new call at the same depth is a tail call, or the caller's next. Either is stepped over too.
        if (!is_going_back() && start.is_first_of_function && now.depth == same_thread->depth &&
            now.depth > 1)
            --same_thread->depth;
        sighting_.ends_step =
            now.depth <= same_thread->depth && (stepping_.kind == Kind::within || start.is_first_of_function);
    }
}

void Debugger::follow_source() {
    if (!source_.follow(console_->state()) && !by_line_.empty()) return;
    by_line_.assign(source_.line_count(), nullptr);
    for (int line = 1; line < source_.line_count(); ++line) {
        const Place* place = source_.place_of(line);
        const auto file = place != nullptr ? by_file_.find(place->file) : by_file_.end();
        if (file != by_file_.end() &&
            std::ranges::count(file->second, place->line, &LineBreakpoint::line) > 0)
            by_line_[line] = &file->second;
    }
}

}  // namespace mote
