// The source is compiled first, since that may collect garbage. Then all objects are made empty, so that any
// may refer to any other, and then they are filled. Nothing here may make Lua raise an error, so the room for
// each object is found before Lua is asked for it.
#include <algorithm>

#include "runtime/script/saved_heap.hpp"
#include "runtime/script/saved_thread.hpp"
#include "runtime/script/table_check.hpp"

#include "runtime/script/lua.hpp"

namespace mote {
namespace {

// Whether a value is what a letter of Builtin::state asks for.
bool fits_state(char letter, const TValue* value, const TValue* first) {
    switch (letter) {
        case 't': return ttistable(value);
        case 's': return ttisstring(value);
        case 'o': return ttisstring(value) || ttisnil(value);
        case 'n': return ttisnumber(value);
        case 'i': return ttisnumber(value) && nvalue(value) >= 0;
        case 'p': return ttisnumber(value) && static_cast<size_t>(nvalue(value)) <= tsvalue(first)->len + 1;
        default: return true;
    }
}

// A declared builtin that is called with no frame has one upvalue, for its Lua form.
std::string_view state_of(const Builtin& builtin) {
    return builtin.state.value_or(builtin.call != nullptr ? "?" : "");
}

class HeapReader {
public:
    HeapReader(lua_State* main, const HeapContext& context, ByteReader& in)
        : main_(main), g_(G(main)), context_(context), in_(in), byte_limit_(g_->shared.byte_limit) {}

    void read() {
        // A cart that has run out of memory may be well past its limit.
        const int most_bytes = 32 * byte_limit_;
        const int builtin_bytes = in_.integer(byte_limit_);
        const int live_bytes = in_.integer(most_bytes);
        const int allowance = in_.integer(byte_limit_);
        const auto debt = static_cast<int>(in_.signed_number(-allowance, most_bytes));
        const auto last_serial = static_cast<unsigned>(in_.number(UINT32_MAX));

        g_->shared.byte_limit = 3 * byte_limit_;  // Functions that are garbage by now are compiled too.
        compile_chunks();
        room_ = static_cast<int64_t>(mote_arena_of(g_)->granules * MOTE_GRANULE / 2) -
                static_cast<int64_t>(mote_arena_extent(mote_arena_of(g_)));
        make_objects();
        fill_objects();
        forget_unused_strings();

        mote_Shared& shared = g_->shared;
        shared.builtin_bytes = builtin_bytes;
        shared.live_bytes = live_bytes;
        shared.allowance = allowance;
        shared.byte_limit = byte_limit_ + builtin_bytes;
        g_->GCdebt = debt;
        g_->lastserial = last_serial;
    }

private:
    // A bit of an object's `marked` that Lua does not use.
    static constexpr int in_use_bit = 7;

    void compile_chunks() {
        constexpr int most_chunks = 1024;
        const int count = in_.integer(most_chunks);
        lua_createtable(main_, count, 0);  // Keeps the chunks from being collected.
        for (int i = 0; i < count; ++i) {
            const Value function = compile_chunk();
            hvalue(main_->top - 1)->array[i] = *to_lua(&function);
            list_functions(getproto(to_lua(&function)), chunks_.emplace_back());
        }
    }

    Value compile_chunk() {
        constexpr size_t longest_name = 16;
        constexpr int last_line = 1 << 30;
        Chunk chunk{.name = in_.text()};
        expect_data(chunk.name.size() <= longest_name, "a chunk has too long a name");
        chunk.first_line = in_.integer(last_line);
        const size_t code = in_.number(context_.code.size());
        std::string text(in_.text());
        if (code > 0) {
            text.append(context_.code[code - 1].text).append(in_.text());
            chunk.coverage = context_.code[code - 1].coverage;
        }
        compiled_size_ += text.size();
        expect_data(compiled_size_ <= size_t{32} * byte_limit_, "there is too much code");
        chunk.code = text;
        const auto compiled = compile_on(main_, chunk);
        expect_data(std::holds_alternative<Value>(compiled), "its code does not compile");
        return std::get<Value>(compiled);
    }

    static void list_functions(Proto* function, std::vector<Proto*>& list) {
        list.push_back(function);
        for (Proto* inner : std::span(function->p, function->sizep)) list_functions(inner, list);
    }

    void spend(size_t bytes) {
        constexpr int overhead = 64;  // For rounding, and for a place in the table of strings.
        room_ -= static_cast<int64_t>(bytes) + overhead;
        expect_data(room_ >= 0, "the heap is too large");
    }

    // Making objects.

    void make_objects() {
        for (size_t left = in_.count(); left > 0; --left) objects_.push_back(make_object());
        expect_data(objects_.size() > saved::registry && objects_[saved::main_thread] == obj2gco(main_) &&
                        objects_[saved::registry]->gch.tt == LUA_TTABLE &&
                        objects_[saved::registry]->h.sizearray >= LUA_RIDX_LAST,
                    "the heap has no roots");
        sethvalue(main_, &g_->l_registry, &objects_[saved::registry]->h);
    }

    GCObject* make_object() {
        using enum saved::Kind;
        const auto kind = static_cast<saved::Kind>(in_.index(static_cast<int>(count)));
        if (kind == string) return make_string();
        if (kind == constant) return find_constant();
        if (kind == closed_upvalue || kind == open_upvalue) return make_upvalue(kind == open_upvalue);

        // Lua gives a new object the number after `lastserial`.
        serial_ += static_cast<unsigned>(in_.signed_number(INT32_MIN, INT32_MAX));
        g_->lastserial = serial_ - 1;
        if (kind == table) return make_table();
        if (kind == function) return make_function();
        if (kind == builtin) return make_builtin();
        if (kind == thread) return make_thread();
        const size_t size = in_.number(INT32_MAX);
        spend(sizeof(Udata) + size);
        return obj2gco(luaS_newudata(main_, size, nullptr));
    }

    GCObject* make_string() {
        const std::string_view text = in_.text();
        spend(sizeof(TString) + text.size());
        // Short strings that are made to collide take time for each pair, so there may be no more than fit.
        if (text.size() <= LUAI_MAXSHORTLEN) short_string_bytes_ += MOTE_STRING_SIZE + text.size();
        expect_data(short_string_bytes_ <= size_t{2} * byte_limit_, "there are too many strings");
        GCObject* string = obj2gco(luaS_newlstr(main_, text.data(), text.size()));
        if (string->gch.tt == LUA_TSHRSTR) l_setbit(string->gch.marked, in_use_bit);
        return string;
    }

    Proto* read_function() {
        const std::vector<Proto*>& functions = chunks_[in_.index(std::ssize(chunks_))];
        return functions[in_.index(std::ssize(functions))];
    }

    GCObject* find_constant() {
        spend(0);
        const Proto* function = read_function();
        const TValue* constant = &function->k[in_.index(function->sizek)];
        expect_data(ttislngstring(constant), "a constant is not a long string");
        return gcvalue(constant);
    }

    // An open upvalue has a slot of its own, until its thread gives it one. Its thread may be garbage.
    GCObject* make_upvalue(bool is_open) {
        spend(sizeof(UpVal) + sizeof(TValue));
        UpVal* upvalue = luaF_newupval(main_);
        upvalue->next = nullptr;
        if (is_open) {
            upvalue->v = luaM_new(main_, TValue);
            upvalue->u.open.has_thread = 0;
        }
        return obj2gco(upvalue);
    }

    GCObject* make_table() {
        constexpr int most_nodes = 1 << 20;
        const int slots = in_.integer(MOTE_MAX_INDEX);
        const int nodes = in_.integer(most_nodes);
        expect_data((nodes & (nodes - 1)) == 0, "a table has an impossible size");
        spend(sizeof(::Table) + slots * sizeof(TValue) + nodes * sizeof(Node));
        ::Table* table = luaH_new(main_);
        luaH_resize(main_, table, slots, nodes);
        table->lastfree = in_.integer(nodes);
        invalidateTMcache(table);
        return obj2gco(table);
    }

    GCObject* make_function() {
        Proto* function = read_function();
        spend(sizeLclosure(function->sizeupvalues));
        Closure* closure = luaF_newLclosure(main_, function->sizeupvalues);
        closure->l.p = function;
        keep_strings_of(function);
        return obj2gco(closure);
    }

    const Builtin* read_new_builtin() {
        const std::string_view name = in_.text();
        size_t earlier = in_.number(UINT16_MAX);
        for (const Builtin* builtin : context_.builtins) {
            if (builtin->name == name && earlier-- == 0) return builtin;
        }
        const auto made = std::ranges::find(saved::made_by_lua(), name, &Builtin::name);
        if (made == saved::made_by_lua().end()) throw NewerData("there is an unknown builtin");
        return &*made;
    }

    GCObject* make_builtin() {
        const size_t number = in_.number(builtins_.size());
        if (number == builtins_.size()) builtins_.push_back(read_new_builtin());
        const Builtin& builtin = *builtins_[number];
        expect_data(builtin.call != nullptr || builtin.framed != nullptr,
                    "a builtin is not a native function");
        const int count = static_cast<int>(state_of(builtin).size());
        spend(sizeCclosure(count));
        Closure* closure = luaF_newCclosure(main_, count);
        closure->c.f = builtin.call != nullptr ? mote_call_quick : builtin.framed;
        closure->c.quick = builtin.call;
        closure->c.shortcut = builtin.shortcut;
        closure->c.builtin = &builtin;
        return obj2gco(closure);
    }

    GCObject* make_thread() {
        const int size = in_.integer(LUAI_MAXSTACK);
        expect_data(size >= 2 * EXTRA_STACK, "a stack is too small");
        spend(sizeof(lua_State) + (BASIC_STACK_SIZE + size) * sizeof(TValue));
        lua_State* thread = objects_.empty() ? main_ : mote_new_thread(main_);
        thread->top = thread->base_ci.top = thread->stack;
        thread->base_ci.next = nullptr;
        luaD_reallocstack(thread, size);
        return obj2gco(thread);
    }

    // Filling them.

    GCObject* object_or_null(size_t code) {
        using enum saved::Code;
        if (code == static_cast<size_t>(nil)) return nullptr;
        expect_data(code >= static_cast<size_t>(next_object), "a value stands where an object must");
        const size_t index = code == static_cast<size_t>(next_object)
                                 ? objects_met_++
                                 : code - static_cast<size_t>(first_object);
        expect_data(index > saved::registry && index < objects_.size(), "an object does not exist");
        return objects_[index];
    }

    GCObject* read_object_or_null(int type) {
        GCObject* object = object_or_null(in_.number(UINT32_MAX));
        expect_data(object == nullptr || object->gch.tt == type, "an object is of the wrong kind");
        return object;
    }

    void read_value(TValue* value, bool is_key = false) {
        using enum saved::Code;
        const size_t code = in_.number(UINT32_MAX);
        switch (static_cast<saved::Code>(std::min(code, static_cast<size_t>(first_object)))) {
            case nil: setnilvalue(value); break;
            case no: setbvalue(value, 0); break;
            case yes: setbvalue(value, 1); break;
            case whole_number: setnvalue(value, fix_from_int(in_.signed_number(INT16_MIN, INT16_MAX))); break;
            case number:
                setnvalue(value, static_cast<int32_t>(in_.signed_number(INT32_MIN, INT32_MAX)));
                break;
            case dead_key:
                expect_data(is_key, "a dead key is not a key");
                setaddress_(value, object_or_null(in_.number(UINT32_MAX)), LUA_TDEADKEY);
                break;
            default:
                GCObject* object = object_or_null(code);
                expect_data(object->gch.tt != LUA_TUPVAL, "an upvalue stands where a value must");
                setgcovalue(main_, value, object);
        }
    }

    void fill_objects() {
        GCObject* string_methods = read_object_or_null(LUA_TTABLE);
        g_->mt[LUA_TSTRING] = string_methods != nullptr ? &string_methods->h : nullptr;
        for (GCObject* object : objects_) {
            switch (object->gch.tt) {
                case LUA_TTABLE: fill_table(object->h); break;
                case LUA_TLCL: fill_function(object->cl.l); break;
                case LUA_TCCL: fill_builtin(object->cl.c); break;
                case LUA_TTHREAD: fill_thread(object->th); break;
                case LUA_TUPVAL: fill_upvalue(object->uv); break;
                default: break;
            }
        }
        calls_.check_resumers();
        const ::Table* registry = hvalue(&g_->l_registry);
        expect_data(ttistable(&registry->array[LUA_RIDX_GLOBALS - 1]), "there are no globals");
        expect_data(main_->status == LUA_OK && lua_gettop(main_) == 2 &&
                        main_->ci->top > main_->stack + LUA_MINSTACK && ttisthread(main_->stack + 1) &&
                        ttisthread(main_->stack + 2) &&
                        thvalue(main_->stack + 1) != thvalue(main_->stack + 2),
                    "there are no tasks");
    }

    void fill_table(::Table& table) {
        GCObject* metatable = read_object_or_null(LUA_TTABLE);
        table.metatable = metatable != nullptr ? &metatable->h : nullptr;
        const bool is_registry = &table == hvalue(&g_->l_registry);
        if (is_registry) setthvalue(main_, &table.array[0], main_);
        for (int i = is_registry ? 1 : 0; i < table.sizearray; ++i) read_value(&table.array[i]);
        const int count = mote_node_count(&table);
        for (int i = 0; i < count; ++i) {
            Node* node = gnode(&table, i);
            read_value(gkey(node), true);
            if (ttisnil(gkey(node))) continue;
            read_value(gval(node));
            node->i_key.nk.next = static_cast<int>(in_.signed_number(-i, count - 1 - i));
        }
        expect_data(table_check_.is_sound(&table), "a table's keys are not where they belong");
    }

    void fill_function(LClosure& closure) {
        for (UpVal*& upvalue : std::span(+closure.upvals, closure.nupvalues)) {
            GCObject* object = read_object_or_null(LUA_TUPVAL);
            expect_data(object != nullptr, "a function lacks an upvalue");
            upvalue = &object->uv;
        }
        while (GCObject* cached = read_object_or_null(LUA_TLCL)) cached->cl.l.p->cache = &cached->cl;
    }

    void fill_builtin(CClosure& closure) {
        TValue* value = closure.upvalue;
        for (const char letter : state_of(*static_cast<const Builtin*>(closure.builtin))) {
            read_value(value);
            expect_data(fits_state(letter, value++, closure.upvalue), "a builtin has an impossible state");
        }
    }

    void fill_upvalue(UpVal& upvalue) {
        TValue on_a_stack;
        const bool is_on_a_stack = upvalue.v != &upvalue.u.value && upvalue.u.open.has_thread != 0;
        read_value(is_on_a_stack ? &on_a_stack : upvalue.v);
    }

    void fill_thread(lua_State& thread) {
        for (int i = 0; i < thread.stacksize; ++i) read_value(&thread.stack[i]);
        int above = thread.stacksize;
        for (GCObject** link = &thread.openupval; (*link = read_object_or_null(LUA_TUPVAL)) != nullptr;
             link = &(*link)->gch.next) {
            UpVal& upvalue = (*link)->uv;
            expect_data(upvalue.v != &upvalue.u.value && upvalue.u.open.has_thread == 0,
                        "an upvalue cannot lie on this stack");
            above = static_cast<int>(in_.index(above));
            upvalue.v = thread.stack + above;
            upvalue.u.open.has_thread = 1;
        }
        calls_.read(thread, in_, [&](size_t bytes) { spend(bytes); });
    }

    // Compiling has also made the strings of functions that are gone. If they stayed, making one of them
    // would cost the cart no memory.

    void keep_strings_of(Proto* function) {
        if (testbit(function->marked, in_use_bit)) return;
        l_setbit(function->marked, in_use_bit);
        for_each_string_in(*function, [](TString* string) { l_setbit(string->tsv.marked, in_use_bit); });
        for (Proto* inner : std::span(function->p, function->sizep)) keep_strings_of(inner);
    }

    void forget_unused_strings() {
        for (GCObject*& first : std::span(g_->strt.hash, g_->strt.size)) {
            for (GCObject** link = &first; *link != nullptr;) {
                if (testbits((*link)->gch.marked, bit2mask(in_use_bit, FIXEDBIT))) {
                    link = &(*link)->gch.next;
                } else {
                    *link = (*link)->gch.next;
                    --g_->strt.nuse;
                }
            }
        }
    }

    lua_State* main_;
    global_State* g_;
    const HeapContext& context_;
    ByteReader& in_;
    int byte_limit_;
    int64_t room_ = 0;
    size_t compiled_size_ = 0;
    size_t short_string_bytes_ = 0;
    unsigned serial_ = 0;
    std::vector<std::vector<Proto*>> chunks_;
    std::vector<const Builtin*> builtins_;
    std::vector<GCObject*> objects_;
    size_t objects_met_ = saved::registry + 1;
    TableCheck table_check_;
    CallReader calls_;
};

}  // namespace

void read_heap(lua_State* main, const HeapContext& context, ByteReader& in) {
    HeapReader(main, context, in).read();
}

}  // namespace mote
