#include "runtime/script/script.hpp"

#include "runtime/script/saved_heap.hpp"

#include "runtime/script/lua.hpp"

namespace mote {
namespace {

constexpr std::string_view builtin_chunk = "builtin";

// The arena is this many times the cart's memory limit. Objects are up to three times as large here as on the
// console, and the limit is tested only at each collection.
constexpr size_t arena_bytes_per_byte = 32;

std::string message_of(Value error, int status) {
    if (status == LUA_ERRMEM) return "out of memory";
    if (error.is_string()) return std::string(error.string());
    if (error.is_number()) return to_text(error.number());
    return std::string("(error object is a ").append(error.type_name()).append(" value)");
}

std::string message_of(const mote_Overflow& overflow) {
    // With four decimals, the smallest numbers would read as 0, and the largest as 32768.
    const auto operand = [](int32_t raw) {
        const std::string text = to_text(Fixed{raw});
        if (text == "32768") return std::string("32767.9999");
        const bool is_tiny = raw != 0 && (text == "0" || text == "-0");
        return is_tiny ? std::string("(").append(std::to_string(raw)).append("/65536)") : text;
    };
    std::string text = "overflow: ";
    if (overflow.sign == MOTE_NEGATION) {
        text.append("-(").append(operand(overflow.left)).append(")");
    } else {
        text.append(operand(overflow.left)).append({' ', overflow.sign, ' '}).append(operand(overflow.right));
    }
    return text.append(" is outside -32768 to 32767.9999");
}

Script::Stop stop_of(const lua_State* thread, int status) {
    using enum Script::Stop;
    if (G(thread)->shared.overflow.sign != 0) return failed;
    if (status != LUA_YIELD) return status == LUA_OK ? returned : failed;
    if (thread->suspended == MOTE_PAUSED) return paused;
    return thread->suspended == MOTE_SUSPENDED ? suspended : yielded;
}

}  // namespace

Script::Script(Host host, int byte_limit)
    : host_(host), byte_limit_(byte_limit), arena_(arena_bytes_per_byte * byte_limit) {}

void Script::begin() {
    arena_.clear();
    state_ = lua_newstate(mote_arena_resize, arena_.allocator());
    G(state_)->shared = {.cycles = INT32_MAX,
                         .byte_limit = byte_limit_,
                         .texts = &texts_,
                         .host = host_.context,
                         .peek = host_.peek,
                         .traps_overflow = traps_overflow_ ? 1 : 0};
    G(state_)->GCdebt = -byte_limit_;
}

void Script::write(const HeapContext& context, ByteWriter& out) const {
    write_heap(state_, context, out);
}

// It loads in place and not into a second arena, since earlier snapshots must stay good.
void Script::load(std::string_view bytes, const HeapContext& context, StepObserver* observer) {
    Snapshot before;
    save(before);
    try {
        begin();
        if (observer != nullptr) observe(*observer);
        ByteReader in{bytes};
        read_heap(state_, context, in);
        expect_data(in.rest.empty(), "something follows the heap");
    } catch (const std::exception&) {
        restore(before);
        throw;
    }
}

void Script::open(std::span<const Builtin* const> builtins) {
    begin();
    mote_Shared& shared = G(state_)->shared;
    lua_newthread(state_);  // The two tasks stay on the main thread's stack.
    lua_newthread(state_);
    for (const Builtin* builtin : builtins) declare(*builtin);
    // Private builtins were globals only so that others, written in Lua, could capture them.
    for (const Builtin* builtin : builtins) {
        if (builtin->doc.empty()) heap().set_field(heap().globals(), builtin->name, {});
    }

    // With a string library, strings have methods.
    if (const Value library = heap().field(heap().globals(), "string"); library.is_table()) {
        const Value metatable = heap().table();
        heap().set_field(Table(metatable), "__index", library);
        G(state_)->mt[LUA_TSTRING] = hvalue(to_lua(&metatable));
    }

    mote_collect(state_);
    shared.builtin_bytes = shared.live_bytes;
    shared.byte_limit += shared.builtin_bytes;
    // Serial numbers decide the order of pairs, which must not change when a release adds a builtin.
    G(state_)->lastserial = last_builtin_serial;
}

// Pushes the builtin's value. One with both `call` and `lua` keeps its Lua form as its upvalue.
void Script::push(const Builtin& builtin) {
    if (builtin.number) return lua_pushnumber(state_, builtin.number->raw);
    if (builtin.framed != nullptr) {
        lua_pushcclosure(state_, builtin.framed, 0);
        clCvalue(state_->top - 1)->builtin = &builtin;
        return;
    }

    lua_pushnil(state_);
    if (builtin.call != nullptr) {
        lua_pushcclosure(state_, mote_call_quick, 1);
        clCvalue(state_->top - 1)->quick = builtin.call;
        clCvalue(state_->top - 1)->builtin = &builtin;
    }
    if (builtin.lua.empty()) return;

    const auto compiled = compile({.code = builtin.lua, .name = builtin_chunk});
    if (const auto* fault = std::get_if<Fault>(&compiled)) throw std::logic_error(fault->message);
    *from_lua_slot(state_->top++) = std::get<Value>(compiled);
    lua_pushvalue(state_, -2);
    if (lua_pcall(state_, 1, 1, 0) != LUA_OK) throw std::logic_error(lua_tostring(state_, -1));
    if (builtin.call != nullptr) {
        lua_setupvalue(state_, -2, 1);
    } else {
        lua_remove(state_, -2);
    }
}

void Script::declare(const Builtin& builtin) {
    push(builtin);
    const Heap objects = heap();
    Table owner = objects.globals();
    std::string_view name = builtin.name;
    if (const size_t dot = name.find('.'); dot != std::string_view::npos) {
        const Value library = objects.string(name.substr(0, dot));
        if (owner.get(library).is_nil()) objects.set(owner, library, objects.table());
        owner = Table(owner.get(library));
        name.remove_prefix(dot + 1);
    }
    objects.set_field(owner, name, value_of(--state_->top));
}

void Script::observe(StepObserver& observer) {
    G(state_)->shared.observer = &observer;
    G(state_)->shared.before_step = [](void* object, lua_State* thread) {
        static_cast<StepObserver*>(object)->before_step(thread);
    };
}

void Script::hold(std::span<const Value> values) {
    G(state_)->shared.held = to_lua(values.data());
    G(state_)->shared.held_count = static_cast<int32_t>(values.size());
}

lua_State* Script::thread(Task task) const {
    return lua_tothread(state_, static_cast<int>(task) + 1);
}

void Script::end_debugger_task() {
    lua_State* runner = thread(Task::debugger);
    luaF_close(runner, runner->stack);
    lua_settop(state_, static_cast<int>(Task::debugger));
}

void Script::start(Task task, Value function, std::span<const Value> arguments) {
    if (task == Task::debugger) *from_lua_slot(state_->top++) = heap().coroutine({});
    lua_State* runner = thread(task);
    luaF_close(runner, runner->stack);
    runner->ci = &runner->base_ci;
    runner->status = LUA_OK;
    runner->suspended = 0;
    runner->errfunc = 0;
    runner->top = runner->base_ci.func + 1;
    lua_checkstack(runner, static_cast<int>(arguments.size()) + 1);
    *from_lua_slot(runner->top++) = function;
    for (const Value argument : arguments) *from_lua_slot(runner->top++) = argument;
}

Script::Run Script::resume(Task task, int budget, std::optional<int64_t> most_instructions,
                           StepProbe* probe) {
    if (probe != nullptr && !most_instructions) most_instructions = INT64_MAX;
    lua_State* runner = thread(task);
    // Only a forged state has a task with nothing to run. It fails as a call of nil.
    if (runner->status != LUA_YIELD && (runner->status != LUA_OK || lua_gettop(runner) == 0)) start(task, {});
    mote_Shared& shared = G(state_)->shared;
    shared.cycles = budget;
    shared.overflow = {};
    shared.system_cycles = shared.banked_cycles = 0;
    shared.stepping = most_instructions ? MOTE_COUNTING : 0;
    shared.steps_left = most_instructions.value_or(0);
    const auto ask_probe = [](void* object, lua_State* asking, int can_pause) -> int {
        return static_cast<StepProbe*>(object)->should_pause(asking, can_pause != 0) ? 1 : 0;
    };
    shared.prober = probe;
    shared.probe = probe != nullptr ? +ask_probe : nullptr;

    auto* observer = static_cast<StepObserver*>(shared.observer);
    if (observer != nullptr) observer->begin_run(runner);
    const int status = lua_resume(runner, nullptr, runner->status == LUA_OK ? lua_gettop(runner) - 1 : 0);
    if (observer != nullptr) observer->end_run(runner);
    shared.stepping = 0;
    return {stop_of(runner, status), budget - shared.cycles - shared.banked_cycles, shared.system_cycles,
            probe != nullptr ? 0 : most_instructions.value_or(0) - shared.steps_left};
}

std::span<const Value> Script::results(Task task) const {
    lua_State* runner = thread(task);
    return {from_lua_slot(runner->base_ci.func + 1), from_lua_slot(runner->top)};
}

Fault Script::fault(Task task) const {
    lua_State* runner = thread(task);
    if (const mote_Overflow& overflow = G(runner)->shared.overflow; overflow.sign != 0)
        return {.message = message_of(overflow), .line = overflow.line, .stack = stack_of(runner)};
    Fault fault{.message = message_of(value_of(runner->top - 1), runner->status), .stack = stack_of(runner)};
    take_line(fault.message, builtin_chunk);
    const int innermost = fault.stack.empty() ? 0 : fault.stack.front().line;
    fault.line = take_line(fault.message, cart_chunk).value_or(innermost);
    return fault;
}

}  // namespace mote
