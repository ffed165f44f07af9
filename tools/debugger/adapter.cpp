// The part of Adapter that takes messages, and starts and moves the game.
#include "tools/debugger/adapter.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "runtime/base/text.hpp"

namespace mote {
namespace {

constexpr int only_thread = 1;

}  // namespace

Adapter::Adapter(std::function<void(const Json&)> launch) : launch_(std::move(launch)) {
    debugger.print = [this](std::string_view text, bool is_error) {
        print(std::string(text) + (is_error && !text.ends_with('\n') ? "\n" : ""),
              is_error ? "stderr" : "stdout");
    };
}

void Adapter::send(Json message) {
    message["seq"] = ++sent_;
    write_framed(message);
}

void Adapter::send_event(const char* name, Json body) {
    send({{"type", "event"}, {"event", name}, {"body", std::move(body)}});
}

void Adapter::print(std::string_view text, const char* category) {
    if (!text.empty() && !should_end_game()) send_event("output", {{"category", category}, {"output", text}});
}

void Adapter::tell_of_end(int exit_code) {
    has_ended_ = true;
    if (has_editor_left_) return;
    send_event("exited", {{"exitCode", exit_code}});
    send_event("terminated");
}

void Adapter::serve(std::chrono::milliseconds patience) {
    constexpr int most_at_once = 100;
    for (int count = 0; count < most_at_once && !has_editor_left_; ++count) {
        const bool was_stopped = debugger.stop().has_value();
        const Incoming incoming = stream_.next(count == 0 ? patience : std::chrono::milliseconds(0));
        if (incoming.kind == Incoming::Kind::nothing_yet) return;
        take(incoming);
        if (was_stopped && !debugger.stop()) return;  // The game is to move before the next is answered.
    }
}

void Adapter::take(const Incoming& incoming) {
    has_editor_left_ |= incoming.kind == Incoming::Kind::end;
    if (has_editor_left_) return;
    Json response{{"type", "response"}, {"request_seq", 0}, {"command", ""}, {"success", true}};
    const auto refuse = [&](const std::string& why) {
        response["success"] = false;
        response["message"] = why;
        response["body"] = Json::object();
        after_response_.clear();
    };
    try {
        if (incoming.kind == Incoming::Kind::framing_error) throw std::runtime_error(incoming.text);
        const Json request = parse_message(incoming.text);
        if (request.is_object() && request.value("type", Json()) == "response") return;
        response["request_seq"] = request.at("seq").get<int64_t>();
        const auto command = request.at("command").get<std::string>();
        response["command"] = command;
        const Json arguments = request.value("arguments", Json());
        response["body"] = answer(command, arguments.is_null() ? Json::object() : arguments);
    } catch (const Json::exception& error) {
        const std::string_view what = error.what();
        refuse("the request is malformed:" + std::string(what.substr(what.find(']') + 1)));
    } catch (const std::runtime_error& error) {
        refuse(error.what());
    }
    send(std::move(response));
    for (const auto& action : std::exchange(after_response_, {})) action();
}

Adapter::Json Adapter::answer(const std::string& command, const Json& arguments) {
    using enum Debugger::Move;
    static const std::map<std::string, Handler> handlers{
        {"initialize", &Adapter::initialize},
        {"launch", &Adapter::launch},
        {"setBreakpoints", &Adapter::set_breakpoints},
        {"breakpointLocations", &Adapter::breakpoint_locations},
        {"setExceptionBreakpoints", &Adapter::set_exception_breakpoints},
        {"dataBreakpointInfo", &Adapter::data_breakpoint_info},
        {"setDataBreakpoints", &Adapter::set_data_breakpoints},
        {"stackTrace", &Adapter::stack_trace},
        {"scopes", &Adapter::scopes},
        {"variables", &Adapter::variables},
        {"evaluate", &Adapter::evaluate},
        {"setVariable", &Adapter::set_variable},
        {"setExpression", &Adapter::set_expression},
        {"completions", &Adapter::completions},
        {"exceptionInfo", &Adapter::exception_info},
        {"source", &Adapter::source},
        {"readMemory", &Adapter::read_memory},
        {"writeMemory", &Adapter::write_memory},
    };
    static const std::map<std::string, Debugger::Move> moves{
        {"continue", go_on},   {"next", step_over},     {"stepIn", step_in},
        {"stepOut", step_out}, {"stepBack", step_back}, {"reverseContinue", go_back},
    };
    if (handlers.contains(command)) return (this->*handlers.at(command))(arguments);
    if (moves.contains(command)) return move(moves.at(command));
    if (command == "threads") return {{"threads", {{{"id", only_thread}, {"name", "game"}}}}};

    if (command == "pause") {
        if (has_ended_ || !is_launched_) throw std::runtime_error("no game is running");
        debugger.pause(Debugger::Stop::Reason::pause);
    } else if (command == "configurationDone") {
        is_configured_ = true;
    } else if (command == "terminate") {
        is_terminated_ = true;
    } else if (command == "disconnect") {
        has_editor_left_ = true;
    } else {
        throw std::runtime_error("there is no request " + quote(command));
    }
    return Json::object();
}

Adapter::Json Adapter::initialize(const Json& arguments) {
    if (arguments.value("pathFormat", "path") != "path")
        throw std::runtime_error("files must be named by their paths, and not by URIs");
    first_line_ = arguments.value("linesStartAt1", true) ? 1 : 0;
    first_column_ = arguments.value("columnsStartAt1", true) ? 1 : 0;
    can_be_invalidated_ = arguments.value("supportsInvalidatedEvent", false);
    after_response_.emplace_back([this] { send_event("initialized"); });

    Json capabilities{{"completionTriggerCharacters", {".", ":"}},
                      {"exceptionBreakpointFilters",
                       {{{"filter", "error"}, {"label", "Errors"}, {"default", true}},
                        {{"filter", "coroutine"},
                         {"label", "Errors in coroutines"},
                         {"description", "Those that coresume would keep quiet"},
                         {"default", false}}}}};
    for (const std::string_view feature :
         split_at("ConfigurationDoneRequest ConditionalBreakpoints HitConditionalBreakpoints LogPoints "
                  "EvaluateForHovers StepBack SetVariable "
                  "SetExpression CompletionsRequest ExceptionInfoRequest TerminateRequest DataBreakpoints "
                  "DataBreakpointBytes ReadMemoryRequest "
                  "WriteMemoryRequest BreakpointLocationsRequest DelayedStackTraceLoading",
                  ' '))
        capabilities["supports" + std::string(feature)] = true;
    return capabilities;
}

Adapter::Json Adapter::launch(const Json& arguments) {
    if (is_launched_) throw std::runtime_error("a game has been launched already");
    const bool stops_on_entry = arguments.value("stopOnEntry", false);
    ignores_breakpoints_ = arguments.value("noDebug", false);
    launch_(arguments);
    is_launched_ = true;
    if (stops_on_entry && !ignores_breakpoints_) debugger.pause(Debugger::Stop::Reason::entry);
    return Json::object();
}

const Debugger::Stop& Adapter::stop() const {
    const std::optional<Debugger::Stop>& stop = debugger.stop();
    if (has_ended_ || !stop)
        throw std::runtime_error(has_ended_ ? "the game has ended" : "the game is not stopped");
    return *stop;
}

Adapter::Json Adapter::move(Debugger::Move move) {
    stop();
    tree_.clear();
    debugger.move(move);
    return move == Debugger::Move::go_on ? Json{{"allThreadsContinued", true}} : Json::object();
}

void Adapter::work() {
    if (debugger.stop()) return;
    debugger.work();
    if (!debugger.stop()) return;
    ignores_breakpoints_ ? debugger.move(Debugger::Move::go_on) : tell_of_stop();
}

void Adapter::tell_of_stop() {
    using Reason = Debugger::Stop::Reason;
    constexpr std::array reasons{"entry",           "step",      "pause", "breakpoint",
                                 "data breakpoint", "exception", "entry"};
    const Debugger::Stop& now = stop();
    Json body{{"reason", reasons[static_cast<size_t>(now.reason)]},
              {"threadId", only_thread},
              {"allThreadsStopped", true}};
    if (now.breakpoint != 0) body["hitBreakpointIds"] = {now.breakpoint};
    if (!now.text.empty()) body["text"] = now.text;
    if (now.reason == Reason::start_of_past) body["description"] = "At the start of what is remembered";
    if (now.reason == Reason::data) {
        body["description"] = now.text;
        print(now.text + "\n", "console");
    }
    send_event("stopped", std::move(body));
}

}  // namespace mote
