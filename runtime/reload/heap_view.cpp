#include "runtime/reload/heap_view.hpp"

#include <algorithm>
#include <span>
#include <unordered_set>

#include "runtime/inspect/variables.hpp"

#include "runtime/script/lua.hpp"

namespace mote::reload {

GCObject* object_of(Value value) {
    return iscollectable(to_lua(&value)) && !value.is_string() ? gcvalue(to_lua(&value)) : nullptr;
}

Value value_for(void* object) {
    Value value;
    if (object != nullptr) setgcovalue(nullptr, to_lua(&value), static_cast<GCObject*>(object));
    return value;
}

void for_each_slot(GCObject* object, const std::function<void(Value&)>& visit) {
    const auto visit_all = [&](TValue* first, size_t count) {
        for (TValue& slot : std::span(first, count)) visit(*from_lua_slot(&slot));
    };
    switch (object->gch.tt) {
        case LUA_TTABLE:
            visit_all(object->h.array, object->h.sizearray);
            for (Node& node : std::span(object->h.node, mote_node_count(&object->h))) {
                visit_all(gkey(&node), 1);
                visit_all(gval(&node), 1);
            }
            return;
        case LUA_TUPVAL: return visit_all(object->uv.v, 1);
        case LUA_TCCL: return visit_all(object->cl.c.upvalue, object->cl.c.nupvalues);
        case LUA_TTHREAD: return visit_all(object->th.stack, object->th.stacksize);
        default: return;
    }
}

std::vector<GCObject*> all_objects(lua_State* main) {
    std::vector<GCObject*> objects;
    std::unordered_set<void*> seen;
    const auto meet = [&](void* object) {
        if (object != nullptr && seen.insert(object).second)
            objects.push_back(static_cast<GCObject*>(object));
    };
    meet(main);
    meet(gcvalue(&G(main)->l_registry));
    meet(G(main)->mt[LUA_TSTRING]);
    size_t next = 0;
    while (next < objects.size()) {
        GCObject* object = objects[next++];
        for_each_slot(object, [&](Value& slot) {
            meet(ttisdeadkey(to_lua(&slot)) ? deadvalue(to_lua(&slot)) : object_of(slot));
        });
        if (object->gch.tt == LUA_TTABLE) {
            meet(object->h.metatable);
        } else if (object->gch.tt == LUA_TLCL) {
            meet(object->cl.l.p);
            std::ranges::for_each(std::span(+object->cl.l.upvals, object->cl.l.nupvalues), meet);
        } else if (object->gch.tt == LUA_TPROTO) {
            meet(object->p.cache);
            std::ranges::for_each(std::span(object->p.p, object->p.sizep), meet);
        } else if (object->gch.tt == LUA_TTHREAD) {
            for (GCObject* open = object->th.openupval; open != nullptr; open = open->gch.next) meet(open);
        }
    }
    return objects;
}

// The cart may have given the global another value, so the builtin is known by its upvalues.
std::optional<Required> find_required(const Script& script) {
    std::optional<Required> found;
    visit_objects(script.heap(), [&](Value object) {
        if (!ttisLclosure(to_lua(&object)) || object.serial() > Script::last_builtin_serial) return false;
        const LClosure& closure = *clLvalue(to_lua(&object));
        std::map<std::string_view, Table> tables;
        for (int i = 0; i < closure.nupvalues; ++i) {
            const Value value = value_of((*(closure.upvals + i))->v);
            if (value.is_table()) tables.emplace(getstr(closure.p->upvalues[i].name), value);
        }
        if (tables.contains("by_name") && tables.contains("by_key") && tables.contains("begun"))
            found.emplace(Required{object, tables.at("by_name"), tables.at("by_key"), tables.at("begun")});
        return found.has_value();
    });
    return found;
}

HeapView::HeapView(const Script& of_script, Edit& edit, Files files)
    : script(of_script),
      heap(script.heap()),
      main(G(script.thread(Script::Task::main))->mainthread),
      objects(all_objects(main)),
      required(find_required(script)),
      edit_(edit),
      files_(std::move(files)) {
    find_top_level();
}

const Version* HeapView::version_of(const Proto& function) {
    const auto [entry, is_new] = versions_.try_emplace(function.chunk, nullptr);
    if (!is_new || getstr(function.source) + 1 != cart_chunk) return entry->second;
    const auto file = std::ranges::find(files_, function.firstline, &Files::value_type::first);
    if (file == files_.end() || file->second == none) return nullptr;
    const auto& texts = *static_cast<const ChunkTexts*>(G(main)->shared.texts);
    return entry->second = edit_.version_of(file->second, texts.text(function.text));
}

std::vector<std::pair<VariableName, UpVal*>> HeapView::upvalues_of(const LClosure& closure) {
    std::vector<std::pair<VariableName, UpVal*>> upvalues;
    const Version* version = version_of(*closure.p);
    for (int i = 0; version != nullptr && i < closure.nupvalues; ++i)
        upvalues.emplace_back(edit_.name_of_upvalue(*version, closure.p->number, i), *(closure.upvals + i));
    return upvalues;
}

Value HeapView::module_key(int file) const {
    const auto entry = std::ranges::find(files_, file, &Files::value_type::second);
    if (file == 0 || entry == files_.end()) return {};
    return heap.string(std::to_string(entry - files_.begin() - 1));
}

Value HeapView::module_result(int file) const {
    return required ? required->by_key.get(module_key(file)) : Value();
}

// A top-level local is kept by the functions that use it, and by the top-level code while that runs.
void HeapView::find_top_level() {
    for (GCObject* object : objects) {
        if (object->gch.tt != LUA_TLCL) continue;
        for (auto& [name, upvalue] : upvalues_of(object->cl.l)) {
            if (name.is_top_level) top_level.try_emplace(std::move(name), from_lua_slot(upvalue->v), upvalue);
        }
    }
    for (const GCObject* object : objects) {
        if (object->gch.tt == LUA_TTHREAD && object->th.status == LUA_YIELD)
            note_running_top_level(object->th);
    }
}

void HeapView::note_running_top_level(const lua_State& thread) {
    for (const CallInfo* ci = thread.ci; ci != &thread.base_ci; ci = ci->previous) {
        const Version* version =
            isLua(ci) && ci_func(ci)->p->number == 0 ? version_of(*ci_func(ci)->p) : nullptr;
        if (version == nullptr) continue;
        const int pc = pcRel(ci->u.l.savedpc, ci_func(ci)->p);
        instructions_left[version->file] = ci_func(ci)->p->sizecode - pc;
        const std::vector<Outline::Local>& locals = version->outline.top_level().locals;
        for (int i = 0; i < std::ssize(locals); ++i) {
            if (locals[i].is_in_loop || locals[i].start > pc || pc >= locals[i].end) continue;
            top_level.try_emplace(edit_.name_of_local(*version, 0, i),
                                  from_lua_slot(ci->u.l.base + locals[i].slot), nullptr,
                                  locals[i].is_reassigned);
        }
    }
}

}  // namespace mote::reload
