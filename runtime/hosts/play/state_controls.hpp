// Saving and loading states as a player does it: in slots, by the quick keys or by a drop, and with one undo.
#pragma once

#include <optional>
#include <string>

#include "runtime/session/run/session.hpp"

namespace mote {

// The calls that give a string give a notice for the player, whether they worked or not.
class StateControls {
public:
    enum class Undoes { nothing, save, load };

    explicit StateControls(Session& session) : session_(session) {}

    std::string save(const std::string& slot);
    std::string load(const std::string& slot);
    std::string quick_save();
    std::string quick_load();
    // Loads a file over this game if it is of this game, and otherwise opens it alone. Throws FileError.
    std::string open(const std::string& path);

    Undoes undoes() const { return undo_.game == session_.games_left() ? undo_.kind : Undoes::nothing; }
    // The state that an undo would bring back, in either form. Nothing if it would empty a slot.
    const std::optional<std::string>& undo_state() const { return undo_.state; }
    std::string undo();

private:
    struct Undo {
        Undoes kind = Undoes::nothing;
        int game = 0;
        std::string slot{};
        std::optional<std::string> state{};
    };

    void write(const std::string& slot);
    Undo undo_of_load();

    Session& session_;
    Undo undo_;
    bool has_snapshot_ = false;  // The timeline's quick save, if it has one, is the one in the slot.
};

}  // namespace mote
