#include "tools/debugger/variable_tree.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "api/api.hpp"
#include "runtime/base/file_names.hpp"
#include "runtime/base/text.hpp"
#include "runtime/inspect/value_text.hpp"
#include "runtime/replay/input_log.hpp"

namespace mote {
namespace {

constexpr size_t room_for_value = 120;

bool is_builtin_name(std::string_view name, Dialect dialect) {
    const auto& all = dialect == Dialect::mote ? builtins().mote : builtins().pico8;
    return std::ranges::any_of(all, [&](const Builtin* builtin) {
        return builtin->name.substr(0, builtin->name.find('.')) == name;
    });
}

// Where the last step of an expression such as a.b[1] starts, or npos if it is only a name.
size_t start_of_last_step(std::string_view expression) {
    if (!expression.ends_with(']')) return expression.rfind('.');
    int depth = 0;
    for (size_t place = expression.size(); place-- > 0;) {
        depth += (expression[place] == ']') - (expression[place] == '[');
        if (depth == 0) return place;
    }
    return std::string_view::npos;
}

}  // namespace

int VariableTree::add_root(Root root, std::optional<size_t> call) {
    nodes_.push_back({root, call});
    return static_cast<int>(nodes_.size());
}

const VariableTree::Node& VariableTree::node_at(int reference) const {
    if (reference < 1 || reference > std::ssize(nodes_))
        throw std::runtime_error("there is no such variable now");
    return nodes_[reference - 1];
}

Console& VariableTree::console() const {
    Console* console = debugger_.console();
    if (console == nullptr || console->state().game.next)
        throw std::runtime_error("the cart has not started yet");
    return *console;
}

VariableTree::Child VariableTree::field_of(const Child& parent, Value key) {
    const Table table(parent.value);
    Child child{key_text(key), table.get(key), "", DataWatch::of_field(table, key)};
    child.is_named = child.watch && !child.name.starts_with('[');
    if (child.is_named && parent.is_named && parent.watch) child.watch = parent.watch->then_field(key);
    if (!child.watch || parent.expression.empty()) return child;
    const bool is_plain = parent.expression.find_first_of(" +-*/{") == std::string::npos;
    child.expression = (is_plain ? parent.expression : "(" + parent.expression + ")") +
                       (child.is_named ? "." : "") + child.name;
    return child;
}

std::vector<VariableTree::Child> VariableTree::children_of_root(const Node& node) {
    const Heap heap = console().script().heap();
    const std::vector<LiveCall> calls = debugger_.calls();
    const LiveCall* call = node.call && *node.call < calls.size() ? &calls[*node.call] : nullptr;
    std::vector<Child> children;
    const auto add = [&](const Variable& variable, const DataWatch& watch) {
        const bool is_plain_environment = variable.name == "_ENV" && *variable.slot == Value(heap.globals());
        if (!is_plain_environment)
            children.push_back({to_utf8(variable.name), *variable.slot, to_utf8(variable.name), watch,
                                node.root != Root::locals});
    };
    if (node.root == Root::locals && call != nullptr) {
        for (const Variable& local : locals_of(*call)) add(local, DataWatch::of_local(*call, local));
    } else if (node.root == Root::upvalues && call != nullptr) {
        for (const Variable& upvalue : upvalues_of(function_of(*call)))
            add(upvalue, DataWatch::of_upvalue(function_of(*call), upvalue.index));
    } else if (node.root == Root::top_level) {
        for (const auto& [variable, holder, first_line] : top_level_locals(heap))
            add(variable, DataWatch::of_upvalue(holder, variable.index));
    } else if (node.root == Root::globals) {
        const Dialect dialect = console().state().running.cart->dialect;
        for (const Heap::Entry& global :
             cart_globals(heap, [&](std::string_view name) { return is_builtin_name(name, dialect); })) {
            const Value key = global.key;
            children.push_back(field_of({"", heap.globals(), "_ENV"}, key));
            const auto is_hidden_by = [&](const std::vector<Variable>& variables) {
                return key.is_string() && std::ranges::count(variables, key.string(), &Variable::name) > 0;
            };
            const bool is_hidden = !calls.empty() && (is_hidden_by(locals_of(calls.front())) ||
                                                      is_hidden_by(upvalues_of(function_of(calls.front()))));
            if (children.back().is_named && !is_hidden) children.back().expression = children.back().name;
        }
        std::ranges::stable_partition(children,
                                      [](const Child& child) { return !child.value.is_function(); });
    } else if (node.root == Root::expression) {
        const Evaluation result = mote::evaluate(console(), node.expression, debugger_.scope(node.call));
        if (result.error) throw std::runtime_error(*result.error);
        for (const Value value : result.values) children.push_back({node.expression, value, node.expression});
        if (children.empty()) children.push_back({node.expression, {}, node.expression});
    }
    return children;
}

// Call it within a Trial.
std::vector<VariableTree::Child> VariableTree::children_at(const Node& node) {
    std::vector<Child> children = children_of_root(node);
    for (const size_t index : node.path) {
        if (index >= children.size()) throw std::runtime_error("there is no such variable now");
        const Child parent = children[index];
        children.clear();
        if (parent.value.is_table()) {
            const Table table(parent.value);
            for (const Heap::Entry& entry : entries_of(table))
                children.push_back(field_of(parent, entry.key));
            if (const auto metatable = table.metatable())
                children.push_back(
                    {"(metatable)", *metatable,
                     parent.expression.empty() ? "" : "getmetatable(" + parent.expression + ")"});
        } else if (parent.value.is_function()) {
            for (const Variable& upvalue : upvalues_of(parent.value)) {
                if (upvalue.name != "_ENV")
                    children.push_back({to_utf8(upvalue.name), *upvalue.slot, "",
                                        DataWatch::of_upvalue(parent.value, upvalue.index)});
            }
        } else if (const auto calls =
                       parent.value.type() == Type::thread ? calls_of(parent.value) : std::vector<LiveCall>();
                   !calls.empty()) {
            for (const Variable& local : locals_of(calls.front()))
                children.push_back(
                    {to_utf8(local.name), *local.slot, "", DataWatch::of_local(calls.front(), local)});
        }
    }
    return children;
}

VariableTree::Shown VariableTree::show(const Child& child, Node node) {
    const Value value = child.value;
    Shown shown{child.name, brief_text(value, value.is_string() ? 10'000 : room_for_value),
                std::string(value.type_name()), child.expression};
    const auto calls = value.type() == Type::thread ? calls_of(value) : std::vector<LiveCall>();
    const int line = !calls.empty() ? calls.front().frame.line : line_defined(value);
    if (const Place* place = debugger_.source().place_of(line))
        shown.value = fmt::format("{} at {}:{}", calls.empty() ? "function" : "coroutine",
                                  without_folder(place->file), place->line);
    const auto is_own = [](const Variable& upvalue) { return upvalue.name != "_ENV"; };
    if ((value.is_table() && (shown.value != "{}" || Table(value).metatable())) || !calls.empty() ||
        std::ranges::any_of(upvalues_of(value), is_own)) {
        nodes_.push_back(std::move(node));
        shown.reference = static_cast<int>(nodes_.size());
    }
    return shown;
}

std::vector<VariableTree::Shown> VariableTree::console_values() const {
    constexpr std::pair<const char*, int> regions[] = {
        {"sprites", at::sheet},      {"map", at::map},
        {"sprite flags", at::flags}, {"music", at::music},
        {"sounds", at::sfx},         {"free memory", at::user},
        {"cartdata", at::cartdata},  {"draw state", at::draw_palette},
        {"screen", at::screen},      {"upper memory", at::upper}};
    const ConsoleState& state = console().state();
    std::vector<Shown> values{
        {"frame", std::to_string(state.frame)},
        {"buttons", to_words({.held = {.pads = {state.machine.memory[at::buttons],
                                                state.machine.memory[at::buttons + 1]}}})}};
    for (const auto& [name, address] : regions)
        values.push_back({.name = name, .value = fmt::format("{:#06x}", address), .address = address});
    return values;
}

std::vector<VariableTree::Shown> VariableTree::children_of(int reference) {
    const Node node = node_at(reference);
    if (node.root == Root::console) return console_values();
    std::vector<Shown> shown;
    if (const Failure* test = debugger_.test(); node.root == Root::test_locals && test != nullptr) {
        for (const auto& [name, text] : test->traceback.at(node.call.value_or(0)).locals)
            shown.push_back({name, text});
        return shown;
    }
    const Trial trial(console());
    for (const Child& child : children_at(node)) {
        Node inner = node;
        inner.path.push_back(shown.size());
        shown.push_back(show(child, std::move(inner)));
    }
    return shown;
}

VariableTree::Shown VariableTree::evaluate(const std::string& expression, std::optional<size_t> call) {
    const Trial trial(console());
    const std::vector<Child> values = children_of_root({Root::expression, call, expression});
    Shown shown = show(values.front(), {Root::expression, call, expression, {0}});
    for (const Child& more : std::span(values).subspan(1))
        shown.value += ", " + brief_text(more.value, room_for_value);
    return shown;
}

std::optional<DataBreakpoint> VariableTree::watch_among(const std::vector<Child>& children,
                                                        const std::string& name) const {
    const auto child = std::ranges::find(children, name, &Child::name);
    if (child == children.end() || !child->watch) return std::nullopt;
    return DataBreakpoint{{},
                          child->expression.empty() ? name : child->expression,
                          *child->watch,
                          console().state().game.launches};
}

std::optional<DataBreakpoint> VariableTree::watch_child(int reference, const std::string& name) {
    const Node node = node_at(reference);
    if (node.root == Root::console || node.root == Root::test_locals) return std::nullopt;
    const Trial trial(console());
    return watch_among(children_at(node), name);
}

// A field need not exist yet.
std::optional<VariableTree::Child> VariableTree::child_named(const std::string& expression,
                                                             std::optional<size_t> call) {
    const size_t step = start_of_last_step(expression);
    const bool is_only_name = step == std::string::npos;
    const std::string rest = expression.substr(step + 1);
    if (!expression.ends_with(']') && !is_name(to_p8scii(rest))) return std::nullopt;
    for (const Root root : {Root::locals, Root::upvalues, Root::top_level}) {
        for (const Child& child : is_only_name ? children_of_root({root, call}) : std::vector<Child>())
            if (child.name == expression) return child;
    }
    const std::string table = is_only_name ? "_ENV" : expression.substr(0, step);
    Child parent = (is_only_name ? std::nullopt : child_named(table, call)).value_or(Child());
    const std::string key = expression.ends_with(']') ? rest.substr(0, rest.size() - 1) : "\"" + rest + "\"";
    const std::vector<Child> both =
        children_of_root({Root::expression, call, "(" + table + "), (" + key + ")"});
    if (both.size() != 2 || !both[0].value.is_table() || both[1].value.is_nil()) return std::nullopt;
    parent.value = both[0].value;
    return field_of(parent, both[1].value);
}

std::optional<DataBreakpoint> VariableTree::watch_expression(const std::string& expression,
                                                             std::optional<size_t> call) {
    constexpr size_t longest = 200;
    const Trial trial(console());
    const auto child = expression.size() <= longest ? child_named(expression, call) : std::nullopt;
    if (!child || !child->watch) return std::nullopt;
    return DataBreakpoint{{}, expression, *child->watch, console().state().game.launches};
}

}  // namespace mote
