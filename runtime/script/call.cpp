#include "runtime/script/call.hpp"

#include "runtime/script/builtin.hpp"

#include "runtime/script/lua.hpp"

namespace mote {

void Call::refuse(int index, std::string_view why) const {
    std::string message = "bad argument #" + std::to_string(index + 1);
    if (const char* name = mote_called_name(thread_)) message.append(" to '").append(name).append("'");
    throw ScriptError(message.append(" (").append(why).append(")"));
}

void Call::refuse_type(int index, Type expected) const {
    std::string why = ttypename(static_cast<int>(expected));
    refuse(index,
           why.append(" expected, got ").append(index < count_ ? (*this)[index].type_name() : "no value"));
}

// A quick builtin runs without the top of Lua's stack being set. This sets it for work that needs it, and
// finds the arguments again afterwards, since that work may move the stack.
template <class Work>
void Call::with_stack_in_order(Work work) {
    const ptrdiff_t place = savestack(thread_, to_lua(arguments_));
    thread_->top = to_lua(arguments_ + count_);
    work();
    arguments_ = from_lua_slot(restorestack(thread_, place));
}

void Call::collect() {
    with_stack_in_order([&] { mote_collect(thread_); });
}

std::variant<Value, Fault> Call::compile(const Chunk& chunk) {
    make_room(LUA_MINSTACK);
    std::variant<Value, Fault> compiled;
    with_stack_in_order([&] { compiled = compile_on(thread_, chunk); });
    return compiled;
}

void Call::make_room(int count) {
    if (to_lua(arguments_) - thread_->stack + count > LUAI_MAXSTACK / 2) throw OutOfMemory();
    with_stack_in_order([&] { luaD_checkstack(thread_, count); });
}

void Call::charge_for_comparing(Value value) const {
    constexpr size_t characters_per_cycle = 64;
    if (value.is_string()) charge_as_lua(static_cast<int>(value.string().size() / characters_per_cycle));
}

Results Call::raise_current_exception() const {
    constexpr int cycles_per_error = 1024;  // An exception is slow, and a cart can catch one after another.
    charge(cycles_per_error);
    try {
        throw;
    } catch (const std::runtime_error& error) {
        setsvalue2s(thread_, to_lua(arguments_ - 1), luaS_new(thread_, error.what()));
        return {MOTE_RAISE_HERE};
    } catch (const std::exception&) {  // OutOfMemory, or the host's own.
        return {MOTE_OUT_OF_MEMORY};
    }
}

Value Call::closure(const Builtin& declared, std::initializer_list<Value> state) const {
    const Value made = closure(declared.call, state);
    clCvalue(to_lua(&made))->builtin = &declared;
    clCvalue(to_lua(&made))->shortcut = declared.shortcut;
    return made;
}

Value Call::closure(mote_Quick function, std::initializer_list<Value> state) const {
    Closure* closure = luaF_newCclosure(thread_, static_cast<int>(state.size()));
    closure->c.f = mote_call_quick;
    closure->c.quick = function;
    std::ranges::copy(state, from_lua_slot(closure->c.upvalue));
    Value value;
    setclCvalue(thread_, to_lua(&value), closure);
    return value;
}

std::span<Value> Call::upvalues() const {
    CClosure* closure = clCvalue(to_lua(arguments_ - 1));
    return {from_lua_slot(closure->upvalue), closure->nupvalues};
}

}  // namespace mote
