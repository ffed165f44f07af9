#include "runtime/script/value.hpp"

#include <algorithm>

#include "runtime/script/lua.hpp"

namespace mote {

static_assert(sizeof(Value) == sizeof(TValue));
static_assert(static_cast<int>(Type::number) == LUA_TNUMBER && static_cast<int>(Type::thread) == LUA_TTHREAD);

namespace {

::Table* raw(void* table) {
    return static_cast<::Table*>(table);
}

Value object_value(void* object) {
    Value value;
    setgcovalue(nullptr, to_lua(&value), static_cast<GCObject*>(object));
    return value;
}

}  // namespace

std::string_view Value::string() const {
    return {svalue(to_lua(this)), tsvalue(to_lua(this))->len};
}

std::string_view Value::type_name() const {
    return objtypename(to_lua(this));
}

uint32_t Value::serial() const {
    return iscollectable(to_lua(this)) ? mote_serial(gcvalue(to_lua(this))) : 0;
}

Fixed Value::number_in(uint64_t string) noexcept {
    return object_value(mote_address_in(string)).to_number().value_or(Fixed{});
}

bool Value::same_text(const Value& other) const {
    return ttislngstring(to_lua(this)) && string() == other.string();
}

Table::operator Value() const {
    return object_value(table_);
}

int Table::length() const {
    return luaH_getn(raw(table_));
}

Value Table::get(int index) const {
    if (static_cast<unsigned>(index) - 1 < raw(table_)->sizearray)
        return value_of(&raw(table_)->array[index - 1]);
    return value_of(luaH_getint(raw(table_), index));
}

Value Table::get(Value key) const {
    return value_of(luaH_get(raw(table_), to_lua(&key)));
}

std::optional<Table> Table::metatable() const {
    if (raw(table_)->metatable == nullptr) return std::nullopt;
    return Table(object_value(raw(table_)->metatable));
}

void Table::set_metatable(std::optional<Table> metatable) const {
    raw(table_)->metatable = metatable ? raw(metatable->table_) : nullptr;
}

std::span<Value> Table::array() const {
    return {from_lua_slot(raw(table_)->array), raw(table_)->sizearray};
}

// The limit itself is tested after the builtin returns. This only keeps the arena from filling before then,
// which Lua would report by a longjmp through C++ frames.
void Heap::require_room(int64_t bytes) const {
    if (G(thread_)->GCdebt + bytes > G(thread_)->shared.byte_limit) throw OutOfMemory();
}

Value Heap::string(std::string_view text) const {
    require_room(std::ssize(text));
    return object_value(luaS_newlstr(thread_, text.empty() ? "" : text.data(), text.size()));
}

std::optional<Value> Heap::find_string(std::string_view text) const {
    if (text.size() > LUAI_MAXSHORTLEN) return string(text);
    const stringtable& strings = G(thread_)->strt;
    const unsigned hash = luaS_hash(text.data(), text.size(), G(thread_)->seed);
    for (GCObject* each = strings.hash[lmod(hash, strings.size)]; each != nullptr; each = each->gch.next) {
        if (object_value(each).string() == text) return object_value(each);
    }
    return std::nullopt;
}

Table Heap::table(int array_size) const {
    require_room(0);
    ::Table* table = luaH_new(thread_);
    if (array_size > 0) luaH_resize(thread_, table, array_size, 0);
    return Table(object_value(table));
}

Value Heap::coroutine(Value body) const {
    lua_State* coroutine = mote_new_thread(thread_);
    *from_lua_slot(coroutine->top++) = body;
    return object_value(coroutine);
}

void Heap::set(Table table, Value key, Value value) const {
    if (key.is_nil()) throw ScriptError("table index is nil");
    require_room(0);
    ::Table* const changed = raw(table.table_);
    if (const Fixed index = key.is_number() ? key.number() : Fixed{};
        index.fraction() == 0 && static_cast<unsigned>(index.floor()) - 1 < changed->sizearray) {
        *from_lua_slot(&changed->array[index.floor() - 1]) = value;
        return;
    }
    *from_lua_slot(luaH_set(thread_, changed, to_lua(&key))) = value;
    invalidateTMcache(changed);
}

Value Heap::metamethod(Value value, std::string_view name) const {
    const auto metatable = value.is_table() ? Table(value).metatable() : std::nullopt;
    const auto key = metatable ? find_string(name) : std::nullopt;
    return key ? metatable->get(*key) : Value();
}

std::optional<Heap::Entry> Heap::next(Table table, Value key) const {
    Value pair[2] = {key, {}};
    const int found = luaH_next(thread_, raw(table.table_), to_lua(pair));
    if (found < 0) throw ScriptError("invalid key to 'next'");
    return found != 0 ? std::optional(Entry{pair[0], pair[1]}) : std::nullopt;
}

Table Heap::registry() const {
    return Table(value_of(&G(thread_)->l_registry));
}

Table Heap::globals() const {
    return Table(registry().get(LUA_RIDX_GLOBALS));
}

int Heap::bytes_in_use() const {
    const mote_Shared& shared = G(thread_)->shared;
    const auto since_collection = static_cast<int>(G(thread_)->GCdebt + shared.allowance);
    return std::max(0, shared.live_bytes + since_collection - shared.builtin_bytes);
}

}  // namespace mote
