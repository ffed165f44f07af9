// Works out which file in a SaveStore holds a save, even after its game has been moved or renamed.
//
// A cartdata save is found by its id alone. A cstore save is found by the game and by the path of the cart
// that was stored into. The game is identified by its id, or else by its folder. Each cstore file has an
// "owner" line that records all this, so that a game which has moved can recognise its saves.
#pragma once

#include "runtime/console/storage.hpp"
#include "runtime/session/save_store.hpp"

namespace mote {

struct FoundSave {
    enum class Origin {
        own_file,
        moved,         // The save is from the game's earlier place or name, where there is no cart now.
        before_id,     // The save is from before the game had an id. Other carts there may still use it.
        whole_cstore,  // The save is in the first format; see runtime/replay/save_migration.hpp.
    };

    Origin origin;
    std::string file;
    std::string text;  // In today's format.
};

class SaveFinder {
public:
    // `store` and `carts` must outlive the finder.
    SaveFinder(SaveStore& store, CartSource& carts) : store_(store), carts_(carts) {}

    // The file that the save belongs in, and the text for it.
    std::string file_of(const SaveId& id);
    std::string file_text(const SaveId& id, const Save& save);

    std::optional<FoundSave> find(const SaveId& id);

    // When a save of the first format has been migrated, a file with its name plus this suffix is put beside
    // it, so that it is not migrated again.
    static constexpr std::string_view migrated_mark = ".migrated";

private:
    struct Owner;

    std::string home_of(const SaveId& id);
    Owner owner_of(const SaveId& id, const std::string& game_id);
    bool exists(const std::string& real_path);
    bool has_moved_here(const Owner& old, const SaveId& id);
    std::optional<FoundSave> find_moved(const SaveId& id, const std::string& game_id);
    std::optional<FoundSave> find_whole_cstore(const SaveId& id);

    SaveStore& store_;
    CartSource& carts_;
};

// Serves a console the saves of a store, each as it was when it was first read.
class SaveReader : public SaveSource {
public:
    SaveReader(SaveStore& store, CartSource& carts) : finder_(store, carts) {}

    std::optional<std::string> read_save(const SaveId& id) override;
    void forget_saves() override { texts_.clear(); }

private:
    SaveFinder finder_;
    std::map<std::string, std::optional<std::string>> texts_;  // By name.
};

}  // namespace mote
