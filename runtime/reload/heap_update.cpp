#include "runtime/reload/heap_update.hpp"

#include <utility>

#include "runtime/reload/code_swap.hpp"

#include "runtime/script/lua.hpp"

namespace mote::reload {

HeapNews update_heap(Edit& edit, const Heaps& heaps, HeapUpdate update) {
    // Objects are known by their addresses, so no garbage may be collected until all is done.
    constexpr int credit = 1 << 29;
    for (const HeapView* view : {&heaps.old, &heaps.fresh, &heaps.live}) G(view->main)->GCdebt -= credit;

    follow_changes_of_scope(heaps);
    const auto file_count = static_cast<int>(edit.files.size());
    const Counterparts to_new(heaps.old, heaps.fresh, file_count, false);
    const Counterparts to_live(heaps.old, heaps.live, file_count, true);
    Importer importer(edit, heaps.fresh, heaps.live, to_new, to_live);
    CodeSwap swap(edit, heaps, importer, update.has_own_loop);
    HeapNews news;
    news.kept =
        DataMerge(edit, heaps, to_new, to_live, importer, {swap.names_in_use, update.spares_lists}).run();
    swap.change_references();
    swap.note_lost_functions();
    news.notes = swap.notes;
    follow_lines(edit, heaps.live);

    lua_State* main = heaps.live.main;
    mote_collect(main);
    if (G(main)->shared.live_bytes > G(main)->shared.byte_limit) throw OutOfMemory();
    return news;
}

std::string text_to_start(const Script& script) {
    const lua_State* task = script.thread(Script::Task::main);
    return std::string(
        static_cast<const ChunkTexts*>(G(task)->shared.texts)->text(getproto(task->top - 1)->text));
}

}  // namespace mote::reload
