// A merge of three heaps: what the old code's start-up makes, what the new code's makes, and the running
// game. Wherever the first two differ, and the game still has what the old one gave it, it gets the new
// value.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "runtime/reload/importer.hpp"

namespace mote::reload {

// Call before objects are paired. A variable that has been made local, or global, keeps its value.
void follow_changes_of_scope(const Heaps& heaps);

class DataMerge {
public:
    struct Options {
        std::set<std::string, std::less<>> names_in_use;  // By old code that is still running.
        bool spares_lists = false;                        // What is in lists is added to, but not changed.
    };

    DataMerge(const Edit& edit, const Heaps& heaps, const Counterparts& to_new, const Counterparts& to_live,
              Importer& importer, Options options);

    // Returns the names whose new values were not taken, since the game has changed them. Throws Impossible.
    std::set<std::string> run();

private:
    struct Slot {
        std::string_view name;
        Value old, fresh, live;
    };

    bool takes(const Slot& slot);
    bool may_remove(Value key, Value old) const;
    void refuse_renaming(const std::vector<Slot>& gone, const std::vector<Slot>& come) const;
    void refuse_renamed_fields(Table old, Table fresh, Table live) const;
    void refuse_renamed_locals() const;
    void merge_table(Table old, Table fresh, Table live, bool is_in_list);
    void merge_entry(Table old, Table fresh, Table live, Value old_key, Value new_key);
    void merge_closure(const LClosure& old, const LClosure& fresh, const LClosure& live);
    void merge_top_level();
    void merge_modules();

    const Edit& edit_;
    Heaps heaps_;
    const Counterparts& to_new_;
    const Counterparts& to_live_;
    Importer& importer_;
    Options options_;
    std::set<std::string_view> keys_set_;       // By functions of the new code.
    std::set<std::string_view> names_in_code_;  // Of globals and fields, in the new code.
    std::set<const void*> merged_;              // Upvalues, which several closures may share.
    std::set<std::string> kept_;
};

}  // namespace mote::reload
