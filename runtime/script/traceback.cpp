#include "runtime/script/traceback.hpp"

#include <algorithm>

#include "runtime/script/lua.hpp"

namespace mote {
namespace {

// The coroutine that a suspended thread is in the middle of resuming.
lua_State* suspended_child(lua_State* thread) {
    if (thread->suspended == 0 || isLua(thread->ci)) return nullptr;
    const TValue* argument = restorestack(thread, thread->ci->extra) + 1;
    const bool is_child = argument < thread->top && ttisthread(argument) && thvalue(argument) != thread &&
                          thvalue(argument)->suspended != 0 && clCvalue(argument - 1)->quick == nullptr;
    return is_child ? thvalue(argument) : nullptr;
}

}  // namespace

std::vector<LiveCall> calls_of(lua_State* thread) {
    lua_State* child = suspended_child(thread);
    std::vector<LiveCall> calls = child != nullptr ? calls_of(child) : std::vector<LiveCall>();

    for (CallInfo* ci = thread->ci; ci != nullptr && calls.size() < longest_traceback; ci = ci->previous) {
        if (!isLua(ci)) continue;
        const Proto* function = ci_func(ci)->p;
        if (getstr(function->source) + 1 != cart_chunk) continue;

        // A call that was suspended stands before a step; any other is in the middle of one.
        const bool before_step = ci == thread->ci && thread->suspended != 0;
        const int pc = std::max(0, pcRel(ci->u.l.savedpc, function) + (before_step ? 1 : 0));
        lua_Debug about{};
        about.i_ci = ci;
        lua_getinfo(thread, "n", &about);
        const bool is_named = about.name != nullptr && std::string_view(about.name) != "?" &&
                              getstr(ci_func(ci->previous)->p->source) + 1 == cart_chunk;
        calls.push_back(
            {{function->lineinfo[pc], is_named ? about.name : "", function->linedefined}, thread, ci, pc});
    }
    return calls;
}

std::vector<StackFrame> stack_of(lua_State* thread) {
    std::vector<StackFrame> frames;
    for (LiveCall& call : calls_of(thread)) frames.push_back(std::move(call.frame));
    return frames;
}

std::string describe(const StackFrame& frame) {
    std::string text = std::string(cart_chunk) + ":" + std::to_string(frame.line) + ": in ";
    if (frame.defined == 0) return text + "main chunk";
    return frame.name.empty() ? text + "function" : text + "function '" + frame.name + "'";
}

}  // namespace mote
