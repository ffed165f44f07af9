#include "runtime/session/evaluate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "runtime/base/hash.hpp"
#include "runtime/base/limits.hpp"
#include "runtime/base/text.hpp"
#include "runtime/cart/tokens.hpp"
#include "runtime/inspect/value_text.hpp"
#include "runtime/inspect/variables.hpp"
#include "runtime/replay/state_bytes.hpp"
#include "runtime/script/closure.hpp"

namespace mote {
namespace {

constexpr std::string_view prompt_chunk = "prompt";
constexpr const char* not_started = "the cart has not started yet";
constexpr Limit prompt_size{64 << 10, "bytes of code"};

std::optional<LiveCall> call_in(Console& console, const Scope& scope) {
    const auto calls = scope.call ? console.script().calls(scope.task) : std::vector<LiveCall>();
    return scope.call && *scope.call < calls.size() ? std::optional(calls[*scope.call]) : std::nullopt;
}

Value field_of(const Heap& heap, Value table, const std::string& name) {
    const auto key = table.is_table() ? heap.find_string(name) : std::nullopt;
    return key ? Table(table).get(*key) : Value();
}

// The variables that the names mean there, but for globals. A local of the call is copied, and the rest are
// shared.
std::vector<Capture> captures_for(Console& console, const std::set<std::string>& names, const Scope& scope) {
    const Heap heap = console.script().heap();
    std::vector<Capture> captures;
    const auto is_wanted = [&](const std::string& name) {
        return names.contains(name) && std::ranges::count(captures, name, &Capture::name) == 0;
    };
    const auto call = call_in(console, scope);
    const auto offer = [&](const Variable& variable, Value holder) {
        lua_State* thread = holder.is_nil() && call ? call->thread : nullptr;
        if (is_wanted(variable.name))
            captures.push_back(
                {variable.name, holder, variable.index, *variable.slot, thread, variable.slot});
    };
    if (call) {
        for (const Variable& local : locals_of(*call)) offer(local, {});
        for (const Variable& upvalue : upvalues_of(function_of(*call))) offer(upvalue, function_of(*call));
    }
    std::erase_if(captures, [&](const Capture& each) {
        return each.name == "_ENV" && each.value == Value(heap.globals());
    });
    const auto own_environment = std::ranges::find(captures, "_ENV", &Capture::name);
    const Value environment = own_environment != captures.end() ? own_environment->value : heap.globals();

    // Looking for top-level locals takes a walk of the heap, which a breakpoint's condition should be spared.
    const auto is_unknown = [&](const std::string& name) {
        return name != "_ENV" && is_wanted(name) && field_of(heap, environment, name).is_nil();
    };
    if (call && std::ranges::none_of(names, is_unknown)) return captures;
    const std::vector<TopLevelLocal> top_level = top_level_locals(heap);
    for (const TopLevelLocal& local : top_level) {
        const bool is_of_this_file = local.first_line == (call ? first_line_of(*call) : 0);
        if (is_of_this_file && (!call || is_unknown(local.variable.name)))
            offer(local.variable, local.holder);
    }
    for (const TopLevelLocal& local : top_level) {
        if (is_unknown(local.variable.name)) offer(local.variable, local.holder);
    }
    // Under an _ENV of the cart's own, the builtins would be out of reach.
    for (const std::string& name : names) {
        const Value global = field_of(heap, heap.globals(), name);
        if (is_unknown(name) && global.is_function()) captures.push_back({.name = name, .value = global});
    }
    return captures;
}

// The names of fields are left out, and _ENV is always there.
std::set<std::string> names_in(std::string_view code) {
    std::set<std::string> names{"_ENV"};
    std::string_view before;
    while (const auto token = take_token(code)) {
        if (token->kind == Token::Kind::word && is_name(token->text) && before != "." && before != ":")
            names.emplace(token->text);
        before = token->text;
    }
    return names;
}

std::optional<std::string> syntax_error_in(std::string_view p8scii) {
    Script scratch({}, 1 << 20);
    scratch.open({});
    const auto compiled = scratch.compile({.code = p8scii, .name = prompt_chunk});
    const auto* fault = std::get_if<Fault>(&compiled);
    return fault != nullptr ? std::optional(readable(fault->message)) : std::nullopt;
}

std::string message_in(const Failure& failure) {
    std::string message = failure.message;
    if (take_line(message, prompt_chunk) || failure.place.line == 0) return message;
    return fmt::format("{}:{}: {}", failure.place.file, failure.place.line, message);
}

// `body` is P8SCII, and must compile.
Evaluation run_body(Console& console, const std::string& body, const Scope& scope) {
    Script& script = console.script();
    if (console.state().game.next) return {.error = not_started};
    // A cart that has nearly run out of memory can be looked at too.
    constexpr int spare_bytes = 1 << 20;
    lua_State* thread = main_thread_of(script.heap());
    add_to_memory_limit(thread, spare_bytes);
    const std::set<std::string> names = names_in(body);
    std::string declarations;
    for (const Capture& capture : captures_for(console, names, scope))
        declarations += "local " + capture.name + " ";
    const auto compiled =
        script.compile({.code = declarations + "return function() " + body + "\nend", .name = prompt_chunk});
    if (const auto* fault = std::get_if<Fault>(&compiled)) return {.error = readable(fault->message)};

    // Compiling may have collected garbage, so the variables are looked for again.
    const std::vector<Capture> captures = captures_for(console, names, scope);
    const Value function = inner_function(thread, std::get<Value>(compiled), captures);
    const std::span<const Value> held_before = held_values(script.heap());
    std::vector<Value> held(held_before.begin(), held_before.end());
    held.push_back(function);
    for (const Capture& capture : captures) held.push_back(capture.value);
    script.hold(held);
    Console::CallProgress progress = console.begin_call(function, {}, Script::Task::debugger);
    std::optional<Console::CallOutcome> outcome;
    while (!outcome) outcome = console.continue_call(progress);
    script.end_debugger_task();
    script.hold(held_before);
    add_to_memory_limit(thread, -spare_bytes);

    Evaluation evaluation{.events = console.events()};
    if (const auto* failure = std::get_if<Failure>(&*outcome))
        return {.events = evaluation.events, .error = message_in(*failure)};
    evaluation.values = std::get<std::vector<Value>>(*outcome);
    const auto call = call_in(console, scope);
    for (const Variable& local : call ? locals_of(*call) : std::vector<Variable>()) {
        const auto capture = std::ranges::find(captures, local.name, &Capture::name);
        const auto value = upvalue_named(function, local.name);
        if (capture != captures.end() && value && !(*value == capture->value)) *local.slot = *value;
    }
    return evaluation;
}

Answer answer_for(const Evaluation& evaluation, size_t width) {
    Answer answer{.text = evaluation.error.value_or(""), .is_error = evaluation.error.has_value()};
    for (const Event& event : evaluation.events)
        event.kind == Event::Kind::output ? void(answer.output += event.data)
                                          : answer.events.push_back(event);
    for (const Value value : evaluation.values)
        answer.text += (answer.text.empty() ? "" : ", ") + laid_out_text(value, width);
    return answer;
}

// What a cart has printed is left out.
uint64_t digest_of(Console& console, bool counts_seed) {
    constexpr int seed_size = 8;
    const auto state = std::make_unique<ConsoleState>(console.state());
    if (!counts_seed) std::fill_n(&state->machine.memory[at::random], seed_size, 0);
    state->output = {};
    KnownCarts carts;
    add_carts_of(*state, carts);
    return hash_of(to_bytes(*state, carts), heap_digest(console.script().heap()));
}

}  // namespace

Trial::Trial(Console& console) : console_(console) {
    console.save(*before_);
}

Trial::~Trial() {
    if (before_) console_.restore(*before_);
}

Evaluation evaluate(Console& console, std::string_view expression, const Scope& scope) {
    if (!prompt_size.allows(expression.size())) return {.error = prompt_size.excess(expression.size())};
    const std::string body = "return " + to_p8scii(expression);
    if (auto error = syntax_error_in(body)) return {.error = std::move(error)};
    return run_body(console, body, scope);
}

Answer answer_expression(Console& console, std::string_view expression, const Scope& scope, size_t width) {
    const Trial trial(console);
    Answer answer = answer_for(evaluate(console, expression, scope), width);
    if (answer.text.empty()) answer.text = "nil";
    answer.events.clear();
    return answer;
}

Answer answer_line(Console& console, std::string_view line, const Scope& scope, size_t width) {
    if (console.state().game.next) return {.text = not_started, .is_error = true};
    if (!prompt_size.allows(line.size())) return answer_expression(console, line, scope, width);
    const std::string code = to_p8scii(line);
    const auto as_statement = syntax_error_in(code);
    const auto as_expression = syntax_error_in("return " + code);
    if (as_statement && (!as_expression || code.find('=') == std::string::npos))
        return answer_expression(console, line, scope, width);
    if (as_statement) return {.text = *as_statement, .is_error = true};

    Trial trial(console);
    const bool counts_seed = names_in(code).contains("srand");
    const uint64_t before = digest_of(console, counts_seed);
    const Status status = console.status();
    Answer answer = answer_for(run_body(console, as_expression ? code : "return " + code, scope), width);
    if (answer.is_error) return {answer.text, answer.output, {}, true};
    if (console.status() != status || console.state().game.next)
        return {.text = "a cart cannot be stopped or started from here", .is_error = true};
    answer.has_changed_game = digest_of(console, counts_seed) != before;
    // The change could have no effect, and would cost the history that leads to the error.
    if (answer.has_changed_game && status != Status::running) return {.text = game_is_over, .is_error = true};
    if (answer.has_changed_game) trial.keep_changes();
    return answer;
}

Completions complete(Console& console, std::string_view text, const Scope& scope) {
    const auto is_of_name = [](char code) {
        return code == '_' || digit_value(code, 36) || static_cast<uint8_t>(code) >= 0x80;
    };
    Completions found{text.size(), {}};
    while (found.start > 0 && is_of_name(text[found.start - 1])) --found.start;
    if (console.state().game.next) return found;
    // The table is what comes before the dot, as far back as it is only names, dots and indexes.
    const std::string_view before = text.substr(0, found.start);
    const bool is_field = before.ends_with(':') || (before.ends_with('.') && !before.ends_with(".."));
    size_t table_start = is_field ? before.size() - 1 : 0;
    for (int depth = 0; table_start > 0; --table_start) {
        const char code = before[table_start - 1];
        depth += (code == ']') - (code == '[');
        if (depth < 0 || (depth == 0 && !is_of_name(code) && code != '.' && code != '[') ||
            before.substr(0, table_start).ends_with(".."))
            break;
    }

    const Trial trial(console);
    const Heap heap = console.script().heap();
    std::set<std::string> names;
    const auto add = [&](std::string_view name) {
        if (is_name(name) && to_utf8(name).starts_with(text.substr(found.start))) names.insert(to_utf8(name));
    };
    const auto values =
        evaluate(console, is_field ? before.substr(table_start, before.size() - 1 - table_start) : "_ENV",
                 scope)
            .values;
    constexpr int most_ancestors = 8;
    Value table = values.empty() ? Value() : values.front();
    for (int ancestor = 0; ancestor < most_ancestors && !table.is_nil(); ++ancestor) {
        for (const auto& [key, value] :
             table.is_table() ? entries_of(Table(table)) : std::vector<Heap::Entry>())
            if (key.is_string()) add(key.string());
        table = heap.metamethod(table, "__index");
    }
    if (!is_field) {
        for (const TopLevelLocal& local : top_level_locals(heap)) add(local.variable.name);
        const auto call = call_in(console, scope);
        for (const auto& variables : call ? std::vector{locals_of(*call), upvalues_of(function_of(*call))}
                                          : std::vector<std::vector<Variable>>())
            for (const Variable& variable : variables) add(variable.name);
    }
    found.names = {names.begin(), names.end()};
    return found;
}

}  // namespace mote
