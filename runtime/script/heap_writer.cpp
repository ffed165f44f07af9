// Objects are numbered in the order that the walk meets them. So most references are to the next new object,
// which is one byte, and a heap that has been read is written as the same bytes again.
#include <algorithm>
#include <bit>
#include <unordered_map>

#include "runtime/script/chunk_texts.hpp"
#include "runtime/script/framed.hpp"
#include "runtime/script/saved_heap.hpp"
#include "runtime/script/saved_thread.hpp"

#include "runtime/script/lua.hpp"

namespace mote {

std::span<const Builtin> saved::made_by_lua() {
    static const Builtin made[] = {
        {.name = "iterator of gmatch", .framed = mote_next_match, .state = "ssp"},
        {.name = "handler of xpcall", .framed = framed::call_error_handler, .state = "?"},
    };
    return made;
}

namespace {

class HeapWriter {
public:
    HeapWriter(lua_State* main, const HeapContext& context)
        : g_(G(main)), context_(context), numbers_(mote_arena_extent(mote_arena_of(g_)) / MOTE_GRANULE) {}

    void write(ByteWriter& out) {
        contents_.make_room(numbers_.size());
        objects_.reserve(numbers_.size() / 4);
        add(obj2gco(g_->mainthread));
        add(gcvalue(&g_->l_registry));
        write_object_or_nil(obj2gco(g_->mt[LUA_TSTRING]));
        size_t written = 0;
        while (written < objects_.size()) write_contents(objects_[written++]);
        add_other_strings();

        list_builtins();
        ByteWriter headers;
        headers.make_room(numbers_.size());
        headers.number(objects_.size());
        for (GCObject* object : objects_) write_header(object, headers);

        const mote_Shared& shared = g_->shared;
        for (const int bytes : {shared.builtin_bytes, shared.live_bytes, shared.allowance}) out.number(bytes);
        out.signed_number(g_->GCdebt, ByteWriter::steady);
        out.number(g_->lastserial, ByteWriter::steady);
        out.number(chunks_.size());
        for (const Proto* function : chunks_) write_chunk(*function, out);
        out.append(headers.bytes());
        out.append(contents_.bytes());
    }

private:
    // For what a function's source brings with it, and the bytes need not hold unless a value refers to it.
    static constexpr uint32_t compiled = UINT32_MAX;

    // An object's number plus one, or `compiled`, or 0 if it has not been met.
    uint32_t& number_of(const void* object) {
        return numbers_[(static_cast<const char*>(object) - mote_arena_of(g_)->bytes) / MOTE_GRANULE];
    }

    bool has_number(const void* object) { return number_of(object) != 0 && number_of(object) != compiled; }

    void add(GCObject* object) {
        objects_.push_back(object);
        number_of(object) = static_cast<uint32_t>(objects_.size());
    }

    void write_code(saved::Code code, size_t more = 0) { contents_.number(static_cast<size_t>(code) + more); }

    void write_object_or_nil(GCObject* object) {
        if (object == nullptr) return write_code(saved::Code::nil);
        if (has_number(object)) return write_code(saved::Code::first_object, number_of(object) - 1);
        write_code(saved::Code::next_object);
        add(object);
    }

    void write_value(const TValue* value) {
        using enum saved::Code;
        if (iscollectable(value)) return write_object_or_nil(gcvalue(value));
        if (ttisnumber(value)) {
            const bool is_whole = nvalue(value) % FIX_ONE == 0;
            write_code(is_whole ? whole_number : number);
            contents_.signed_number(is_whole ? nvalue(value) / FIX_ONE : nvalue(value));
        } else if (ttisdeadkey(value)) {
            write_code(dead_key);
            write_object_or_nil(static_cast<GCObject*>(deadvalue(value)));
        } else {
            write_code(ttisnil(value) ? nil : l_isfalse(value) ? no : yes);
        }
    }

    void write_contents(GCObject* object) {
        switch (object->gch.tt) {
            case LUA_TTABLE: return write_table(object->h);
            case LUA_TUPVAL: return write_value(object->uv.v);
            case LUA_TTHREAD: return write_thread(object->th);
            case LUA_TCCL:
                for (int i = 0; i < object->cl.c.nupvalues; ++i) write_value(object->cl.c.upvalue + i);
                return;
            case LUA_TLCL:
                for (int i = 0; i < object->cl.l.nupvalues; ++i)
                    write_object_or_nil(obj2gco(*(object->cl.l.upvals + i)));
                return write_cached_closures(object->cl.l.p);
            default: return;
        }
    }

    void write_table(const ::Table& table) {
        write_object_or_nil(obj2gco(table.metatable));
        // The registry's first element is the main thread, which no value may name.
        const int first = &table == hvalue(&g_->l_registry) ? 1 : 0;
        for (int i = first; i < table.sizearray; ++i) write_value(&table.array[i]);
        for (const Node& node : std::span(table.node, mote_node_count(&table))) {
            write_value(gkey(&node));
            if (ttisnil(gkey(&node))) continue;
            write_value(gval(&node));
            contents_.signed_number(node.i_key.nk.next);
        }
    }

    void write_thread(lua_State& thread) {
        for (int i = 0; i < thread.stacksize; ++i) write_value(&thread.stack[i]);
        for (GCObject* upvalue = thread.openupval; upvalue != nullptr; upvalue = upvalue->gch.next) {
            write_object_or_nil(upvalue);
            contents_.number(upvalue->uv.v - thread.stack);
        }
        write_object_or_nil(nullptr);
        write_calls(thread, contents_);
    }

    // Lua gives a function's last closure again if it can, even if nothing else refers to that.
    void write_cached_closures(Proto* function) {
        visit_function(function);
        write_object_or_nil(nullptr);
    }

    void visit_function(Proto* function) {
        if (std::exchange(number_of(function), compiled) == compiled) return;
        for_each_string_in(*function, [&](const TString* string) {
            if (number_of(string) == 0) number_of(string) = compiled;
        });
        for (int i = 0; i < function->sizek; ++i) {
            if (ttislngstring(&function->k[i])) constants_.try_emplace(gcvalue(&function->k[i]), function, i);
        }
        if (function->cache != nullptr) write_object_or_nil(obj2gco(function->cache));
        for (Proto* inner : std::span(function->p, function->sizep)) visit_function(inner);
    }

    // A short string that is garbage but still exists costs no memory to make again. Their order in the table
    // of strings depends on its past, so they are sorted.
    void add_other_strings() {
        const auto first = std::ssize(objects_);
        for (GCObject* string : std::span(g_->strt.hash, g_->strt.size)) {
            for (; string != nullptr; string = string->gch.next) {
                if (number_of(string) == 0 && !testbit(string->gch.marked, FIXEDBIT))
                    objects_.push_back(string);
            }
        }
        std::ranges::sort(objects_.begin() + first, objects_.end(), {}, text_of);
    }

    static std::string_view text_of(const GCObject* string) {
        return {getstr(&string->ts), string->ts.tsv.len};
    }

    void write_header(GCObject* object, ByteWriter& out) {
        const auto start = [&](saved::Kind kind) { out.number(static_cast<int>(kind)); };
        const auto start_numbered = [&](saved::Kind kind) {
            start(kind);
            out.signed_number(
                static_cast<int32_t>(mote_serial(object) - std::exchange(last_serial_, mote_serial(object))));
        };
        switch (object->gch.tt) {
            case LUA_TTABLE:
                start_numbered(saved::Kind::table);
                out.number(object->h.sizearray);
                out.number(mote_node_count(&object->h));
                return out.number(object->h.lastfree);
            case LUA_TLCL: start_numbered(saved::Kind::function); return write_function(*object->cl.l.p, out);
            case LUA_TCCL: start_numbered(saved::Kind::builtin); return write_builtin(object->cl.c, out);
            case LUA_TTHREAD: start_numbered(saved::Kind::thread); return out.number(object->th.stacksize);
            case LUA_TUSERDATA: start_numbered(saved::Kind::buffer); return out.number(object->u.uv.len);
            case LUA_TUPVAL:
                return start(object->uv.v == &object->uv.u.value ? saved::Kind::closed_upvalue
                                                                 : saved::Kind::open_upvalue);
            default: break;
        }
        // A long string is counted once for each copy, so a function's own must stay its own.
        const auto constant = object->gch.tt == LUA_TLNGSTR ? constants_.find(object) : constants_.end();
        if (constant == constants_.end()) {
            start(saved::Kind::string);
            return out.text(text_of(object));
        }
        start(saved::Kind::constant);
        write_function(*constant->second.first, out);
        out.number(constant->second.second);
    }

    void write_function(const Proto& function, ByteWriter& out) {
        const auto chunk = std::ranges::find(chunks_, function.chunk, &Proto::chunk);
        out.number(chunk - chunks_.begin());
        out.number(function.number);
        if (chunk == chunks_.end()) chunks_.push_back(&function);
    }

    void write_chunk(const Proto& function, ByteWriter& out) const {
        const std::string_view text = static_cast<const ChunkTexts*>(g_->shared.texts)->text(function.text);
        out.text(getstr(function.source) + 1);
        out.number(function.firstline);
        const size_t start = text.find('\n') + 1;
        const auto code = std::ranges::find_if(context_.code, [&](const HeapContext::Code& each) {
            return getstr(function.source) + 1 == cart_chunk && text.substr(start).starts_with(each.text) &&
                   text.size() - start - each.text.size() < longest_ending;
        });
        out.number(code != context_.code.end() ? code - context_.code.begin() + 1 : 0);
        if (code == context_.code.end()) return out.text(text);
        out.text(text.substr(0, start));
        out.text(text.substr(start + code->text.size()));
    }

    // Builtins are numbered as they are met. A new one is followed by its name, and by how many others of
    // that name are declared before it.
    void write_builtin(const CClosure& closure, ByteWriter& out) {
        const auto* declaration = static_cast<const Builtin*>(closure.builtin);
        for (const Builtin& made : saved::made_by_lua()) {
            if (made.framed == closure.f) declaration = &made;
        }
        size_t namesakes = 0;
        size_t slot = declaration != nullptr ? first_slot_of(*declaration) : 0;
        for (; builtins_[slot] != nullptr && builtins_[slot] != declaration; slot = next_slot(slot))
            namesakes += declaration != nullptr && builtins_[slot]->name == declaration->name;
        if (builtins_[slot] == nullptr)
            throw std::logic_error("a builtin that is not declared cannot be saved");
        if (builtin_numbers_[slot] != 0) return out.number(builtin_numbers_[slot] - 1);
        builtin_numbers_[slot] = ++builtins_met_;
        out.number(builtins_met_ - 1);
        out.text(declaration->name);
        out.number(namesakes);
    }

    // The list is a hash table by name, so a search passes namesakes in the order of their declaration.
    void list_builtins() {
        builtins_.resize(std::bit_ceil(4 * (context_.builtins.size() + saved::made_by_lua().size())));
        builtin_numbers_.resize(builtins_.size());
        const auto list = [&](const Builtin& builtin) {
            size_t slot = first_slot_of(builtin);
            while (builtins_[slot] != nullptr) slot = next_slot(slot);
            builtins_[slot] = &builtin;
        };
        for (const Builtin* builtin : context_.builtins) list(*builtin);
        for (const Builtin& made : saved::made_by_lua()) list(made);
    }

    size_t first_slot_of(const Builtin& builtin) const {
        const std::string_view name =
            builtin.name;  // Hashing all of it would take a tenth of a small state's time.
        const uint32_t letters = name.front() | name[name.size() / 2] << 8 | name.back() << 16;
        return next_slot((letters + name.size()) * 0x9e3779b1 >> 20);
    }
    size_t next_slot(size_t slot) const { return (slot + 1) & (builtins_.size() - 1); }

    static constexpr size_t longest_ending = 1024;

    global_State* g_;
    const HeapContext& context_;
    std::vector<uint32_t> numbers_;  // For each granule of the arena.
    std::vector<GCObject*> objects_;
    std::vector<const Proto*> chunks_;  // A function from each.
    std::unordered_map<const GCObject*, std::pair<const Proto*, int>> constants_;
    std::vector<const Builtin*> builtins_;
    std::vector<uint32_t> builtin_numbers_;  // For each slot of that, a number plus one, or 0 if not met.
    uint32_t builtins_met_ = 0;
    unsigned last_serial_ = 0;
    ByteWriter contents_;
};

}  // namespace

void write_heap(lua_State* main, const HeapContext& context, ByteWriter& out) {
    HeapWriter(main, context).write(out);
}

}  // namespace mote
