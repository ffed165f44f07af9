#include "runtime/inspect/variable_walker.hpp"

#include <algorithm>
#include <bit>

#include "runtime/script/lua.hpp"

namespace mote {
namespace {

constexpr int most_work = 8192;  // In slots looked at.
constexpr int most_elements = 64;
constexpr int few_elements = 16;
constexpr int visited_bits = 15;
static_assert(1 << visited_bits > 2 * most_work);

// A name is a hash of the steps that lead to a variable. These two steps are neither a field nor an index.
constexpr uint64_t any_element = uint64_t{1} << 32;
constexpr uint64_t its_length = uint64_t{2} << 32;

uint64_t within(uint64_t name, uint64_t step) {
    return (std::rotl(name, 23) ^ step) * 0x9e3779b97f4a7c15 + 1;
}

uint32_t text_hash(Value string) {
    const TString* text = rawtsvalue(to_lua(&string));
    if (ttisshrstring(to_lua(&string))) return text->tsv.hash;
    return luaS_hash(getstr(text), text->tsv.len, 0);
}

}  // namespace

std::span<const VariableWalker::Variable> VariableWalker::walk(const Heap& heap) {
    visited_.resize(1 << visited_bits);
    for (const size_t slot : filled_) visited_[slot] = nullptr;
    filled_.clear();
    variables_.clear();
    sequences_.clear();
    list_items_.clear();
    list_items_.reserve(most_work);
    queue_.clear();
    work_left_ = most_work;

    note(1, heap.globals());
    note(2, heap.registry());
    for (size_t next = 0; next < queue_.size() && work_left_ > 0; ++next) {
        const Object object = queue_[next];
        if (object.value.is_table()) look_in_table(object);
        if (object.value.is_function()) look_in_function(object);
        if (object.value.type() == Type::thread) look_in_thread(object);
    }
    return variables_;
}

void VariableWalker::note(uint64_t name, Value value) {
    const TValue* raw = to_lua(&value);
    if (--work_left_ < 0 || value.is_nil() || ttisCclosure(raw)) return;
    if (value.is_number()) {
        variables_.push_back({name, value.number().raw, true});
    } else if (value.is_string()) {
        variables_.push_back({name, static_cast<int32_t>(text_hash(value))});
        const std::string_view text = value.string();
        note_length(name, text.size());
        sequences_.push_back({name, text.substr(text.size() - std::min(text.size(), longest_sequence))});
    } else if (iscollectable(raw)) {
        variables_.push_back({name, static_cast<int32_t>(value.serial())});
        if (is_first_visit(gcvalue(raw))) queue_.push_back({name, value});
    } else {
        variables_.push_back({name, value.truthy() ? -1 : 0});
    }
}

void VariableWalker::note_length(uint64_t name, size_t length) {
    variables_.push_back({within(name, its_length), Fixed::whole(static_cast<int>(length)).raw, true});
}

void VariableWalker::note_list(uint64_t name, Table list, int length) {
    const size_t start = list_items_.size();
    if (start + longest_sequence > most_work) return;
    for (int index = std::max(0, length - int{longest_sequence}) + 1; index <= length; ++index) {
        const Value item = list.get(index);
        if (!item.is_number() && !item.is_string()) return;
        list_items_ += static_cast<char>(item.is_number() ? item.integer() : text_hash(item));
    }
    sequences_.push_back({name, std::string_view(list_items_).substr(start)});
}

bool VariableWalker::is_first_visit(const void* object) {
    size_t slot = within(0, reinterpret_cast<uintptr_t>(object)) >> (64 - visited_bits);
    for (; visited_[slot] != nullptr; slot = (slot + 1) % visited_.size()) {
        if (visited_[slot] == object) return false;
    }
    visited_[slot] = object;
    filled_.push_back(slot);
    return true;
}

void VariableWalker::look_in_table(const Object& table) {
    const Table contents(table.value);
    const int length = contents.length();
    for (int index = 1; index <= std::min(length, most_elements); ++index) {
        const Value element = contents.get(index);
        const bool stands_alone = length <= few_elements && !element.is_table();
        note(within(table.name, stands_alone ? index : any_element), element);
    }
    if (length > 0) note_list(table.name, contents, length);

    const ::Table* raw = hvalue(to_lua(&table.value));
    int others = 0;
    for (int slot = 0; slot < sizenode(raw) && work_left_ > 0; ++slot) {
        const Value key = value_of(gkey(gnode(raw, slot)));
        const Value value = value_of(gval(gnode(raw, slot)));
        if (value.is_nil()) continue;
        if (key.is_string()) {
            note(within(table.name, text_hash(key)), value);
        } else if (key.is_number() && key.integer() >= 1 && key.integer() <= length) {
            --work_left_;
        } else if (++others <= most_elements) {
            note(within(table.name, any_element), value);
        } else {
            break;
        }
    }
    note_length(table.name, length + others);
}

void VariableWalker::look_in_function(const Object& function) {
    const LClosure* closure = clLvalue(to_lua(&function.value));
    for (int index = 0; index < closure->nupvalues; ++index) {
        const UpVal* upvalue = closure->upvals[index];
        if (--work_left_ > 0 && upvalue != nullptr && is_first_visit(upvalue))
            note(within(function.name, index), value_of(upvalue->v));
    }
}

void VariableWalker::look_in_thread(const Object& thread) {
    const lua_State* state = thvalue(to_lua(&thread.value));
    if (state == G(state)->mainthread) {
        for (const TValue* task = state->stack; task < state->top; ++task)
            note(within(thread.name, task - state->stack), value_of(task));
    }
    if (state->status != LUA_YIELD) return;

    for (const CallInfo* call = state->ci; call != nullptr && work_left_-- > 0; call = call->previous) {
        if (!isLua(call)) continue;
        const Proto* function = ci_func(call)->p;
        const uint64_t name = within(thread.name, function->linedefined);
        note(name, value_of(call->func));

        // A slot that holds no live local may point at what has been collected.
        const int pc = pcRel(call->u.l.savedpc, function);
        const TValue* slot = call->u.l.base;
        for (int index = 0; index < function->sizelocvars && slot < state->top; ++index) {
            const LocVar& local = function->locvars[index];
            if (local.startpc <= pc && pc < local.endpc) note(within(name, index), value_of(slot++));
        }
    }
}

}  // namespace mote
