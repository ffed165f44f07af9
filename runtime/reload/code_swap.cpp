#include "runtime/reload/code_swap.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>

#include "runtime/cart/p8scii.hpp"
#include "runtime/inspect/variables.hpp"
#include "runtime/script/line_map.hpp"

#include "runtime/script/lua.hpp"

namespace mote::reload {
namespace {

// The first instruction that a call which stands at `pc` may yet run.
int first_to_come(const Outline::Function& function, int pc) {
    for (int before = none; before != pc;) {
        before = pc;
        for (const Outline::Loop& loop : function.loops) {
            if (loop.last >= pc) pc = std::min(pc, loop.first);
        }
    }
    return pc;
}

bool will_loop(const Outline::Function& function, int first) {
    return std::ranges::any_of(function.loops, [&](const Outline::Loop& loop) { return loop.last >= first; });
}

bool ends_alike(const Outline::Function& old, const Outline::Function& now, int first) {
    const auto rest = std::span(old.meanings).subspan(first);
    return rest.size() <= now.meanings.size() &&
           std::ranges::equal(rest, std::span(now.meanings).last(rest.size()));
}

// The text that a version goes by from now on, and the lines that compiling it gives.
std::pair<std::string, Outline> renumbered(const EditedFile& file, const Version& version) {
    if (version.is_up_to_date) return {file.new_text, file.outline};
    const std::vector<int> moves = line_moves(file.old_code, file.new_code);
    const auto earlier = LineMap::heading(version.text);
    const std::string_view text = LineMap::after_heading(version.text);
    std::vector<int> lines(std::ranges::count(text, '\n') + 1);
    for (int line = 0; line < std::ssize(lines); ++line)
        lines[line] = moves[std::clamp<int>(earlier ? earlier->at(line) : line, 0, std::ssize(moves) - 1)];

    const LineMap map(lines);
    const std::string headed = map.to_heading().append(text);
    auto outline = outline_of(headed);
    if (!std::holds_alternative<Outline>(outline)) throw OutOfMemory();
    return {headed, std::get<Outline>(std::move(outline))};
}

}  // namespace

CodeSwap::CodeSwap(Edit& edit, const Heaps& heaps, Importer& importer, bool has_own_loop)
    : edit_(edit),
      old_(heaps.old),
      fresh_(heaps.fresh),
      live_(heaps.live),
      importer_(importer),
      has_own_loop_(has_own_loop) {
    visit_objects(live_.heap, [&](Value object) {
        in_use_.insert(object_of(object));
        return false;
    });
    for (GCObject* object : live_.objects) {
        if (object->gch.tt != LUA_TLCL) continue;
        for (const auto& [name, upvalue] : live_.upvalues_of(object->cl.l)) {
            if (!name.is_top_level) users_.emplace(upvalue, &object->cl.l);
        }
    }
    for (GCObject* object : live_.objects) {
        if (object->gch.tt == LUA_TLCL) replace(object->cl.l);
    }
    for (GCObject* object : live_.objects) {
        if (object->gch.tt == LUA_TTHREAD) move_calls(object->th);
    }
}

void CodeSwap::replace(LClosure& closure) {
    const Version* version = live_.version_of(*closure.p);
    if (version == nullptr || version->is_up_to_date) return;
    const int number = version->match.functions[closure.p->number];
    if (number == none) {
        lost_[&closure] = edit_.describe(*version, closure.p->number);
        return;
    }

    const EditedFile& file = edit_.files[version->file];
    const Version& now = *edit_.version_of(version->file, file.new_text);
    std::vector<UpVal*> upvalues;
    for (const auto& [owner, local] : file.outline.functions[number].upvalues) {
        const VariableName name = edit_.name_of_local(now, owner, local);
        const Outline::Local* declared =
            name.is_top_level ? nullptr : &file.outline.functions[owner].locals[local];
        upvalues.push_back(find_variable(closure, name, declared));
        if (upvalues.back() != nullptr) continue;
        if (!in_use_.contains(obj2gco(&closure))) return;
        throw Impossible(fmt::format("{} now uses the local '{}', which its live copies have not kept",
                                     edit_.describe(now, number), readable(name.name)));
    }

    Proto* code = importer_.function(version->file, number);
    Closure* replacement = luaF_newLclosure(live_.main, code->sizeupvalues);
    replacement->l.p = code;
    replacement->l.serial = closure.serial;
    std::ranges::copy(upvalues, +replacement->l.upvals);
    replacements_[&closure] = obj2gco(replacement);
    if (closure.p->cache != nullptr && &closure.p->cache->l == &closure) {
        closure.p->cache = nullptr;
        code->cache = replacement;
    }
}

// A local of an enclosing call lives on only if some closure has captured it.
UpVal* CodeSwap::find_variable(LClosure& closure, const VariableName& name, const Outline::Local* declared) {
    const auto upvalue_in = [&](HeapView& view, const LClosure& holder) -> UpVal* {
        for (const auto& [each, upvalue] : view.upvalues_of(holder)) {
            if (each == name) return upvalue;
        }
        return nullptr;
    };
    if (UpVal* own = upvalue_in(live_, closure)) return own;
    if (name.is_top_level) {
        const bool is_known = live_.top_level.contains(name) || fresh_.top_level.contains(name);
        return is_known || in_use_.contains(obj2gco(&closure)) ? importer_.import_variable(name) : nullptr;
    }
    // Two closures that share one local of a function were made by the same call of it.
    for (const auto& [shared_name, shared] : live_.upvalues_of(closure)) {
        if (shared_name.owner != name.owner || shared_name.is_top_level || declared->is_in_loop) continue;
        for (auto [user, end] = users_.equal_range(shared); user != end; ++user) {
            if (UpVal* found = upvalue_in(live_, *user->second)) return found;
        }
    }
    const Value origin = importer_.origin_of(value_for(&closure));
    UpVal* made = origin.is_nil() ? nullptr : upvalue_in(fresh_, *clLvalue(to_lua(&origin)));
    return made != nullptr ? importer_.import_variable(name, made) : nullptr;
}

void CodeSwap::move_calls(lua_State& thread) {
    for (CallInfo* call = thread.ci; call != &thread.base_ci; call = call->previous) {
        if (!isLua(call)) continue;
        const Proto& old = *ci_func(call)->p;
        const Version* version = live_.version_of(old);
        if (version == nullptr || version->is_up_to_date) continue;
        if (has_own_loop_ && &thread == live_.script.thread(Script::Task::main))
            check_way_to_loop(*call, *version);
        const auto replacement = replacements_.find(ci_func(call));
        Proto* now = replacement != replacements_.end() ? replacement->second->cl.l.p : nullptr;
        if (now != nullptr && edit_.files[version->file].outline.functions[now->number].shape ==
                                  version->outline.functions[old.number].shape) {
            call->u.l.savedpc = now->steps + (call->u.l.savedpc - old.steps);
            *from_lua_slot(call->func) = value_for(replacement->second);
        } else {
            left_calls_.insert(from_lua_slot(call->func));
            if (thread.status == LUA_YIELD && in_use_.contains(obj2gco(&thread)))
                leave_call(thread, *call, *version);
        }
    }
}

// What a main loop's function did before the loop is not done again. Only a change to top-level code that the
// start-up has got through can be merged.
void CodeSwap::check_way_to_loop(const CallInfo& call, const Version& version) const {
    const Proto& code = *ci_func(&call)->p;
    const Outline::Function& old = version.outline.functions[code.number];
    const int number = version.match.functions[code.number];
    const int end = first_to_come(old, std::max(0, pcRel(call.u.l.savedpc, &code)));
    if (number == none || !will_loop(old, end)) return;
    int start = 0;
    if (const auto left = old_.instructions_left.find(version.file); code.number == 0)
        start = left != old_.instructions_left.end() ? std::max(0, code.sizecode - left->second) : end;
    if (start >= end) return;
    const std::vector<uint64_t>& now = edit_.files[version.file].outline.functions[number].own_meanings;
    if (!std::ranges::search(now, std::span(old.own_meanings).subspan(start, end - start)).empty()) return;
    throw Impossible(
        fmt::format("{} has changed before its main loop", edit_.describe(version, code.number)));
}

void CodeSwap::leave_call(const lua_State& thread, const CallInfo& call, const Version& version) {
    const Proto& code = *ci_func(&call)->p;
    const Outline::Function& old = version.outline.functions[code.number];
    const int first = first_to_come(old, std::max(0, pcRel(call.u.l.savedpc, &code)));
    const int number = version.match.functions[code.number];
    if (number != none && ends_alike(old, edit_.files[version.file].outline.functions[number], first)) return;

    const bool is_main = &thread == live_.script.thread(Script::Task::main);
    const std::string function = edit_.describe(version, code.number);
    if (is_main && has_own_loop_ && (will_loop(old, first) || code.number == 0))
        throw Impossible(fmt::format("the main loop is running in {}, which has changed", function));
    note_names(version.outline, code.number);
    if (!is_main)
        notes.insert(fmt::format("a coroutine is in {}, and finishes that call in the old code", function));
}

void CodeSwap::note_names(const Outline& outline, int function) {
    const Outline::Function& code = outline.functions[function];
    names_in_use.insert(code.strings.begin(), code.strings.end());
    for (const int inner : code.inner) note_names(outline, inner);
}

void CodeSwap::change_references() {
    // New objects may hold old closures, and new closures lead to more new objects.
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (GCObject* object : all_objects(live_.main)) {
            for_each_slot(object, [&](Value& slot) {
                const bool is_dead = ttisdeadkey(to_lua(&slot));
                const auto replacement =
                    replacements_.find(is_dead ? deadvalue(to_lua(&slot)) : object_of(slot));
                if (replacement == replacements_.end() || left_calls_.contains(&slot)) return;
                slot = value_for(replacement->second);
                if (is_dead) setdeadvalue(to_lua(&slot));
                has_changed = true;
            });
        }
    }
}

void CodeSwap::note_lost_functions() {
    visit_objects(live_.heap, [&](Value object) {
        if (!ttisLclosure(to_lua(&object))) return false;
        const auto lost = lost_.find(clLvalue(to_lua(&object)));
        if (lost != lost_.end())
            notes.insert(fmt::format("the game still holds {}, which the code no longer has", lost->second));
        return false;
    });
}

// Nothing is allocated, so after an edit of comments the game goes on exactly as it would have.
void follow_lines(const Edit& edit, HeapView& live) {
    std::vector<std::pair<Proto*, const Version*>> functions;
    for (GCObject* object : live.objects) {
        if (object->gch.tt == LUA_TPROTO) functions.emplace_back(&object->p, live.version_of(object->p));
    }
    auto& texts = *static_cast<ChunkTexts*>(G(live.main)->shared.texts);
    std::map<const Version*, std::pair<int, Outline>> moved;
    for (const auto& [function, version] : functions) {
        if (version == nullptr) continue;
        const EditedFile& file = edit.files[version->file];
        if (!moved.contains(version)) {
            auto [text, outline] = renumbered(file, *version);
            moved[version] = {texts.number_of(text), std::move(outline)};
        }
        const auto& [text, outline] = moved[version];
        const Outline::Function& now = outline.functions[function->number];
        function->text = text;
        function->firstline = file.first_line;
        std::ranges::transform(now.lines, function->lineinfo,
                               [&](int line) { return file.first_line + line; });
        if (function->number == 0) continue;
        function->linedefined = file.first_line + now.first_line;
        function->lastlinedefined = file.first_line + now.last_line;
    }
}

}  // namespace mote::reload
