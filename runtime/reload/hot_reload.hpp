// Hot reload: puts the edited files of a game into the console that is playing it. docs/design/hot-reload.md
// says how.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "runtime/console/console.hpp"

namespace mote {

struct Reload {
    enum class Outcome {
        done,
        mistake,     // The new code does not compile, or fails as it starts up.
        impossible,  // The game must start again to take the change.
    };

    Outcome outcome = Outcome::done;
    Failure mistake{};
    std::string reason{};              // Why it is impossible.
    std::vector<std::string> notes{};  // What was done other than the author might expect.

    static Reload impossible(std::string reason);
};

// Call between frames, with the cart running. `game` is the new version of the console's first cart, and
// `files` must give the new versions of the rest; what it throws is passed on. Unless the outcome is `done`,
// the console is as it was. Otherwise, call Driver::start_new_history.
Reload hot_reload(Console& console, const Builtins& builtins, Storage& files,
                  const std::shared_ptr<const Cart>& game);

}  // namespace mote
