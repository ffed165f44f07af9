// A copy is made empty and filled later, so that objects may refer to one another, to any depth.
#include "runtime/reload/importer.hpp"

#include <fmt/format.h>

#include <span>

#include "runtime/cart/p8scii.hpp"
#include "runtime/inspect/variables.hpp"

#include "runtime/script/lua.hpp"

namespace mote::reload {
namespace {

void list_functions(Proto* function, std::vector<Proto*>& list) {
    list.push_back(function);
    for (Proto* inner : std::span(function->p, function->sizep)) list_functions(inner, list);
}

}  // namespace

Importer::Importer(Edit& edit, HeapView& fresh, HeapView& live, const Counterparts& to_new,
                   const Counterparts& to_live)
    : edit_(edit), fresh_(fresh), live_(live) {
    for (const Counterparts::Pair& pair : to_new.pairs()) {
        const auto own = to_live.of(pair.from);
        if (!own) continue;
        copies_[object_of(pair.to)] = object_of(*own);
        if (own->serial() <= G(fresh.main)->lastserial) origins_[object_of(*own)] = pair.to;
        if (!ttisLclosure(to_lua(&pair.to))) continue;
        const auto upvalues = live.upvalues_of(*clLvalue(to_lua(&*own)));
        for (const auto& [name, upvalue] : fresh.upvalues_of(*clLvalue(to_lua(&pair.to)))) {
            for (const auto& [own_name, own_upvalue] : upvalues) {
                if (own_name == name) copies_.try_emplace(upvalue, own_upvalue);
            }
        }
    }
}

Value Importer::import(Value value) {
    const Value copy = copy_of(value);
    fill_copies();
    return copy;
}

UpVal* Importer::import_variable(const VariableName& name, UpVal* upvalue) {
    UpVal* copy = variable_for(name, upvalue);
    fill_copies();
    return copy;
}

Proto* Importer::function(int file, int number) {
    std::vector<Proto*>& functions = functions_[file];
    if (functions.empty()) {
        const EditedFile& edited = edit_.files[file];
        const auto compiled = compile_on(live_.main, {edited.new_text, edited.first_line, edited.coverage});
        if (!std::holds_alternative<Value>(compiled)) throw OutOfMemory();
        list_functions(getproto(to_lua(&std::get<Value>(compiled))), functions);
    }
    return functions[number];
}

Value Importer::origin_of(Value live) const {
    const auto origin = origins_.find(object_of(live));
    return origin != origins_.end() ? origin->second : Value();
}

Value Importer::builtin_like(Value value) const {
    const Value own = find_object(live_.heap, value.serial());
    const bool is_same =
        rttype(to_lua(&own)) == rttype(to_lua(&value)) &&
        (!ttisCclosure(to_lua(&own)) || clCvalue(to_lua(&own))->builtin == clCvalue(to_lua(&value))->builtin);
    if (!is_same) throw Impossible("the new code needs a builtin that the game has replaced");
    return own;
}

Value Importer::copy_of(Value value) {
    if (value.is_string()) return live_.heap.string(value.string());
    GCObject* original = object_of(value);
    if (original == nullptr) return value;
    if (const auto known = copies_.find(original); known != copies_.end()) return value_for(known->second);
    if (value.serial() <= Script::last_builtin_serial)
        return value_for(copies_[original] = object_of(builtin_like(value)));

    const Version* version = original->gch.tt == LUA_TLCL ? fresh_.version_of(*original->cl.l.p) : nullptr;
    Value copy;
    if (value.is_table()) {
        copy = live_.heap.table(original->h.sizearray);
    } else if (version != nullptr) {
        Proto* code = function(version->file, original->cl.l.p->number);
        copy = value_for(luaF_newLclosure(live_.main, code->sizeupvalues));
        object_of(copy)->cl.l.p = code;
    } else if (original->gch.tt == LUA_TTHREAD && original->th.status == LUA_OK &&
               lua_gettop(&original->th) == 1) {
        copy = live_.heap.coroutine({});
    } else {
        throw Impossible("the start-up now leaves a coroutine or an iterator under way");
    }
    copies_[original] = object_of(copy);
    unfilled_.emplace_back(original, object_of(copy));
    return copy;
}

UpVal* Importer::variable_for(const VariableName& name, UpVal* upvalue) {
    if (!name.is_top_level) {
        const auto [entry, is_new] = copies_.try_emplace(upvalue);
        if (is_new) unfilled_.emplace_back(upvalue, entry->second = luaF_newupval(live_.main));
        return static_cast<UpVal*>(entry->second);
    }
    HeapView::Cell& cell = live_.top_level[name];
    if (cell.upvalue != nullptr) return cell.upvalue;

    // Code that is running was compiled to keep this local to itself, so it can only be copied.
    if (cell.is_reassigned) {
        throw Impossible(
            fmt::format("a function now uses '{}', which was the main loop's alone", readable(name.name)));
    }
    cell.upvalue = luaF_newupval(live_.main);
    const auto origin = fresh_.top_level.find(name);
    if (cell.value != nullptr) {
        *from_lua_slot(cell.upvalue->v) = *cell.value;
    } else if (origin != fresh_.top_level.end() && origin->second.upvalue != nullptr) {
        unfilled_.emplace_back(origin->second.upvalue, cell.upvalue);
    } else if (name.owner == none) {
        *from_lua_slot(cell.upvalue->v) = live_.heap.globals();
    } else {
        throw Impossible(
            fmt::format("the start-up does not get as far as the local '{}'", readable(name.name)));
    }
    return cell.upvalue;
}

void Importer::fill_copies() {
    while (!unfilled_.empty()) {
        const auto [original, copy] = unfilled_.back();
        unfilled_.pop_back();
        fill(static_cast<GCObject*>(original), static_cast<GCObject*>(copy));
    }
}

void Importer::fill(GCObject* original, GCObject* copy) {
    if (original->gch.tt == LUA_TUPVAL) {
        *from_lua_slot(copy->uv.v) = copy_of(value_of(original->uv.v));
    } else if (original->gch.tt == LUA_TTHREAD) {
        *from_lua_slot(copy->th.top - 1) = copy_of(value_of(original->th.top - 1));
    } else if (original->gch.tt == LUA_TLCL) {
        UpVal** place = copy->cl.l.upvals;
        for (const auto& [name, upvalue] : fresh_.upvalues_of(original->cl.l))
            *place++ = variable_for(name, upvalue);
    } else {
        const Table table(value_for(copy));
        for (const auto& [key, value] : entries_of(Table(value_for(original))))
            live_.heap.set(table, copy_of(key), copy_of(value));
        if (original->h.metatable != nullptr)
            table.set_metatable(Table(copy_of(value_for(original->h.metatable))));
    }
}

}  // namespace mote::reload
