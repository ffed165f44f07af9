#include "runtime/script/saved_thread.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "runtime/script/framed.hpp"

#include "runtime/script/lua.hpp"

namespace mote {
namespace {

// A thread that is `idle` has not started, or has returned.
enum class ThreadState { idle, stopped, dead, count };

// What a native function is waiting for, and so how it goes on.
enum class Wait {
    nothing,         // It has raised an error, and never goes on.
    to_be_resumed,   // yield.
    coroutine,       // coresume, whose coroutine is suspended.
    protected_call,  // pcall or xpcall.
    error_handler,   // xpcall's own handler, which has called the cart's.
    to_call_again,   // A builtin such as print, which is to be called again.
    results,         // A builtin whose results are ready, or are to come from a function that it has called.
    count
};

lua_CFunction continuation_of(Wait wait) {
    switch (wait) {
        case Wait::coroutine: return framed::resume_after_suspension;
        case Wait::protected_call: return framed::finish_pcall_later;
        case Wait::error_handler: return framed::raise_handled_error;
        case Wait::to_call_again: return mote_call_quick;
        case Wait::results: return mote_results_above_arguments;
        default: return nullptr;
    }
}

// The marks of a Lua frame that its code does not imply.
constexpr std::array<int, 3> stored_marks = {CIST_TAIL, CIST_LEQ, CIST_YIELDED};

// While a thread is stopped, Lua keeps the innermost frame's function elsewhere.
StkId function_of(const lua_State& thread, const CallInfo* ci) {
    return thread.status == LUA_YIELD && ci == thread.ci ? restorestack((&thread), ci->extra) : ci->func;
}

bool is_native(const TValue* value, lua_CFunction function) {
    return ttisCclosure(value) && clCvalue(value)->f == function;
}

// The handler is called from wherever an error happens. The frame that it is called from never goes on.
bool is_error_handler(const TValue* function) {
    return is_native(function, framed::call_error_handler);
}

Wait wait_of(const lua_State& thread, const CallInfo* ci) {
    if (thread.status != LUA_YIELD) return Wait::nothing;
    if ((ci->callstatus & CIST_YPCALL) != 0) return Wait::protected_call;
    if (ci != thread.ci && is_error_handler(function_of(thread, ci->next))) return Wait::nothing;
    for (const Wait wait : {Wait::coroutine, Wait::error_handler, Wait::to_call_again, Wait::results}) {
        if (ci->u.c.k == continuation_of(wait)) return wait;
    }
    return Wait::to_be_resumed;
}

int pc_of(const CallInfo* ci) {
    return static_cast<int>(ci->u.l.savedpc - ci_func(ci)->p->steps);
}

void require(bool is_right) {
    expect_data(is_right, "a call cannot be where it is");
}

// Checks that a Lua frame's last instruction makes this call, and gives the call what that implies.
void link_to_lua_caller(const CallInfo* caller, CallInfo* call) {
    const Instruction i = mote_last_instruction(caller);
    const OpCode op = GET_OPCODE(i);
    const TValue* base = caller->u.l.base;
    call->nresults = 1;
    if (op == OP_CALL || op == OP_TAILCALL) {
        require(call->func == base + GETARG_A(i) && (op == OP_CALL || !isLua(call)));
        call->nresults = static_cast<short>(GETARG_C(i) - 1);
        if (isLua(call)) call->callstatus |= CIST_REENTRY;
    } else if (op == OP_TFORCALL) {
        require(call->func == base + GETARG_A(i) + 3);
        call->nresults = GETARG_C(i);
    } else if (op == OP_CONCAT) {
        require(call->func >= base + GETARG_B(i) + 2 && call->func <= base + GETARG_C(i) + 1);
    } else {
        const bool sets = op == OP_SETTABUP || op == OP_SETTABLE;
        const bool gets = op == OP_GETTABUP || op == OP_GETTABLE || op == OP_SELF || op == OP_LEN;
        const bool computes = (op >= OP_ADD && op <= OP_PEEK4) || op == OP_EQ || op == OP_LT || op == OP_LE;
        require((sets || gets || computes) && call->func == caller->top);
        if (sets) call->nresults = 0;
    }
}

void link_to_native_caller(const CallInfo* caller, Wait wait, CallInfo* call) {
    call->nresults = wait == Wait::error_handler ? 1 : LUA_MULTRET;
    const ptrdiff_t distance = call->func - caller->func;
    require((wait == Wait::protected_call && distance == 2) ||
            (wait == Wait::error_handler && distance == 1) ||
            (wait == Wait::results && distance == 1 + caller->u.c.ctx));
}

// Makes a native frame ready to go on, and keeps track of the thread's error handler as running it did.
void prepare_native_call(lua_State& thread, CallInfo* ci, Wait wait) {
    const TValue* function = ci->func;
    ci->u.c.k = continuation_of(wait);
    switch (wait) {
        case Wait::to_be_resumed: require(is_native(function, framed::yield)); break;
        case Wait::coroutine: require(is_native(function, framed::resume)); break;
        case Wait::to_call_again:
        case Wait::results: require(is_native(function, mote_call_quick)); break;
        case Wait::error_handler:
            require(is_error_handler(function));
            thread.errfunc = 0;
            break;
        case Wait::protected_call: {
            const bool has_handler = is_native(function, framed::xpcall);
            require(has_handler ? is_error_handler(function + 1) : is_native(function, framed::pcall));
            ci->callstatus |= CIST_YPCALL;
            ci->extra = savestack((&thread), function + 2);
            ci->u.c.old_allowhook = 1;
            ci->u.c.old_errfunc = thread.errfunc;
            thread.errfunc = has_handler ? savestack((&thread), function + 1) : 0;
            break;
        }
        default: break;
    }
}

// The innermost frame of a stopped thread is the one that goes on first.
void prepare_innermost_call(lua_State& thread, Wait wait) {
    CallInfo* ci = thread.ci;
    ci->extra = savestack((&thread), ci->func);
    thread.suspended = wait == Wait::to_be_resumed ? 0 : MOTE_SUSPENDED;
    if (isLua(ci)) {
        require(pc_of(ci) < ci_func(ci)->p->sizecode);
        const Instruction i = mote_next_instruction(ci);
        const int skipped = GET_OPCODE(i) == OP_RETURN ? 0 : 1;
        require(GET_OPCODE(i) != OP_EXTRAARG && thread.top >= ci->u.l.base);
        require(!mote_takes_open_list(i) || thread.top >= ci->u.l.base + GETARG_A(i) + skipped);
        return;
    }
    const ptrdiff_t values = thread.top - ci->func - 1;
    require(wait == Wait::to_be_resumed || wait == Wait::to_call_again ||
            (wait == Wait::results && ci->u.c.ctx <= values) ||
            (wait == Wait::coroutine && values >= 1 && ttisthread(ci->func + 1)));
}

StkId read_slot(const lua_State& thread, ByteReader& in) {
    return thread.stack + in.integer(thread.stacksize - EXTRA_STACK);
}

// Reads a new innermost frame, and checks it as far as a traceback needs.
Wait read_frame(lua_State& thread, ByteReader& in) {
    CallInfo* ci = thread.ci = luaE_extendCI(&thread);
    ci->func = read_slot(thread, in);
    ci->top = read_slot(thread, in);
    ci->callstatus = 0;
    ci->nresults = LUA_MULTRET;
    require(ci->func > ci->previous->func && ci->func < thread.top && ci->func < ci->top);
    if (!ttisLclosure(ci->func)) {
        require(ttisCclosure(ci->func));
        const auto wait = static_cast<Wait>(in.index(static_cast<int>(Wait::count)));
        ci->u.c.ctx = wait == Wait::results ? in.integer(thread.stacksize) : 0;
        return wait;
    }
    const Proto* function = getproto(ci->func);
    ci->callstatus = CIST_LUA;
    ci->u.l.base = read_slot(thread, in);
    ci->u.l.savedpc = function->steps + in.integer(function->sizecode);
    for (const int mark : stored_marks) ci->callstatus |= in.flag() ? mark : 0;
    const ptrdiff_t gap = ci->u.l.base - ci->func - 1;
    require(function->is_vararg != 0 ? gap >= function->numparams : gap == 0);
    return Wait::nothing;
}

// Checks that the innermost frame can go on, and that it is a call which the frame below can have made.
void link_frame(lua_State& thread, Wait callers_wait, Wait wait) {
    CallInfo* ci = thread.ci;
    const CallInfo* caller = ci->previous;
    require(isLua(ci) ? ci->top - ci->u.l.base == ci_func(ci)->p->maxstacksize
                      : ci->top - ci->func > LUA_MINSTACK);
    if (caller == &thread.base_ci) {
        require(!is_error_handler(ci->func));
    } else if (is_error_handler(ci->func)) {
        require(wait != Wait::protected_call &&
                (callers_wait != Wait::protected_call || ci->func >= caller->func + 2));
        ci->nresults = 1;
    } else if (isLua(caller)) {
        link_to_lua_caller(caller, ci);
    } else {
        link_to_native_caller(caller, callers_wait, ci);
    }
    if (!isLua(ci)) prepare_native_call(thread, ci, wait);
}

}  // namespace

void write_calls(const lua_State& thread, ByteWriter& out) {
    if (thread.suspended == MOTE_PAUSED) throw std::logic_error("a paused task cannot be saved");
    const ThreadState state = thread.status == LUA_OK      ? ThreadState::idle
                              : thread.status == LUA_YIELD ? ThreadState::stopped
                                                           : ThreadState::dead;
    int calls = 0;
    int spare_calls = 0;
    for (const CallInfo* ci = thread.ci; ci != &thread.base_ci; ci = ci->previous) ++calls;
    for (const CallInfo* ci = thread.ci->next; ci != nullptr; ci = ci->next) ++spare_calls;
    out.number(static_cast<int>(state));
    out.number(thread.top - thread.stack);
    out.number(thread.base_ci.top - thread.stack);
    out.number(calls);
    for (const CallInfo* ci = &thread.base_ci; ci != thread.ci;) {
        ci = ci->next;
        out.number(function_of(thread, ci) - thread.stack);
        out.number(ci->top - thread.stack);
        if (isLua(ci)) {
            out.number(ci->u.l.base - thread.stack);
            out.number(pc_of(ci));
            for (const int mark : stored_marks) out.number((ci->callstatus & mark) != 0 ? 1 : 0);
        } else {
            out.number(static_cast<int>(wait_of(thread, ci)));
            if (wait_of(thread, ci) == Wait::results) out.number(ci->u.c.ctx);
        }
    }
    out.number(spare_calls);
}

void CallReader::read(lua_State& thread, ByteReader& in, const std::function<void(size_t)>& spend) {
    const auto state = static_cast<ThreadState>(in.index(static_cast<int>(ThreadState::count)));
    thread.top = thread.stack + in.index(thread.stacksize);
    thread.base_ci.top = read_slot(thread, in);
    const size_t calls = in.count();
    require(thread.top > thread.stack && thread.base_ci.top > thread.stack);
    require(state == ThreadState::dead || (state == ThreadState::stopped) == (calls > 0));

    Wait wait = Wait::nothing;
    for (size_t i = 0; i < calls; ++i) {
        require(!isLua(thread.ci) || pc_of(thread.ci) > 0);
        spend(sizeof(CallInfo));
        const Wait callers_wait = std::exchange(wait, read_frame(thread, in));
        if (state == ThreadState::stopped) link_frame(thread, callers_wait, wait);
    }
    if (state == ThreadState::stopped) prepare_innermost_call(thread, wait);
    if (state == ThreadState::stopped && wait == Wait::coroutine)
        resumed_[&thread] = thvalue(thread.ci->func + 1);
    thread.status = state == ThreadState::idle      ? LUA_OK
                    : state == ThreadState::stopped ? LUA_YIELD
                                                    : LUA_ERRRUN;
    check_open_upvalues(thread);

    // Frames that have been used and kept count as the cart's memory.
    CallInfo* const innermost = thread.ci;
    for (int left = in.integer(LUAI_MAXSTACK); left > 0; --left) {
        spend(sizeof(CallInfo));
        thread.ci = luaE_extendCI(&thread);
    }
    thread.ci = innermost;
}

// Code can write any value through an open upvalue. So one may lie only on a local variable, and only on one
// that the code closes when its scope ends, before the slot is used for a call.
void CallReader::check_open_upvalues(const lua_State& thread) {
    const CallInfo* ci = thread.ci;
    for (const GCObject* upvalue = thread.openupval; upvalue != nullptr; upvalue = upvalue->gch.next) {
        const TValue* slot = upvalue->uv.v;
        while (ci != &thread.base_ci && slot <= ci->func) ci = ci->previous;
        require(isLua(ci) && slot >= ci->u.l.base);
        const Proto& function = *ci_func(ci)->p;
        const auto index = static_cast<int>(slot - ci->u.l.base);
        if (thread.status != LUA_YIELD) {
            require(slot < std::max(ci->top, thread.top) && (ci == thread.ci || slot < ci->next->func));
        } else {
            require(ci == thread.ci || slot < ci->next->func);
            require(will_be_closed(function, index, pc_of(ci) - (ci == thread.ci ? 0 : 1)));
        }
    }
}

bool CallReader::will_be_closed(const Proto& function, int slot, int pc) {
    const auto [entry, is_new] = captured_.try_emplace(&function);
    if (is_new) entry->second = scopes_of_captured_locals(function);
    if (slot >= std::ssize(entry->second)) return false;
    const std::vector<Scope>& scopes = entry->second[slot];
    const auto scope = std::ranges::upper_bound(scopes, pc, {}, &Scope::end);
    return scope != scopes.end() && scope->start <= pc;
}

CallReader::ScopesByRegister CallReader::scopes_of_captured_locals(const Proto& function) {
    std::vector<std::vector<int>> captures(function.maxstacksize);
    for (int pc = 0; pc < function.sizecode; ++pc) {
        if (GET_OPCODE(function.code[pc]) != OP_CLOSURE) continue;
        const Proto* inner = function.p[GETARG_Bx(function.code[pc])];
        for (const Upvaldesc& upvalue : std::span(inner->upvalues, inner->sizeupvalues)) {
            if (upvalue.instack != 0) captures[upvalue.idx].push_back(pc);
        }
    }
    // Locals take registers as on a stack. A local function is captured just before its scope starts.
    ScopesByRegister scopes(function.maxstacksize);
    std::vector<int> ends;
    for (const LocVar& local : std::span(function.locvars, function.sizelocvars)) {
        while (!ends.empty() && ends.back() <= local.startpc) ends.pop_back();
        const std::vector<int>& places = captures[ends.size()];
        const auto capture = std::ranges::lower_bound(places, local.startpc - 1);
        if (capture != places.end() && *capture < local.endpc)
            scopes[ends.size()].push_back({local.startpc, local.endpc});
        ends.push_back(local.endpc);
    }
    return scopes;
}

// A suspended thread resumes its coroutine without asking what state that is in.
void CallReader::check_resumers() const {
    std::set<const lua_State*> resumed;
    for (const auto& [thread, coroutine] : resumed_) {
        require(coroutine->status == LUA_YIELD && coroutine->suspended != 0 &&
                resumed.insert(coroutine).second);
        int depth = 0;
        for (auto link = resumed_.find(coroutine); link != resumed_.end(); link = resumed_.find(link->second))
            require(++depth < LUAI_MAXCCALLS);
    }
}

}  // namespace mote
