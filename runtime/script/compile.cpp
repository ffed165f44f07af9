#include "runtime/script/compile.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "runtime/script/chunk_texts.hpp"
#include "runtime/script/line_map.hpp"

#include "runtime/script/lua.hpp"

namespace mote {
namespace {

uint32_t* watch(void* coverage, const int* lines, const uint32_t* code, int count) {
    return static_cast<Coverage*>(coverage)->counters_for({lines, lines + count}, {code, code + count});
}

struct FoldedOverflow {
    Proto* function;
    int pc;
    mote_Overflow overflow;
};

void note_folding(void* list, Proto* function, int pc, const mote_Overflow* overflow) {
    static_cast<std::vector<FoldedOverflow>*>(list)->push_back({function, pc, *overflow});
}

void renumber(Proto* function, const LineMap& map, int first_line) {
    const auto move = [&](int& line) { line = first_line + map.at(line - first_line); };
    std::ranges::for_each(std::span(function->lineinfo, function->sizelineinfo), move);
    for (Proto* inner : std::span(function->p, function->sizep)) {
        move(inner->linedefined);
        move(inner->lastlinedefined);
        renumber(inner, map, first_line);
    }
}

// The column of the last token that was read, or 0 if that token does not start on `line`.
int column_of(const Chunk& chunk, int line, int unread) {
    const std::string_view before =
        chunk.code.substr(0, chunk.code.size() - std::clamp<int>(unread, 0, chunk.code.size()));
    if (chunk.first_line + std::ranges::count(before, '\n') != line) return 0;
    return static_cast<int>(before.size() - (before.rfind('\n') + 1)) + 1;
}

// Notes in each function where it is from. Returns the number after those that it has given out.
int note_origin(Proto* function, const Proto& origin, int number) {
    function->chunk = origin.chunk;
    function->text = origin.text;
    function->firstline = origin.firstline;
    function->number = number++;
    for (Proto* inner : std::span(function->p, function->sizep)) number = note_origin(inner, origin, number);
    return number;
}

}  // namespace

std::optional<int> take_line(std::string& message, std::string_view chunk_name) {
    if (!message.starts_with(std::string(chunk_name) + ":")) return std::nullopt;
    int line = 0;
    const char* end =
        std::from_chars(message.c_str() + chunk_name.size() + 1, message.c_str() + message.size(), line).ptr;
    if (!std::string_view(end).starts_with(": ")) return std::nullopt;
    message.erase(0, end + 2 - message.c_str());
    return line;
}

std::variant<Value, Fault> compile_on(lua_State* thread, const Chunk& chunk) {
    mote_Shared& shared = G(thread)->shared;
    shared.first_line = chunk.first_line;
    shared.watch = chunk.coverage != nullptr ? watch : nullptr;
    shared.watcher = chunk.coverage;
    std::vector<FoldedOverflow> overflows;
    shared.note_folding = note_folding;
    shared.folder = &overflows;

    const std::string name = std::string("=").append(chunk.name);
    const ptrdiff_t error_handler = std::exchange(thread->errfunc, 0);  // No cart code may run in here.
    const int status = luaL_loadbuffer(thread, chunk.code.data(), chunk.code.size(), name.c_str());
    thread->errfunc = error_handler;
    shared.folder = nullptr;
    const Value result = value_of(--thread->top);
    if (status == LUA_OK) {
        Proto* function = getproto(to_lua(&result));
        function->chunk = shared.chunks++;
        function->text = static_cast<ChunkTexts*>(shared.texts)->number_of(chunk.code);
        function->firstline = chunk.first_line;
        note_origin(function, *function, 0);
        for (const auto& [owner, pc, overflow] : overflows) mote_trap_step(owner, pc, &overflow);
        if (const auto map = LineMap::heading(chunk.code)) renumber(function, *map, chunk.first_line);
        return result;
    }
    if (status == LUA_ERRMEM) return Fault{.message = "out of memory"};

    Fault fault{.message = std::string(result.string()), .is_syntax_error = true};
    fault.line = take_line(fault.message, chunk.name).value_or(chunk.first_line);
    fault.column = column_of(chunk, fault.line, shared.unread);
    return fault;
}

}  // namespace mote
