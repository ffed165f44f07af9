// A replay must read the same saves and standard input as the play did. RecordingStorage collects them while
// a play is recorded, and RecordedReadings serves them when it is replayed.
#pragma once

#include <utility>

#include "runtime/console/storage.hpp"
#include "runtime/replay/recording.hpp"

namespace mote {

// Serves a recording's saves and standard input. Use it as those two parts of a ComposedStorage.
class RecordedReadings : public SaveSource, public InputSource {
public:
    explicit RecordedReadings(Readings readings) : readings_(std::move(readings)) {}

    std::optional<std::string> read_save(const SaveId& id) override;
    std::string read_input(size_t offset, size_t count) override;
    std::string read_input_file(size_t offset, size_t count) override;

private:
    Readings readings_;
};

// Passes on all that another storage gives, and notes it for a recording.
class RecordingStorage : public ComposedStorage {
public:
    // `game` is the cart that the play starts with.
    RecordingStorage(Storage& storage, std::shared_ptr<const Cart> game)
        : ComposedStorage(storage, storage, storage), game_(std::move(game)) {}

    std::shared_ptr<const Cart> find_cart(const Cart& from, const std::string& name) override;
    std::shared_ptr<const Cart> find_module(const Cart& from, const std::string& path) override;
    std::optional<std::string> read_save(const SaveId& id) override;
    std::string read_input(size_t offset, size_t count) override;
    std::string read_input_file(size_t offset, size_t count) override;

    const Readings& readings() const { return readings_; }
    Recording::Files files() const;

private:
    using Noted = std::map<std::string, std::shared_ptr<const Cart>>;  // By their path in the game.

    std::shared_ptr<const Cart> note(std::shared_ptr<const Cart> file, Noted& noted);

    std::shared_ptr<const Cart> game_;
    Readings readings_;
    Noted carts_;
    Noted modules_;
};

// The paths of the game's files, its first cart included, that have changed since it was recorded.
std::vector<std::string> changed_files(const Recording& recording, const Cart& game, CartSource& carts);

}  // namespace mote
