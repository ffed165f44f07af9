// The part of Adapter that shows and changes a stopped game.
//
// A frame's id is its place in the stack, from 1: first the cart's calls, and then those of a test.
#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/base64.hpp"
#include "runtime/base/file_names.hpp"
#include "runtime/cart/tokens.hpp"
#include "runtime/inspect/value_text.hpp"
#include "tools/debugger/adapter.hpp"
#include "tools/debugger/memory_reference.hpp"

namespace mote {
namespace {

using Root = VariableTree::Root;

constexpr size_t console_width = 100;

// `text_key` is what this kind of answer calls the value's text.
Adapter::Json json_of(const VariableTree::Shown& shown, const char* text_key) {
    Adapter::Json json{{text_key, shown.value}, {"variablesReference", shown.reference}};
    if (!shown.type.empty()) json["type"] = shown.type;
    if (shown.address) json["memoryReference"] = fmt::format("{:#x}", *shown.address);
    return json;
}

// The part of a list that a request asks for. A count of 0 means all.
Adapter::Json part_of(const Adapter::Json& list, int64_t start, int64_t count) {
    const auto size = std::ssize(list);
    start = std::clamp<int64_t>(start, 0, size);
    return Adapter::Json::array_t(
        list.begin() + start,
        list.begin() + start + (count > 0 ? std::min(count, size - start) : size - start));
}

// How many UTF-16 units, in which the protocol counts columns, a text has.
int64_t units_in(std::string_view utf8) {
    int64_t units = 0;
    while (!utf8.empty()) units += take_character(utf8).text.size() == 4 ? 2 : 1;
    return units;
}

// A test names the cart's globals as game.NAME.
std::string without_game(std::string_view expression) {
    std::string text;
    std::string_view before;
    for (std::string_view rest = expression; const auto token = take_token(rest); expression = rest) {
        const bool is_game =
            token->text == "game" && before != "." && rest.starts_with('.') && !rest.starts_with("..");
        text += expression.substr(0, expression.size() - rest.size() - (is_game ? token->text.size() : 0));
        rest.remove_prefix(is_game ? 1 : 0);
        before = is_game ? "." : token->text;
    }
    return text;
}

// Lua names a function by how it was called, so it has no name after a tail call, or from a builtin.
std::string name_of(const LiveCall& call, const Heap& heap, const Place* defined) {
    if (call.frame.defined == 0) return "top-level code";
    if (!call.frame.name.empty()) return to_utf8(call.frame.name);
    for (auto global = heap.next(heap.globals(), {}); global;
         global = heap.next(heap.globals(), global->key)) {
        if (global->value == function_of(call)) return key_text(global->key);
    }
    return fmt::format("function at line {}", defined != nullptr ? defined->line : 0);
}

int64_t address_at(const Adapter::Json& arguments) {
    return address_in(arguments.at("memoryReference").get<std::string>()) +
           std::clamp<int64_t>(arguments.value("offset", int64_t{0}), INT32_MIN, INT32_MAX);
}

}  // namespace

Console& Adapter::stopped_console() {
    stop();
    if (debugger.console() == nullptr) throw std::runtime_error("the test has not started its cart yet");
    return *debugger.console();
}

std::optional<size_t> Adapter::call_in(const Json& arguments) const {
    const int64_t frame = arguments.value("frameId", int64_t{0});
    return frame >= 1 && frame <= std::ssize(debugger.calls()) ? std::optional<size_t>(frame - 1)
                                                               : std::nullopt;
}

Adapter::Json Adapter::source_of(const std::string& file) {
    Json source{{"name", without_folder(file)}};
    if (can_be_opened(file)) {
        source["path"] = file;
        return source;
    }
    if (std::ranges::count(unopened_files_, file) == 0) unopened_files_.push_back(file);
    source["sourceReference"] = std::ranges::find(unopened_files_, file) - unopened_files_.begin() + 1;
    return source;
}

Adapter::Json Adapter::stack_trace(const Json& arguments) {
    const Debugger::Stop& now = stop();
    Json frames = Json::array();
    const auto add = [&](const std::string& name, const Place* place) {
        Json frame{{"id", frames.size() + 1}, {"name", name}, {"line", 0}, {"column", 0}};
        if (place != nullptr)
            frame.update({{"source", source_of(place->file)},
                          {"line", place->line - 1 + first_line_},
                          {"column", first_column_}});
        frames.push_back(std::move(frame));
    };
    const SourceMap& map = debugger.source();
    const std::vector<LiveCall> calls = debugger.calls();
    for (size_t i = 0; i < calls.size(); ++i) {
        const StackFrame& frame = calls[i].frame;
        std::string name =
            name_of(calls[i], debugger.console()->script().heap(), map.place_of(frame.defined));
        if (i + 1 < calls.size() && calls[i + 1].thread != calls[i].thread) name += " (coroutine)";
        add(name, map.place_of(i == 0 && map.place_of(now.line) != nullptr ? now.line : frame.line));
    }
    if (const Failure* test = debugger.test()) {
        for (const Failure::Call& call : test->traceback) {
            const Place place{file_id(call.place.file), call.place.line};
            add(&call == &test->traceback.back() ? "the test" : call.function, &place);
        }
    }
    // An editor shows variables only for a frame. A cart that does not compile has the place of its mistake.
    const Console* console = debugger.console();
    const std::optional<Failure> failure = console != nullptr ? console->failure() : std::nullopt;
    const Place mistake = failure ? Place{file_id(failure->place.file), failure->place.line} : Place();
    if (frames.empty())
        add(failure ? "top-level code" : "between frames", mistake.line > 0 ? &mistake : nullptr);
    return {{"stackFrames", part_of(frames, arguments.value("startFrame", int64_t{0}),
                                    arguments.value("levels", int64_t{0}))},
            {"totalFrames", frames.size()}};
}

Adapter::Json Adapter::scopes(const Json& arguments) {
    stop();
    Json scopes = Json::array();
    const auto add = [&](const char* name, Root root, std::optional<size_t> call) {
        scopes.push_back(
            {{"name", name}, {"variablesReference", tree_.add_root(root, call)}, {"expensive", false}});
        if (root == Root::locals || root == Root::test_locals) scopes.back()["presentationHint"] = "locals";
    };
    const int64_t in_test =
        std::max<int64_t>(arguments.at("frameId").get<int64_t>(), 0) - 1 - std::ssize(debugger.calls());
    if (const auto call = call_in(arguments)) {
        add("Locals", Root::locals, call);
        add("Upvalues", Root::upvalues, call);
    } else if (debugger.test() != nullptr && in_test >= 0 &&
               in_test < std::ssize(debugger.test()->traceback)) {
        add("Locals", Root::test_locals, in_test);
    }
    if (debugger.console() != nullptr && !debugger.console()->state().game.next) {
        add("Globals", Root::globals, std::nullopt);
        add("Top-level locals", Root::top_level, std::nullopt);
        add("Console", Root::console, std::nullopt);
    }
    return {{"scopes", scopes}};
}

Adapter::Json Adapter::variables(const Json& arguments) {
    stop();
    Json variables = Json::array();
    for (const VariableTree::Shown& shown :
         tree_.children_of(arguments.at("variablesReference").get<int>())) {
        variables.push_back(json_of(shown, "value"));
        variables.back()["name"] = shown.name;
        if (!shown.expression.empty()) variables.back()["evaluateName"] = shown.expression;
        if (shown.expression.empty()) variables.back()["presentationHint"] = {{"attributes", {"readOnly"}}};
    }
    return {{"variables",
             part_of(variables, arguments.value("start", int64_t{0}), arguments.value("count", int64_t{0}))}};
}

void Adapter::note_change() {
    if (debugger.test() != nullptr)
        throw std::runtime_error("the game of a test cannot be changed; change the test");
    if (stopped_console().status() != Status::running) throw std::runtime_error(game_is_over);
    debugger.note_change();
    if (can_be_invalidated_)
        after_response_.emplace_back([this] { send_event("invalidated", {{"areas", {"variables"}}}); });
}

Answer Adapter::run_line(const std::string& line, std::optional<size_t> call) {
    Trial trial(stopped_console());
    Answer answer = answer_line(stopped_console(), line, debugger.scope(call), console_width);
    print(answer.output, "stdout");
    if (answer.is_error) throw std::runtime_error(answer.text);
    if (answer.has_changed_game) note_change();
    trial.keep_changes();
    for (const Event& event : answer.events) debugger.carry_out(event);
    return answer;
}

Adapter::Json Adapter::evaluate(const Json& arguments) {
    stop();
    const auto typed = arguments.at("expression").get<std::string>();
    const std::string expression = debugger.test() != nullptr ? without_game(typed) : typed;
    const auto call = call_in(arguments);
    const int64_t in_test =
        std::max<int64_t>(arguments.value("frameId", int64_t{0}), 0) - 1 - std::ssize(debugger.calls());
    // A test's own variables are known only by their text.
    if (const Failure* test = debugger.test();
        test != nullptr && in_test >= 0 && in_test < std::ssize(test->traceback)) {
        const auto& locals = test->traceback[in_test].locals;
        const auto local = std::ranges::find(locals, expression, &Failure::Local::name);
        if (local != locals.end()) return {{"result", local->text}, {"variablesReference", 0}};
    }
    if (arguments.value("context", "") == "repl") {
        const Answer answer = run_line(expression, call);
        if (answer.has_changed_game) print("The game is changed, and its history starts here.\n", "console");
        if (answer.has_changed_game || answer.text.empty())
            return {{"result", answer.text}, {"variablesReference", 0}};
    }
    return json_of(tree_.evaluate(expression, call), "result");
}

Adapter::Json Adapter::assign(const std::string& target, const std::string& value,
                              std::optional<size_t> call) {
    run_line(target + " = (" + value + "\n)", call);
    return json_of(tree_.evaluate(target, call), "value");
}

Adapter::Json Adapter::set_variable(const Json& arguments) {
    stop();
    const int reference = arguments.at("variablesReference").get<int>();
    const auto children = tree_.children_of(reference);
    const auto child =
        std::ranges::find(children, arguments.at("name").get<std::string>(), &VariableTree::Shown::name);
    if (child == children.end() || child->expression.empty()) throw std::runtime_error("this cannot be set");
    return assign(child->expression, arguments.at("value").get<std::string>(), tree_.call_of(reference));
}

Adapter::Json Adapter::set_expression(const Json& arguments) {
    stop();
    return assign(arguments.at("expression").get<std::string>(), arguments.at("value").get<std::string>(),
                  call_in(arguments));
}

Adapter::Json Adapter::completions(const Json& arguments) {
    const auto text = arguments.at("text").get<std::string>();
    const std::vector<std::string_view> lines = split_at(text, '\n');
    const std::string_view line = lines[std::clamp<int64_t>(arguments.value("line", first_line_), first_line_,
                                                            std::ssize(lines) - 1 + first_line_) -
                                        first_line_];
    std::string_view rest = line;
    for (int64_t column = first_column_; column < arguments.at("column").get<int64_t>() && !rest.empty();)
        column += units_in(take_character(rest).text);
    const std::string_view typed = line.substr(0, line.size() - rest.size());

    Console& console = stopped_console();
    const Completions found = complete(console, typed, debugger.scope(call_in(arguments)));
    Json targets = Json::array();
    for (const std::string& name : found.names)
        targets.push_back({{"label", name},
                           {"start", first_column_ + units_in(typed.substr(0, found.start))},
                           {"length", units_in(typed.substr(found.start))}});
    return {{"targets", targets}};
}

Adapter::Json Adapter::exception_info(const Json& /*arguments*/) {
    if (stop().reason != Debugger::Stop::Reason::error)
        throw std::runtime_error("the game has not stopped for an error");
    return {{"exceptionId", "error"}, {"description", stop().text}, {"breakMode", "unhandled"}};
}

Adapter::Json Adapter::source(const Json& arguments) {
    const std::string text =
        has_ended_ ? "" : debugger.source().text_of(file_of(arguments.value("source", arguments)));
    if (text.empty()) throw std::runtime_error("the running cart has no code from that file");
    return {{"content", text}, {"mimeType", "text/x-lua"}};
}

Adapter::Json Adapter::read_memory(const Json& arguments) {
    const Memory& memory = stopped_console().memory();
    const int64_t address = address_at(arguments);
    const int64_t count = std::clamp<int64_t>(arguments.at("count").get<int64_t>(), 0, INT32_MAX);
    if (address < 0) throw std::runtime_error("the console's memory starts at 0");
    const int64_t start = std::min<int64_t>(address, memory_size),
                  size = std::min(count, memory_size - start);
    return {{"address", fmt::format("{:#x}", address)},
            {"data", to_base64({reinterpret_cast<const char*>(memory.bytes.data()) + start,
                                static_cast<size_t>(size)})},
            {"unreadableBytes", count - size}};
}

Adapter::Json Adapter::write_memory(const Json& arguments) {
    Trial trial(stopped_console());
    const int64_t address = address_at(arguments);
    const auto bytes = from_base64(arguments.at("data").get<std::string>());
    if (!bytes) throw std::runtime_error("the data is not base64");
    if (address < 0 || address + std::ssize(*bytes) > memory_size)
        throw std::runtime_error("the console's memory is from 0 to 0xffff");
    std::ranges::copy(*bytes, stopped_console().memory().bytes.begin() + address);
    note_change();
    trial.keep_changes();
    return {{"bytesWritten", bytes->size()}};
}

}  // namespace mote
