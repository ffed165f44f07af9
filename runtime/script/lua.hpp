// Lua's internal headers, and casts between its TValue and our Value. Lua defines many macros with short
// names, so include this last, and never from another header.
#pragma once

#include "runtime/script/value.hpp"
#include "runtime/vm/arena.h"

extern "C" {
#include "lauxlib.h"
#include "ldo.h"
#include "lfunc.h"
#include "lgc.h"
#include "lstring.h"
#include "ltable.h"
#include "lvm.h"
#include "runtime/vm/heap.h"
#include "runtime/vm/string_library.h"
#include "runtime/vm/vm.h"
}

namespace mote {

inline TValue* to_lua(Value* value) {
    return reinterpret_cast<TValue*>(value);
}

inline const TValue* to_lua(const Value* value) {
    return reinterpret_cast<const TValue*>(value);
}

inline Value* from_lua_slot(TValue* value) {
    return reinterpret_cast<Value*>(value);
}

inline Value value_of(const TValue* value) {
    return *reinterpret_cast<const Value*>(value);
}

// Visits the strings that a function holds because of its source, but not those of functions inside it.
template <class Visit>
void for_each_string_in(const Proto& function, Visit visit) {
    visit(function.source);
    for (const TValue& constant : std::span(function.k, function.sizek)) {
        if (ttisstring(&constant)) visit(rawtsvalue(&constant));
    }
    for (const Upvaldesc& upvalue : std::span(function.upvalues, function.sizeupvalues)) visit(upvalue.name);
    for (const LocVar& local : std::span(function.locvars, function.sizelocvars)) visit(local.varname);
}

}  // namespace mote
