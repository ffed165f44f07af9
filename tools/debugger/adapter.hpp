// The Debug Adapter Protocol: turns an editor's requests into calls of a Debugger, and its stops into events.
#pragma once

#include <chrono>
#include <functional>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "tools/debugger/variable_tree.hpp"
#include "tools/protocol/message_stream.hpp"

namespace mote {

class Adapter {
public:
    using Json = nlohmann::json;

    // `launch` is given that request's arguments. It makes the game ready, or throws std::runtime_error.
    explicit Adapter(std::function<void(const Json&)> launch);

    // Answers the requests that have come, waiting up to `patience` for the first.
    void serve(std::chrono::milliseconds patience);
    // Has the debugger do a little work, and tells the editor if it has stopped.
    void work();

    bool is_ready() const { return is_launched_ && is_configured_; }
    bool should_end_game() const { return is_terminated_ || has_editor_left_; }
    bool has_editor_left() const { return has_editor_left_; }

    void print(std::string_view text, const char* category);
    void tell_of_end(int exit_code);

    Debugger debugger;

private:
    using Handler = Json (Adapter::*)(const Json&);

    // adapter.cpp
    void take(const Incoming& incoming);
    Json answer(const std::string& command, const Json& arguments);
    void send(Json message);
    void send_event(const char* name, Json body = Json::object());
    void tell_of_stop();
    Json initialize(const Json& arguments);
    Json launch(const Json& arguments);
    Json move(Debugger::Move move);
    const Debugger::Stop& stop() const;

    // breakpoint_requests.cpp
    Json set_breakpoints(const Json& arguments);
    Json breakpoint_locations(const Json& arguments);
    Json set_exception_breakpoints(const Json& arguments);
    Json data_breakpoint_info(const Json& arguments);
    Json set_data_breakpoints(const Json& arguments);
    std::string file_of(const Json& source) const;

    // inspection_requests.cpp
    Json stack_trace(const Json& arguments);
    Json scopes(const Json& arguments);
    Json variables(const Json& arguments);
    Json evaluate(const Json& arguments);
    Json set_variable(const Json& arguments);
    Json set_expression(const Json& arguments);
    Json completions(const Json& arguments);
    Json exception_info(const Json& arguments);
    Json source(const Json& arguments);
    Json read_memory(const Json& arguments);
    Json write_memory(const Json& arguments);
    Json source_of(const std::string& file);
    Json assign(const std::string& target, const std::string& value, std::optional<size_t> call);
    Answer run_line(const std::string& line, std::optional<size_t> call);
    void note_change();
    Console& stopped_console();
    std::optional<size_t> call_in(const Json& arguments) const;

    std::function<void(const Json&)> launch_;
    MessageStream stream_;
    int sent_ = 0;
    std::vector<std::function<void()>> after_response_;
    bool is_launched_ = false;
    bool is_configured_ = false;
    bool is_terminated_ = false;
    bool has_editor_left_ = false;
    bool has_ended_ = false;
    bool ignores_breakpoints_ = false;
    bool can_be_invalidated_ = false;
    int first_line_ = 1;  // As the editor counts.
    int first_column_ = 1;

    VariableTree tree_{debugger};
    int breakpoints_made_ = 0;
    std::vector<DataBreakpoint> watches_;      // By their dataId.
    std::vector<std::string> unopened_files_;  // By their sourceReference, from 1.
};

}  // namespace mote
