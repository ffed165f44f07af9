#include "runtime/inspect/variables.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <unordered_set>

#include "runtime/base/hash.hpp"
#include "runtime/script/script.hpp"

#include "runtime/script/lua.hpp"

namespace mote {
namespace {

bool is_carts(const Proto& function) {
    return getstr(function.source) + 1 == cart_chunk;
}

// The hidden first line of each file copies builtins into locals of the same names.
bool is_copied_builtin(std::string_view name, const TValue* value) {
    if (!ttisCclosure(value) || clCvalue(value)->builtin == nullptr) return false;
    return static_cast<const Builtin*>(clCvalue(value)->builtin)->name == name;
}

void add_shadowing(std::vector<Variable>& variables, std::string_view name, TValue* slot, int index) {
    std::erase_if(variables, [&](const Variable& each) { return each.name == name; });
    if (!name.starts_with('(') && !is_copied_builtin(name, slot))
        variables.push_back({std::string(name), from_lua_slot(slot), index});
}

// For each function of a file, by its number, which of its upvalues are top-level locals.
using TopLevelUpvalues = std::map<int, std::vector<bool>>;

void note_top_level(const Proto& function, const std::vector<bool>& of_parent, bool is_parent_top,
                    TopLevelUpvalues& all) {
    std::vector<bool>& own = all[function.number];
    for (const Upvaldesc& upvalue : std::span(function.upvalues, function.sizeupvalues))
        own.push_back(upvalue.instack != 0 ? is_parent_top : of_parent[upvalue.idx]);
    for (const Proto* inner : std::span(function.p, function.sizep))
        note_top_level(*inner, own, function.number == 0, all);
}

// The file's own top-level function has most likely been collected, so its text is compiled again elsewhere.
TopLevelUpvalues top_level_upvalues_in(std::string_view text) {
    constexpr int room = 2 << 20;
    Script scratch({}, room);
    scratch.open({});
    TopLevelUpvalues all;
    const auto compiled = scratch.compile({text});
    if (const auto* top = std::get_if<Value>(&compiled))
        note_top_level(*getproto(to_lua(top)), {}, false, all);
    return all;
}

template <class Visit>
void visit_values_in(Value object, Visit visit) {
    const TValue* raw = to_lua(&object);
    if (ttistable(raw)) {
        const ::Table& table = *hvalue(raw);
        if (const auto metatable = Table(object).metatable()) visit(*metatable);
        for (const TValue& element : std::span(table.array, table.sizearray)) visit(value_of(&element));
        for (const Node& node : std::span(table.node, mote_node_count(&table))) {
            if (ttisnil(gval(&node))) continue;
            visit(value_of(gkey(&node)));
            visit(value_of(gval(&node)));
        }
    } else if (ttisLclosure(raw)) {
        for (int i = 0; i < clLvalue(raw)->nupvalues; ++i) {
            if (const UpVal* upvalue = *(clLvalue(raw)->upvals + i)) visit(value_of(upvalue->v));
        }
    } else if (ttisCclosure(raw)) {
        for (int i = 0; i < clCvalue(raw)->nupvalues; ++i) visit(value_of(clCvalue(raw)->upvalue + i));
    } else {
        // A running thread's top is not kept up to date. The collector clears what is dead above it.
        const lua_State* thread = thvalue(raw);
        const TValue* top = isLua(thread->ci) ? std::max(thread->top, thread->ci->top) : thread->top;
        for (const TValue* slot = thread->stack; slot < top; ++slot) visit(value_of(slot));
    }
}

}  // namespace

std::vector<Variable> locals_of(const LiveCall& call) {
    const Proto& function = *ci_func(call.call)->p;
    std::vector<Variable> locals;
    int index = 0;
    for (const LocVar& local : std::span(function.locvars, function.sizelocvars)) {
        if (local.startpc > call.instruction || call.instruction >= local.endpc) continue;
        add_shadowing(locals, getstr(local.varname), call.call->u.l.base + index, index);
        ++index;
    }
    return locals;
}

Value function_of(const LiveCall& call) {
    return value_of(call.call->func);
}

int line_defined(Value function) {
    const TValue* raw = to_lua(&function);
    return ttisLclosure(raw) && is_carts(*getproto(raw)) ? getproto(raw)->linedefined : 0;
}

int first_line_of(const LiveCall& call) {
    return ci_func(call.call)->p->firstline;
}

std::vector<LiveCall> calls_of(Value coroutine) {
    return calls_of(thvalue(to_lua(&coroutine)));
}

std::vector<Variable> upvalues_of(Value function) {
    std::vector<Variable> upvalues;
    if (!ttisLclosure(to_lua(&function)) || !is_carts(*getproto(to_lua(&function)))) return upvalues;
    const LClosure& closure = *clLvalue(to_lua(&function));
    for (int i = 0; i < closure.nupvalues; ++i) {
        if (UpVal* upvalue = *(closure.upvals + i))
            add_shadowing(upvalues, getstr(closure.p->upvalues[i].name), upvalue->v, i);
    }
    return upvalues;
}

std::vector<TopLevelLocal> top_level_locals(const Heap& heap) {
    const auto& texts = *static_cast<const ChunkTexts*>(G(main_thread_of(heap))->shared.texts);
    std::map<int, TopLevelUpvalues> by_text;
    std::set<const Value*> seen;
    std::vector<TopLevelLocal> locals;
    visit_objects(heap, [&](Value object) {
        for (const Variable& upvalue : upvalues_of(object)) {
            if (upvalue.name == "_ENV" || !seen.insert(upvalue.slot).second) continue;
            const Proto& function = *getproto(to_lua(&object));
            const auto [known, is_new] = by_text.try_emplace(function.text);
            if (is_new) known->second = top_level_upvalues_in(texts.text(function.text));
            const std::vector<bool>& is_top_level = known->second[function.number];
            if (upvalue.index < std::ssize(is_top_level) && is_top_level[upvalue.index])
                locals.push_back({upvalue, object, function.firstline});
        }
        return false;
    });
    std::ranges::stable_sort(locals, {}, [](const TopLevelLocal& local) {
        return std::tie(local.first_line, local.variable.name);
    });
    return locals;
}

std::vector<Heap::Entry> entries_of(Table table) {
    const Value object = table;
    const ::Table& raw = *hvalue(to_lua(&object));
    std::vector<Heap::Entry> entries;
    for (int i = 0; i < raw.sizearray; ++i) {
        if (!ttisnil(&raw.array[i])) entries.push_back({i + 1, value_of(&raw.array[i])});
    }
    for (const Node& node : std::span(raw.node, mote_node_count(&raw))) {
        if (!ttisnil(gval(&node))) entries.push_back({value_of(gkey(&node)), value_of(gval(&node))});
    }
    std::ranges::sort(entries, {}, [](const Heap::Entry& entry) {
        const Value key = entry.key;
        const int kind = key.is_number() ? 0 : key.is_string() ? 1 : 2;
        const int64_t number = key.is_number()    ? key.number().raw
                               : key.is_boolean() ? int64_t{key.truthy()} - 2
                               : key.is_string()  ? 0
                                                  : int64_t{key.serial()};
        return std::tuple(kind, number, key.is_string() ? key.string() : "");
    });
    return entries;
}

std::vector<Heap::Entry> cart_globals(const Heap& heap,
                                      const std::function<bool(std::string_view)>& is_builtin_name) {
    std::vector<Heap::Entry> globals = entries_of(heap.globals());
    std::erase_if(globals, [&](const Heap::Entry& entry) {
        const bool is_object = entry.value.is_table() || entry.value.is_function();
        return entry.key.is_string() && is_builtin_name(entry.key.string()) &&
               (!is_object || entry.value.serial() <= Script::last_builtin_serial);
    });
    return globals;
}

void visit_objects(const Heap& heap, const std::function<bool(Value)>& visit) {
    std::unordered_set<const GCObject*> seen;
    std::vector<Value> waiting;
    const auto meet = [&](Value value) {
        const bool is_object = value.is_table() || value.is_function() || value.type() == Type::thread;
        if (is_object && iscollectable(to_lua(&value)) && seen.insert(gcvalue(to_lua(&value))).second)
            waiting.push_back(value);
    };
    meet(heap.registry());
    for (size_t next = 0; next < waiting.size() && !visit(waiting[next]); ++next)
        visit_values_in(waiting[next], meet);
}

lua_State* main_thread_of(const Heap& heap) {
    const Value thread = heap.registry().get(LUA_RIDX_MAINTHREAD);
    return thvalue(to_lua(&thread));
}

std::span<const Value> held_values(const Heap& heap) {
    const mote_Shared& shared = G(main_thread_of(heap))->shared;
    return {reinterpret_cast<const Value*>(shared.held), static_cast<size_t>(shared.held_count)};
}

uint64_t heap_digest(const Heap& heap) {
    uint64_t digest = 0;
    visit_objects(heap, [&](Value object) {
        visit_values_in(object, [&](Value value) {
            if (!value.is_nil())
                digest = hash_of({reinterpret_cast<const char*>(&value), sizeof value}, digest);
        });
        return false;
    });
    return digest;
}

Value find_object(const Heap& heap, uint32_t serial) {
    Value found;
    visit_objects(heap, [&](Value object) {
        if (object.serial() == serial) found = object;
        return !found.is_nil();
    });
    return found;
}

}  // namespace mote
