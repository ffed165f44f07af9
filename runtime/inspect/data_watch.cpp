#include "runtime/inspect/data_watch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "runtime/inspect/value_text.hpp"

#include "runtime/script/lua.hpp"

namespace mote {
namespace {

// The same for the same value in any repeat of the play.
std::string identity_of(Value value) {
    if (value.is_string()) return "s" + std::string(value.string());
    if (value.is_number()) return "n" + std::to_string(value.number().raw);
    return value.is_nil() || value.is_boolean() ? brief_text(value, 0) : "o" + std::to_string(value.serial());
}

}  // namespace

std::optional<DataWatch> DataWatch::of_field(Table table, Value key) {
    // To look for a long string would be to make one, which would change the heap.
    if (key.is_string() ? key.string().size() > LUAI_MAXSHORTLEN : !key.is_number() && !key.is_boolean())
        return std::nullopt;
    DataWatch watch;
    watch.serial_ = Value(table).serial();
    return watch.then_field(key);
}

DataWatch DataWatch::then_field(Value key) const {
    DataWatch watch = *this;
    watch.keys_.push_back(key.is_string() ? Key{std::string(key.string()), {}} : Key{std::nullopt, key});
    return watch;
}

DataWatch DataWatch::of_upvalue(Value holder, int index) {
    DataWatch watch;
    watch.kind_ = Kind::upvalue;
    watch.serial_ = holder.serial();
    watch.index_ = index;
    return watch;
}

DataWatch DataWatch::of_local(const LiveCall& call, const Variable& local) {
    const Proto& function = *ci_func(call.call)->p;
    DataWatch watch;
    watch.kind_ = Kind::local;
    watch.serial_ = depth_of(call).thread;
    watch.size_ = depth_of(call).depth;
    watch.index_ = local.index;
    watch.function_ = {function.text, function.number};
    int index = 0;
    for (const LocVar& each : std::span(function.locvars, function.sizelocvars)) {
        if (each.startpc <= call.instruction && call.instruction < each.endpc && index++ == local.index)
            watch.scope_ = {each.startpc, each.endpc};
    }
    return watch;
}

DataWatch DataWatch::of_memory(int address, int size) {
    DataWatch watch;
    watch.kind_ = Kind::memory;
    watch.index_ = address;
    watch.size_ = size;
    return watch;
}

void DataWatch::follow_jump(bool compares) {
    found_after_.reset();
    last_value_.reset();
    if (!compares) last_identity_.reset();
}

std::optional<Value> DataWatch::read_local() const {
    const lua_State* thread = thvalue(to_lua(&object_));
    const CallInfo* call = &thread->base_ci;
    for (int depth = 0; depth < size_; ++depth, call = call->next) {
        if (call == thread->ci) return std::nullopt;
    }
    if (!isLua(call)) return std::nullopt;
    const Proto& function = *ci_func(call)->p;
    const int pc = pcRel(call->u.l.savedpc, &function);
    const bool exists =
        std::pair(function.text, function.number) == function_ && pc >= scope_.first && pc < scope_.second;
    return exists ? std::optional(value_of(call->u.l.base + index_)) : std::nullopt;
}

std::optional<Value> DataWatch::read_start() const {
    if (kind_ == Kind::field) return object_.is_table() ? std::optional(object_) : std::nullopt;
    if (kind_ == Kind::local) return object_.type() == Type::thread ? read_local() : std::nullopt;
    if (!ttisLclosure(to_lua(&object_)) || index_ >= clLvalue(to_lua(&object_))->nupvalues)
        return std::nullopt;
    return value_of((*(clLvalue(to_lua(&object_))->upvals + index_))->v);
}

// Nothing if the variable does not exist now.
std::optional<Value> DataWatch::read(lua_State* thread) {
    if (G(thread)->lastserial < serial_) return std::nullopt;
    const Heap heap(thread);
    if (found_after_ != G(thread)->shared.collections) {
        found_after_ = G(thread)->shared.collections;
        object_ = find_object(heap, serial_);
        for (Key& key : keys_) key.value = key.text ? Value() : key.value;
    }
    std::optional<Value> value = read_start();
    for (Key& key : keys_) {
        if (key.text && key.value.is_nil()) key.value = heap.find_string(*key.text).value_or(Value());
        if (value) value = value->is_table() && !key.value.is_nil() ? Table(*value).get(key.value) : Value();
    }
    return value;
}

std::optional<DataWatch::Change> DataWatch::look_at_memory(std::span<const uint8_t> memory) {
    const std::string_view now(reinterpret_cast<const char*>(&memory[index_]), size_);
    if (last_identity_ == now) return std::nullopt;
    const auto before = std::exchange(last_identity_, now);
    if (!before) return std::nullopt;
    const size_t place = std::ranges::mismatch(*before, now).in2 - now.begin();
    const auto text = [&](std::string_view bytes) {
        return fmt::format("{} at {:#06x}", static_cast<uint8_t>(bytes[place]), index_ + place);
    };
    return Change{text(*before), text(now)};
}

std::optional<DataWatch::Change> DataWatch::look(lua_State* thread, std::span<const uint8_t> memory) {
    if (kind_ == Kind::memory) return look_at_memory(memory);
    const std::optional<Value> value = read(thread);
    if (!value) {
        last_value_.reset();
        last_identity_.reset();
        return std::nullopt;
    }
    if (last_value_ && to_lua(&*last_value_)->bits == to_lua(&*value)->bits) return std::nullopt;
    last_value_ = value;
    const auto before = std::exchange(last_identity_, identity_of(*value));
    std::string text_before = std::exchange(last_text_, brief_text(*value, 40));
    if (!before || before == last_identity_) return std::nullopt;
    return Change{std::move(text_before), last_text_};
}

}  // namespace mote
