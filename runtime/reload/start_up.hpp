// Runs a cart's top-level code and its _init in a console of their own, where they have no effect on the game
// or on the world.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "runtime/console/console.hpp"

namespace mote::reload {

using Modules = std::vector<std::shared_ptr<const Cart>>;

class StartUp {
public:
    // It starts as `game` did, but with the saves as they are now. `modules` take the place of the files of
    // their names.
    StartUp(Console& game, const Builtins& builtins, Storage& files, const std::shared_ptr<const Cart>& cart,
            Modules modules);

    // Loads a module that the game required only after its start-up. Gives any failure.
    std::optional<Failure> require(const Cart& module);

    Console& console() { return console_; }
    const ConsoleState& state() const { return console_.state(); }
    bool has_finished() const { return has_finished_; }
    // Whether it has _update60, _mainloop and any callback at all, which the console asks only once.
    const std::vector<bool>& callbacks() const { return callbacks_; }

private:
    struct Files : ComposedStorage {
        Files(Storage& others, Modules own)
            : ComposedStorage(others, others, empty_storage()), modules(std::move(own)) {}
        std::shared_ptr<const Cart> find_module(const Cart& from, const std::string& path) override;

        Modules modules;
    };

    void run(bool game_has_started);

    Files files_;
    Console console_;
    bool has_finished_ = false;
    std::vector<bool> callbacks_;
};

}  // namespace mote::reload
