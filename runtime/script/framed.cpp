// Lua leaves these functions by longjmp, so none may hold an object with a destructor across a Lua call.
#include "runtime/script/framed.hpp"

#include <algorithm>

#include "runtime/script/traceback.hpp"

#include "runtime/script/lua.hpp"

namespace mote::framed {
namespace {

enum class Status { running, suspended, normal, dead };

lua_State* coroutine_argument(lua_State* thread) {
    lua_State* coroutine = lua_tothread(thread, 1);
    luaL_argcheck(thread, coroutine != nullptr, 1, "coroutine expected");
    return coroutine;
}

Status status_of(lua_State* coroutine, lua_State* thread) {
    if (coroutine == thread) return Status::running;
    if (coroutine->status == LUA_YIELD) return coroutine->suspended != 0 ? Status::normal : Status::suspended;
    if (coroutine->status != LUA_OK) return Status::dead;
    if (coroutine->ci != &coroutine->base_ci) return Status::normal;
    return lua_gettop(coroutine) == 0 ? Status::dead : Status::suspended;
}

int refuse_resume(lua_State* thread, const char* why) {
    lua_pushboolean(thread, 0);
    lua_pushstring(thread, why);
    return 2;
}

// Runs a coroutine until it stops. If it was suspended or paused, so is this thread, to resume it later.
int run(lua_State* thread, lua_State* coroutine, int argument_count) {
    const int pins = thread->nny > 0 ? 1 : 0;
    G(thread)->shared.pinned += pins;
    const int outcome = lua_resume(coroutine, thread, argument_count);
    G(thread)->shared.pinned -= pins;

    if (outcome == LUA_YIELD && coroutine->suspended != 0) {
        if (coroutine->suspended == MOTE_PAUSED) return mote_pause_then(thread, resume_after_suspension);
        return mote_suspend_then(thread, 0, resume_after_suspension);
    }
    const bool failed = outcome != LUA_OK && outcome != LUA_YIELD;
    const int count = failed ? 1 : lua_gettop(coroutine);
    if (outcome == LUA_ERRMEM || lua_checkstack(thread, count + 1) == 0) luaD_throw(thread, LUA_ERRMEM);
    lua_pushboolean(thread, failed ? 0 : 1);
    lua_xmove(coroutine, thread, count);
    return count + 1;
}

// The first slot becomes the result that says whether the call succeeded.
int finish_pcall(lua_State* thread, int outcome) {
    if (outcome == LUA_ERRMEM) luaD_throw(thread, LUA_ERRMEM);
    setbvalue(thread->ci->func + 1, outcome == LUA_OK || outcome == LUA_YIELD);
    return lua_gettop(thread);
}

// Charges for the last `count` values on the stack, and for the length of any strings among them.
void charge_for_values(lua_State* thread, int count) {
    size_t characters = 16 * count;
    for (const TValue* value = thread->top - count; value < thread->top; ++value) {
        if (ttisstring(value)) characters += tsvalue(value)->len;
    }
    mote_charge_characters(thread, std::min<size_t>(characters, INT32_MAX));
}

}  // namespace

int resume_after_suspension(lua_State* thread) {
    return run(thread, lua_tothread(thread, 1), 0);
}

int finish_pcall_later(lua_State* thread) {
    return finish_pcall(thread, lua_getctx(thread, nullptr));
}

int raise_handled_error(lua_State* thread) {
    luaD_throw(thread, LUA_ERRRUN);
}

// Lua calls this where an error happens under xpcall. It never returns to that place, so the cart's handler
// can be suspended although the C frames in between are then lost.
int call_error_handler(lua_State* thread) {
    thread->errfunc = 0;  // An error in the handler goes straight to xpcall.
    lua_pushvalue(thread, lua_upvalueindex(1));
    lua_insert(thread, 1);
    lua_callk(thread, 1, 1, 0, raise_handled_error);
    return raise_handled_error(thread);
}

int resume(lua_State* thread) {
    lua_State* coroutine = coroutine_argument(thread);
    const Status now = status_of(coroutine, thread);
    if (now == Status::dead) return refuse_resume(thread, "corolib: cannot resume dead coroutine");
    if (now != Status::suspended) return refuse_resume(thread, "cannot resume non-suspended coroutine");

    const int count = lua_gettop(thread) - 1;
    if (lua_checkstack(coroutine, count) == 0) luaD_throw(thread, LUA_ERRMEM);
    lua_xmove(thread, coroutine, count);
    return run(thread, coroutine, count);
}

int yield(lua_State* thread) {
    return lua_yield(thread, lua_gettop(thread));
}

int status(lua_State* thread) {
    constexpr const char* names[] = {"running", "suspended", "normal", "dead"};
    lua_pushstring(thread, names[static_cast<int>(status_of(coroutine_argument(thread), thread))]);
    return 1;
}

int running(lua_State* thread) {
    lua_pushthread(thread);
    const lua_State* main = G(thread)->mainthread;
    const auto is_this = [&](const TValue& task) { return ttisthread(&task) && thvalue(&task) == thread; };
    lua_pushboolean(thread, std::any_of(main->stack, main->top, is_this) ? 1 : 0);
    return 2;
}

int pcall(lua_State* thread) {
    luaL_checkany(thread, 1);
    lua_pushnil(thread);
    lua_insert(thread, 1);
    return finish_pcall(thread,
                        lua_pcallk(thread, lua_gettop(thread) - 2, LUA_MULTRET, 0, 0, finish_pcall_later));
}

int xpcall(lua_State* thread) {
    luaL_checktype(thread, 2, LUA_TFUNCTION);
    lua_pushvalue(thread, 2);
    lua_remove(thread, 2);
    lua_pushcclosure(thread, call_error_handler, 1);
    lua_insert(thread, 1);
    return finish_pcall(thread,
                        lua_pcallk(thread, lua_gettop(thread) - 2, LUA_MULTRET, 1, 0, finish_pcall_later));
}

int error(lua_State* thread) {
    const int level = luaL_optint(thread, 2, 1);
    lua_settop(thread, 1);
    if (lua_type(thread, 1) == LUA_TSTRING && level > 0) {
        luaL_where(thread, level);
        lua_insert(thread, 1);
        lua_concat(thread, 2);
    }
    charge_for_values(thread, 1);
    return lua_error(thread);
}

int call_string_function(lua_State* thread, std::string_view name) {
    const luaL_Reg* function = mote_string_functions;
    while (function->name != name) ++function;
    // Taking a few characters from a long string is no more work than from a short one.
    if (name != "sub" && name != "byte" && name != "len") charge_for_values(thread, lua_gettop(thread));
    const int count = function->func(thread);
    charge_for_values(thread, count);
    return count;
}

int traceback(lua_State* thread) {
    const int first = lua_isthread(thread, 1) ? 2 : 1;
    lua_State* traced = first == 2 ? lua_tothread(thread, 1) : thread;
    const auto skip = lua_isnumber(thread, first + 1) != 0 ? lua_tointeger(thread, first + 1) : 1;
    const char* message = lua_tostring(thread, first);

    std::string text = message != nullptr ? std::string(message) + "\n" : "";
    text += "stack traceback:";
    for (ptrdiff_t level = 0; const StackFrame& frame : stack_of(traced)) {
        if (++level >= skip) text += "\n\t" + describe(frame);
    }
    G(thread)->shared.cycles -= static_cast<int32_t>(text.size());
    setsvalue2s(thread, thread->top++, luaS_newlstr(thread, text.data(), text.size()));
    return 1;
}

}  // namespace mote::framed
