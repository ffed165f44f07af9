// The saves of a game, which in netplay must read alike on two machines that have different ones.
//
// A front end sends a guest the host's state and then only buttons, so a core cannot ask for a file later.
// So when netplay starts, the host shares the saves that the game has read and those that its code names, and
// these travel with each state. Any other save is missing for both sides, and the host leaves its file alone.
// A guest reads and writes none of its own.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

#include "runtime/console/console_state.hpp"
#include "runtime/session/disk/save_folder.hpp"
#include "runtime/session/save_finder.hpp"

namespace mote {

class NetplaySaves : public SaveSource {
public:
    using Reporter = std::function<void(const std::string& line)>;
    using Texts = std::map<std::string, std::string>;  // By the name of the save.

    // With an empty `folder`, there are no saves. `carts` must outlive it.
    NetplaySaves(const std::string& folder, CartSource& carts, Reporter report);

    // Where the driver is to write, or null.
    SaveStore* store() { return folder_.path().empty() ? nullptr : &folder_; }

    std::optional<std::string> read_save(const SaveId& id) override;
    void forget_saves() override;

    void start_sharing(const ConsoleState& game);
    void stop_sharing() { is_sharing_ = false; }
    const Texts& shared() const { return shared_; }

    // From now on, the game is another player's, and has these saves.
    void become_guest(Texts hosts);
    bool is_guest() const { return folder_.is_closed; }
    // Whether the game has saves that are not the stored ones, and so are not written.
    bool are_withheld() const { return is_guest() || !folder_.closed_files.empty(); }
    // Call when a play of this player's own has begun, outside netplay.
    void use_own_again();

private:
    // A SaveWriter changes a save only while it holds its lock, so one that it cannot lock stays as it is.
    struct GuardedFolder : SaveFolder {
        using SaveFolder::SaveFolder;

        void with_lock(const std::string& name, const std::function<void()>& work) override {
            if (!is_closed && !closed_files.contains(name)) SaveFolder::with_lock(name, work);
        }

        bool is_closed = false;
        std::set<std::string> closed_files;
    };

    std::optional<std::string> read_own(const SaveId& id);

    GuardedFolder folder_;
    SaveFinder finder_;
    SaveReader reader_;
    Reporter report_;
    Texts shared_;  // Outside netplay, those that would be shared so far.
    bool is_sharing_ = false;
};

}  // namespace mote
