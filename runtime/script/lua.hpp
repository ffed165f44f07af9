// Lua's internal headers, and casts between its TValue and our Value. Lua defines many macros with short
// names, so include this last, and never from another header.
#pragma once

#include "runtime/script/value.hpp"

extern "C" {
#include "lauxlib.h"
#include "ldo.h"
#include "lfunc.h"
#include "lgc.h"
#include "lstring.h"
#include "ltable.h"
#include "lvm.h"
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

}  // namespace mote
