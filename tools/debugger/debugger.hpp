// A debugger that runs backwards. It knows nothing of any protocol.
//
// The play is a list of segments, most of them frames. The debugger rehearses each new one on the console,
// stopping wherever the user wants. When the user has gone past its end, the console is put back, and its
// owner runs the segment for real. So saves and files see each frame once and in order, whatever the user did
// in between.
//
// Going back is going forward again. The debugger restores a snapshot, repeats the play up to where it was,
// and notes the last place at which it would have stopped. If there is none, it tries the stretch before.
// Then it repeats the play once more, to that place. Going on from the past repeats the same input, up to the
// present.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/debugger/breakpoint.hpp"
#include "tools/debugger/source_map.hpp"

namespace mote {

class Debugger final : private StepProbe {
public:
    struct Stop {
        enum class Reason { entry, step, pause, breakpoint, data, error, start_of_past };

        Reason reason = Reason::step;
        Position position{};
        std::string text{};  // Of an error, or of a change to data.
        int breakpoint = 0;
        int line = 0;  // If set, the innermost call is shown at this line, where a write has just been made.
    };

    enum class Move { go_on, step_over, step_in, step_out, step_back, go_back };

    // The console may be null while a test has none. The past is forgotten.
    void attach(Console* console);
    Console* console() const { return console_; }

    // Call only when it is at the present. For a call, give the function and its arguments.
    void add(Segment segment, Value function = {}, std::span<const Value> arguments = {});
    // Whether all the segments have been run, and another is needed.
    bool is_at_present() const { return !stop_ && !search_ && here_.segment == past_.end(); }
    // Puts the console back as it was before the last segment, so that its owner can run that for real. It
    // does not if the user has changed the game since, and then returns false: the console as it is now is
    // the play.
    bool take_back_rehearsal();

    // Does a little of what the user has asked for, at most a segment going forward or a stretch going back.
    void work();
    void move(Move move);
    void pause(Stop::Reason reason);
    const std::optional<Stop>& stop() const { return stop_; }
    bool is_going_back() const { return search_.has_value(); }
    bool is_stepping() const { return stepping_.kind != Stepping::Kind::none; }

    // Call when the stopped game has been changed. Its past and future are forgotten.
    void note_change();

    // Of the stopped game.
    std::vector<LiveCall> calls() const;
    Scope scope(std::optional<size_t> call) const;
    const Failure* test() const;  // Where the test is, if there is one.
    const SourceMap& source();

    void set_breakpoints(const std::string& file, std::vector<LineBreakpoint> breakpoints);
    const std::vector<LineBreakpoint>& breakpoints_in(const std::string& file) { return by_file_[file]; }
    std::vector<DataBreakpoint> data_breakpoints;
    bool stops_on_error = true;
    bool stops_on_error_in_coroutine = false;
    // Told of what the cart prints, once however often it is repeated, and of log messages.
    std::function<void(std::string_view text, bool is_error)> print;
    // Told of the events of a frame that the user has changed, since that is not run again for real.
    std::function<void(const Event&)> carry_out = [](const Event&) {};

private:
    // Which statements end a step.
    struct Stepping {
        enum class Kind { none, any, within, next_callback, test_lines };

        Kind kind = Kind::none;
        std::vector<CallDepth> calls{};  // For `within`: the deepest that counts in each thread.
        size_t test_depth = SIZE_MAX;
        Stop::Reason reason = Stop::Reason::step;
    };

    // What the probe saw at the instruction where it paused.
    struct Sighting {
        bool ends_step = false;
        std::vector<LineBreakpoint>* breakpoints = nullptr;
        int line = 0;
        std::vector<std::pair<size_t, DataWatch::Change>> changes{};
        std::optional<std::string> coroutine_error{};
    };

    // A move backwards that is under way.
    struct Search {
        Position limit;  // All from here on has been looked at.
        bool is_first_stretch = true;
    };

    // debugger.cpp
    void go_forward();
    void go_backward();
    std::optional<Stop> run_to_stop(Position limit);
    std::optional<Stop> stop_on_test_line();
    std::optional<Stop> stop_for_change_by_test();
    std::optional<Stop> stop_for(Sighting sighting);
    bool reaches(Breakpoint& breakpoint, Position position, Console* console);
    void stop_at(const Stop& stop);
    Stepping stepping_for(Move move) const;

    // replaying.cpp
    void follow_jump(bool compares_data);
    void seek(Position position);
    bool run_segment(bool is_probed);
    void print_events();
    void leave_segment();
    bool needs_probe() const;
    bool should_pause(lua_State* thread, bool can_pause) override;
    void look_at_data(lua_State* thread);
    void look_at_data_now();
    void look_at_statement(lua_State* thread);
    void follow_source();

    Console* console_ = nullptr;
    Past past_;
    std::unique_ptr<Console::Snapshot> before_rehearsal_ = std::make_unique<Console::Snapshot>();
    bool is_rehearsed_ = false;
    bool is_changed_ = false;

    // Where the console is.
    Position here_{0, -1};
    bool has_begun_ = false;  // The segment.
    Console::CallProgress call_;
    int64_t cycles_ = 0;              // Of the segment so far.
    std::optional<Failure> failure_;  // That ended it.
    Position printed_;                // A segment, and how many of its events.
    int64_t events_ = 0;
    std::vector<Event> segment_events_;
    std::vector<Event> events_before_change_;

    std::optional<Stop> stop_;
    std::optional<Search> search_;
    Stepping stepping_;
    int segments_since_pause_ = 0;

    // For the probe.
    Position limit_;
    bool is_looking_ = false;    // For places to stop, and not only for the limit.
    Position looked_at_{-1, 0};  // The last instruction that it has looked at.
    Position last_pause_point_;
    Position failed_in_coroutine_{-1, 0};  // It has been shown, and going on from there must pass it.
    int last_line_ = 0;
    Sighting sighting_;
    Statements statements_;
    CoroutineFailures coroutine_failures_;
    SourceMap source_;
    std::map<std::string, std::vector<LineBreakpoint>> by_file_;
    std::vector<std::vector<LineBreakpoint>*>
        by_line_;  // Those of its file, for a line of Lua's that has any.
};

}  // namespace mote
