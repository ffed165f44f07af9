// Writes a play's saves to a SaveStore. No other code changes a stored save.
//
// A play is one run of a game, and several may share a save, in two windows or two tabs. So a write is a
// three-way merge: it takes a lock, reads the file, and changes only the slots, bytes or keys that this play
// has changed since it last wrote. If another play has changed one of those too, there is a conflict. Then
// one side wins, and the other side's save is kept as a copy beside the file.
//
// A jump is a rewind or the loading of a snapshot. It takes back this play's own changes, but never another
// play's.
#pragma once

#include <set>
#include <utility>
#include <variant>

#include "runtime/console/console.hpp"
#include "runtime/session/save_finder.hpp"

namespace mote {

class SaveWriter {
public:
    enum class OnConflict {
        keep_this,  // This play's changes win. It is for a host that cannot ask the player.
        ask,        // The other play's save stays until the player has answered.
    };

    // `storage` is the one that the console reads. Both it and `store` must outlive this.
    SaveWriter(Storage& storage, SaveStore& store, OnConflict on_conflict = OnConflict::keep_this);
    ~SaveWriter() { flush(); }
    SaveWriter(const SaveWriter&) = delete;
    SaveWriter& operator=(const SaveWriter&) = delete;

    // Takes note of a cartdata or cstore event, and ignores any other.
    void note(const Event& event);

    // Call after a jump, to take the saves back with the console.
    void follow_jump(const Console& console);

    // Call after a state from another run has been loaded. Nothing is written for that, and its saves count
    // as what this play has seen. So a change to a slot that has been saved again since is a conflict.
    void start_from(const Console& console);

    // Call after start_from if the state's own run could not write its saves. They are then written, unless
    // they conflict with the stored ones.
    void write_again();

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

    // What changes as a whole: a slot or a byte by its position, or a value of savedata by its key.
    using Part = std::variant<size_t, std::string>;

    // A part that another play had changed when this one came to write it.
    struct Displaced {
        std::string before;  // This play's value until then.
        std::string other;
    };

    struct Entry {
        SaveId id;
        Save seen;                        // This play's save when it last read or wrote the file.
        std::shared_ptr<const Save> now;  // This play's save now.
        // The parts that the cart, and not a jump, has changed since `seen`.
        std::set<Part> changed{};
        // A jump puts the other play's value back, or else leaves the stored one alone.
        std::map<Part, Displaced> displaced{};
        bool is_due = true;
        Choice choice = Choice::none;
        std::string own_copy;   // Where this play's save goes during a conflict.
        std::string last_copy;  // The latest copy that was kept of the other play's save.
        int copies_kept = 0;
    };

    struct Merged {
        Save save;
        std::map<Part, Displaced> displaced;
        bool has_conflict = false;
    };

    Save first_read(const SaveId& id);
    Entry& entry_for(const SaveId& id);
    static Merged merge(const Entry& entry, const Save& stored);

    void write(Entry& entry, const std::string& file);
    void write_beside(Entry& entry, const std::string& file);
    void keep_other(Entry& entry, const std::string& file, const std::string& text);
    void keep_copy(const std::string& copy, const std::string& text, const std::string& why);
    void retire_old_file(const FoundSave& found, const std::string& file);

    Storage& storage_;
    SaveStore& store_;
    SaveFinder finder_;
    OnConflict on_conflict_;
    std::map<std::string, Entry> entries_;  // By the name of the save.
    // GameSaves::found_missing of the state that the play started from.
    std::vector<uint64_t> missing_in_state_;
    std::set<std::string> failed_;
    std::vector<std::string> messages_;
    bool is_due_ = false;
    int frames_waited_ = 0;
};

}  // namespace mote
