// The only code that changes a save.
//
// Several plays may share a save, in two windows or two tabs. So a write takes a lock, reads the file, and
// changes only the slots or bytes that this play has changed. If another play has changed one of those too,
// there is a conflict: one side's save stays, and the other's is kept as a copy beside it.
#pragma once

#include <set>
#include <utility>

#include "runtime/console/console.hpp"
#include "runtime/session/save_finder.hpp"

namespace mote {

class SaveWriter {
public:
    enum class OnConflict {
        keep_this,  // For a host with nobody to ask.
        ask,        // The other play's save stays until the player has answered.
    };

    // `storage` is the one that the console reads. Both it and `store` must outlive this.
    SaveWriter(Storage& storage, SaveStore& store, OnConflict on_conflict = OnConflict::keep_this);
    ~SaveWriter() { flush(); }
    SaveWriter(const SaveWriter&) = delete;
    SaveWriter& operator=(const SaveWriter&) = delete;

    // Takes note of a cartdata or cstore event, and ignores any other.
    void note(const Event& event);

    // Call when the console has been restored from a snapshot. The saves go back with it, except where
    // another play has changed them since.
    void follow_jump(const Console& console);

    // Call 60 times a second. Carts may save on every frame, so this writes only twice a second.
    void pass_frame();

    // Writes now. What cannot be written is tried again the next time.
    void flush();
    bool has_failed() const { return !failed_.empty(); }

    // Lines for the player, since the last call: a write that failed, or a copy that was kept.
    std::vector<std::string> take_messages() { return std::exchange(messages_, {}); }

    // Whether a conflict waits for the player to choose between this play's save and the other's.
    bool is_asking() const;
    void answer(bool keeps_this);

private:
    enum class Choice { none, asking, keep_this, keep_other };

    struct Entry {
        SaveId id;
        Save seen;                        // What this play had when it last read or wrote the file.
        std::shared_ptr<const Save> now;  // What it has now.
        std::vector<bool> is_new;         // For each byte: the cart has changed it since, and not a jump.
        std::vector<bool> is_not_ours;    // Another play had already stored the same there.
        bool is_due = true;
        Choice choice = Choice::none;
        std::string own_copy;   // Where this play's save goes during a conflict.
        std::string last_copy;  // Of the other play's.
        int copies_kept = 0;
    };

    struct Merged {
        Save save;
        std::vector<bool> is_not_ours;
        bool has_conflict = false;
    };

    Save first_read(const SaveId& id);
    Entry& entry_for(const SaveId& id);
    static Merged merge(const Entry& entry, const Save& stored);

    void write(Entry& entry, const std::string& file);
    void write_beside(Entry& entry, const std::string& file);
    void keep_other(Entry& entry, const std::string& file, const std::string& text);
    void keep_copy(const std::string& copy, const std::string& text, const std::string& why);
    void retire(const FoundSave& found, const std::string& file);

    Storage& storage_;
    SaveStore& store_;
    SaveFinder finder_;
    OnConflict on_conflict_;
    std::map<std::string, Entry> entries_;  // By the name of the save.
    std::set<std::string> failed_;
    std::vector<std::string> messages_;
    bool is_due_ = false;
    int frames_waited_ = 0;
};

}  // namespace mote
