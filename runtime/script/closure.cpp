#include "runtime/script/closure.hpp"

#include <algorithm>

#include "runtime/script/lua.hpp"

namespace mote {
namespace {

UpVal* open_upvalue_for(const Capture& capture) {
    GCObject* each = capture.thread != nullptr ? capture.thread->openupval : nullptr;
    while (each != nullptr && each->uv.v != to_lua(capture.slot)) each = each->gch.next;
    return each != nullptr ? &each->uv : nullptr;
}

}  // namespace

Value inner_function(lua_State* thread, Value chunk, std::span<const Capture> captures) {
    const LClosure& outer = *clLvalue(to_lua(&chunk));
    Proto* code = outer.p->p[0];
    Closure* closure = luaF_newLclosure(thread, code->sizeupvalues);
    closure->l.p = code;
    for (int i = 0; i < code->sizeupvalues; ++i) {
        const auto capture = std::ranges::find(captures, getstr(code->upvalues[i].name), &Capture::name);
        UpVal*& upvalue = *(closure->l.upvals + i);
        if (capture == captures.end()) {
            upvalue = outer.upvals[0];  // The globals.
        } else if (UpVal* open = open_upvalue_for(*capture)) {
            upvalue = open;
        } else if (capture->holder.is_nil()) {
            upvalue = luaF_newupval(thread);
            *from_lua_slot(upvalue->v) = capture->value;
        } else {
            upvalue = *(clLvalue(to_lua(&capture->holder))->upvals + capture->index);
        }
    }
    Value function;
    setclLvalue(thread, to_lua(&function), &closure->l);
    return function;
}

void add_to_memory_limit(lua_State* thread, int bytes) {
    G(thread)->shared.byte_limit += bytes;
}

std::optional<Value> upvalue_named(Value function, std::string_view name) {
    const LClosure& closure = *clLvalue(to_lua(&function));
    for (int i = 0; i < closure.nupvalues; ++i) {
        if (getstr(closure.p->upvalues[i].name) == name) return value_of((*(closure.upvals + i))->v);
    }
    return std::nullopt;
}

}  // namespace mote
