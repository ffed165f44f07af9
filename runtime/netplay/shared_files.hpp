// The files that a game has opened online, as all sides see them: other carts, modules, pictures, lists of
// carts, and saves.
//
// Only the host's true game reads a disk. Each thing that it asks for is noted with its answer, and sent to
// the guests. Every other console reads those answers and nothing else. So a guest's own files are out of
// reach, and a guest has no way to ask for one of the host's.
#pragma once

#include <compare>
#include <map>

#include "runtime/console/console_state.hpp"
#include "runtime/console/storage.hpp"

namespace mote {

struct FileQuestion {
    enum class Kind { cart, module, picture, list, save, folder };

    Kind kind = Kind::cart;
    std::string from;  // The cart that asks, by its path in the game.
    std::string name;

    auto operator<=>(const FileQuestion&) const = default;
};

// At most one of these is set. With none, there is no such file.
struct FileAnswer {
    std::shared_ptr<const Cart> cart{};
    std::shared_ptr<const SourcePicture> picture{};
    std::vector<std::string> names{};  // For a folder, where it really is, from the game's.
    std::optional<std::string> save{};
    std::optional<std::string> error{};
};

// Gives a console the answers of `ask`. Its streams are empty.
class AnsweringStorage : public Storage {
public:
    std::shared_ptr<const Cart> find_cart(const Cart& from, const std::string& name) override;
    std::shared_ptr<const Cart> find_module(const Cart& from, const std::string& path) override;
    std::shared_ptr<const SourcePicture> find_picture(const Cart& from, const std::string& path) override;
    std::vector<std::string> list_carts(const Cart& from, const std::string& folder) override;
    std::optional<std::string> read_save(const SaveId& id) override;

protected:
    virtual std::string path_of(const Cart& cart) = 0;
    // `from` is null for a save, and `save` for the rest.
    virtual FileAnswer ask(const FileQuestion& question, const Cart* from, const SaveId* save) = 0;

private:
    FileAnswer answer(FileQuestion::Kind kind, const std::string& name, const Cart* from,
                      const SaveId* save = nullptr);
};

class SharedFiles : public AnsweringStorage {
public:
    // Its carts get paths as if the game lay in `folder`.
    explicit SharedFiles(std::string folder = "") : folder_(std::move(folder)) {}

    // Takes a question with its answer, as a stranger's bytes. Throws BadData.
    void add(std::string_view file);
    // Saves have room of their own, since a game that was denied one would write over it.
    bool has_room_for(size_t size, bool is_save) const;
    const std::vector<std::string>& files() const { return files_; }  // As `add` was given them.

    // All of them as one text, for a guest's recording, and back.
    std::string to_bytes() const;
    void add_all(std::string_view bytes);

    // How often a console has asked what has no answer here. It was then told that there is no such file.
    int64_t misses() const { return misses_; }

    // A save is named by where its cart really is, which a link or a ".." can hide.
    std::string real_folder(const std::string& folder) override;

private:
    std::string path_of(const Cart& cart) override;
    FileAnswer ask(const FileQuestion& question, const Cart* from, const SaveId* save) override;

    std::string folder_;
    std::map<FileQuestion, FileAnswer> answers_;
    std::vector<std::string> files_;
    size_t size_of_saves_ = 0;
    size_t size_of_others_ = 0;
    int64_t misses_ = 0;
};

// What the host's true game reads through.
class SharingStorage : public AnsweringStorage {
public:
    // `own` and `shared` must outlive this.
    SharingStorage(Storage& own, const ConsoleState& game, SharedFiles& shared);

    std::string real_folder(const std::string& folder) override { return own_.real_folder(folder); }
    std::vector<std::string> files_in(const std::string& folder) override { return own_.files_in(folder); }

    // Whether a file has been kept from the game, since there was no room to share it.
    bool has_overflowed() const { return has_overflowed_; }

private:
    std::string path_of(const Cart& cart) override;
    FileAnswer ask(const FileQuestion& question, const Cart* from, const SaveId* save) override;
    FileAnswer read(const FileQuestion& question, const Cart* from, const SaveId* save);
    bool share(const FileQuestion& question, const FileAnswer& given);
    void share_folder_of(const Cart& cart);

    Storage& own_;
    std::shared_ptr<const Cart> game_;
    SharedFiles& shared_;
    std::map<FileQuestion, FileAnswer> answers_;  // With the carts as the host has them.
    bool has_overflowed_ = false;
};

}  // namespace mote
