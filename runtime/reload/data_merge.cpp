#include "runtime/reload/data_merge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <unordered_set>
#include <utility>

#include "runtime/cart/p8scii.hpp"
#include "runtime/inspect/variables.hpp"

#include "runtime/script/lua.hpp"

namespace mote::reload {
namespace {

Value global_of(const HeapView& view, std::string_view name) {
    return view.heap.field(view.heap.globals(), name);
}

Value metatable_of(Table table) {
    return value_for(object_of(table)->h.metatable);
}

}  // namespace

void follow_changes_of_scope(const Heaps& heaps) {
    const auto& [old, fresh, live] = heaps;
    for (const auto& [name, cell] : old.top_level) {
        if (!name.is_gone || !live.top_level.contains(name) || global_of(fresh, name.name).is_nil()) continue;
        if (!global_of(old, name.name).is_nil()) continue;
        for (HeapView* view : {&old, &live})
            view->heap.set_field(view->heap.globals(), name.name, *view->top_level[name].value);
    }
    for (const auto& [name, cell] : fresh.top_level) {
        if (old.top_level.contains(name) || live.top_level.contains(name)) continue;
        if (global_of(old, name.name).is_nil() || !global_of(fresh, name.name).is_nil()) continue;
        for (HeapView* view : {&old, &live}) {
            UpVal* upvalue = luaF_newupval(view->main);
            *from_lua_slot(upvalue->v) = global_of(*view, name.name);
            view->top_level[name] = {from_lua_slot(upvalue->v), upvalue};
        }
    }
}

DataMerge::DataMerge(const Edit& edit, const Heaps& heaps, const Counterparts& to_new,
                     const Counterparts& to_live, Importer& importer, Options options)
    : edit_(edit),
      heaps_(heaps),
      to_new_(to_new),
      to_live_(to_live),
      importer_(importer),
      options_(std::move(options)) {
    for (const EditedFile& file : edit.files) {
        for (const Outline::Function& function : file.outline.functions | std::views::drop(1))
            keys_set_.insert(function.keys_set.begin(), function.keys_set.end());
        for (const Outline::Function& function : file.outline.functions)
            names_in_code_.insert(function.strings.begin(), function.strings.end());
    }
}

std::set<std::string> DataMerge::run() {
    refuse_renamed_locals();
    merge_top_level();
    for (const auto& [old, fresh, is_in_list] : to_new_.pairs()) {
        const auto live = to_live_.of(old);
        if (!live) continue;
        if (old.is_table()) {
            merge_table(Table(old), Table(fresh), Table(*live), is_in_list);
        } else if (ttisLclosure(to_lua(&old)) && !(is_in_list && options_.spares_lists)) {
            merge_closure(*clLvalue(to_lua(&old)), *clLvalue(to_lua(&fresh)), *clLvalue(to_lua(&*live)));
        }
    }
    merge_modules();
    return std::move(kept_);
}

bool DataMerge::takes(const Slot& slot) {
    if (to_new_.are_same(slot.old, slot.fresh)) return false;
    if (to_live_.are_same(slot.old, slot.live)) return true;
    const bool is_edited_constant = slot.fresh.is_number() && slot.old.is_number() && slot.fresh != slot.live;
    if (is_edited_constant && !slot.name.empty()) kept_.emplace(slot.name);
    return false;
}

// A variable whose first assignment has moved into a function is still state.
bool DataMerge::may_remove(Value key, Value old) const {
    if (!key.is_string()) return true;
    return !options_.names_in_use.contains(key.string()) &&
           (old.is_function() || !keys_set_.contains(key.string()));
}

// A name that goes, while another comes with its first value, has most likely been renamed. What the game has
// made of it would be lost, and objects that the game has made since would have the old name. A replay mends
// both.
void DataMerge::refuse_renaming(const std::vector<Slot>& gone, const std::vector<Slot>& come) const {
    for (const Slot& was : gone) {
        if (was.old.is_function() || (!was.old.is_table() && to_live_.are_same(was.old, was.live))) continue;
        for (const Slot& is : come) {
            if (was.name == is.name) continue;
            if (was.old.is_table() ? is.fresh.is_table() : to_new_.are_same(was.old, is.fresh))
                throw Impossible(
                    fmt::format("'{}' seems to be called '{}' now", readable(was.name), readable(is.name)));
        }
    }
}

void DataMerge::refuse_renamed_fields(Table old, Table fresh, Table live) const {
    std::vector<Slot> gone, come;
    for (const auto& [key, value] : entries_of(fresh)) {
        if (key.is_string() && names_in_code_.contains(key.string()) &&
            heaps_.old.heap.field(old, key.string()).is_nil())
            come.push_back({key.string(), {}, value, {}});
    }
    if (come.empty()) return;
    for (const auto& [key, value] : entries_of(old)) {
        if (key.is_string() && !names_in_code_.contains(key.string()) &&
            heaps_.fresh.heap.field(fresh, key.string()).is_nil())
            gone.push_back({key.string(), value, {}, heaps_.live.heap.field(live, key.string())});
    }
    refuse_renaming(gone, come);
}

void DataMerge::refuse_renamed_locals() const {
    std::vector<Slot> gone, come;
    for (const auto& [name, cell] : heaps_.old.top_level) {
        const auto own = heaps_.live.top_level.find(name);
        if (name.is_gone && !names_in_code_.contains(name.name) && own != heaps_.live.top_level.end() &&
            own->second.value != nullptr)
            gone.push_back({name.name, *cell.value, {}, *own->second.value});
    }
    for (const auto& [name, cell] : heaps_.fresh.top_level) {
        if (!heaps_.old.top_level.contains(name)) come.push_back({name.name, {}, *cell.value, {}});
    }
    refuse_renaming(gone, come);
}

void DataMerge::merge_table(Table old, Table fresh, Table live, bool is_in_list) {
    if (takes({"", metatable_of(old), metatable_of(fresh), metatable_of(live)})) {
        const Value metatable = importer_.import(metatable_of(fresh));
        live.set_metatable(metatable.is_nil() ? std::nullopt : std::optional(Table(metatable)));
    }
    refuse_renamed_fields(old, fresh, live);
    // If the game has added to a list or taken from it, its places no longer mean what they did.
    const bool merges_elements = old.length() == live.length();
    std::unordered_set<GCObject*> keys_met;
    for (const auto& [key, value] : entries_of(old)) {
        const auto new_key = to_new_.of(key);
        if (new_key) keys_met.insert(object_of(*new_key));
        const bool stays = new_key && !fresh.get(*new_key).is_nil();
        if (key.is_number() && !merges_elements) continue;
        const bool may_have_moved = key.is_number() && value.is_table() && old.length() != fresh.length();
        if (stays && options_.spares_lists && (is_in_list || key.is_number()) && !may_have_moved) continue;
        if (stays || may_remove(key, value)) merge_entry(old, fresh, live, key, new_key.value_or(Value()));
    }
    for (const auto& [key, value] : entries_of(fresh)) {
        const bool is_new = key.is_string()             ? heaps_.old.heap.field(old, key.string()).is_nil()
                            : object_of(key) != nullptr ? !keys_met.contains(object_of(key))
                                                        : old.get(key).is_nil();
        if (!is_new || (key.is_number() && !merges_elements)) continue;
        const Value own_key = importer_.import(key);
        if (live.get(own_key).is_nil()) heaps_.live.heap.set(live, own_key, importer_.import(value));
    }
}

void DataMerge::merge_entry(Table old, Table fresh, Table live, Value old_key, Value new_key) {
    const auto own_key = to_live_.of(old_key);
    const Value value = fresh.get(new_key);
    if (own_key &&
        takes({old_key.is_string() ? old_key.string() : "", old.get(old_key), value, live.get(*own_key)}))
        heaps_.live.heap.set(live, *own_key, importer_.import(value));
}

void DataMerge::merge_closure(const LClosure& old, const LClosure& fresh, const LClosure& live) {
    const auto new_upvalues = heaps_.fresh.upvalues_of(fresh), own_upvalues = heaps_.live.upvalues_of(live);
    for (const auto& [name, was] : heaps_.old.upvalues_of(old)) {
        const auto is = std::ranges::find(new_upvalues, name, &std::pair<VariableName, UpVal*>::first);
        const auto own = std::ranges::find(own_upvalues, name, &std::pair<VariableName, UpVal*>::first);
        if (name.is_top_level || is == new_upvalues.end() || own == own_upvalues.end()) continue;
        const Slot slot{name.name, value_of(was->v), value_of(is->second->v), value_of(own->second->v)};
        if (merged_.insert(own->second).second && takes(slot))
            *from_lua_slot(own->second->v) = importer_.import(slot.fresh);
    }
}

void DataMerge::merge_top_level() {
    for (const auto& [name, was] : heaps_.old.top_level) {
        const auto is = heaps_.fresh.top_level.find(name), own = heaps_.live.top_level.find(name);
        if (is == heaps_.fresh.top_level.end() || own == heaps_.live.top_level.end()) continue;
        const HeapView::Cell& cell = own->second;
        if (cell.value == nullptr || !takes({name.name, *was.value, *is->second.value, *cell.value}))
            continue;
        *cell.value = importer_.import(*is->second.value);
        // A local of running code may have been copied for a function that now uses it.
        if (cell.upvalue != nullptr) *from_lua_slot(cell.upvalue->v) = *cell.value;
    }
}

void DataMerge::merge_modules() {
    const auto& [old, fresh, live] = heaps_;
    if (!live.required) return;
    for (int file = 1; file < std::ssize(edit_.files); ++file) {
        const Slot slot{"", old.module_result(file), fresh.module_result(file), live.module_result(file)};
        if (slot.fresh.is_nil() || !takes(slot)) continue;
        live.heap.set(live.required->by_key, live.module_key(file), importer_.import(slot.fresh));
        live.heap.set(live.required->begun, live.module_key(file), true);
        for (const auto& [name, result] : entries_of(live.required->by_name)) {
            if (result == slot.live) live.heap.set(live.required->by_name, name, {});
        }
    }
}

}  // namespace mote::reload
