// Which file of a store holds a save.
//
// A cartdata save goes by its id alone. A cstore save goes by the game and by the path of the cart that was
// stored into. The game is known by its id, or else by its folder. Each cstore file says whose it is, so that
// a game which has been moved or renamed can find its saves again.
#pragma once

#include "runtime/console/storage.hpp"
#include "runtime/session/save_store.hpp"

namespace mote {

struct FoundSave {
    enum class Origin {
        own_file,
        moved,         // The game had another place or name, and nothing is there now.
        before_id,     // The game had no id. Carts beside it that have none may still use the file.
        whole_cstore,  // See save_migration.hpp.
    };

    Origin origin;
    std::string file;
    std::string text;  // In today's format.
};

class SaveFinder {
public:
    // Both must outlive it.
    SaveFinder(SaveStore& store, CartSource& carts) : store_(store), carts_(carts) {}

    // The file that the save belongs in, and the text for it.
    std::string file_of(const SaveId& id);
    std::string file_text(const SaveId& id, const Save& save);

    std::optional<FoundSave> find(const SaveId& id);

    // A save of the first format that has been migrated has a file of its name and this beside it.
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

private:
    SaveFinder finder_;
    std::map<std::string, std::optional<std::string>> texts_;  // By name.
};

}  // namespace mote
