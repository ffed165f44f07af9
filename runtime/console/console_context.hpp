#pragma once

#include <map>
#include <vector>

#include "runtime/base/file_names.hpp"
#include "runtime/console/console_state.hpp"
#include "runtime/console/event.hpp"
#include "runtime/console/storage.hpp"

namespace mote {

// The lines that have run of each cart, and of each file that one requires.
using CartCoverage = std::map<std::shared_ptr<const Cart>, Coverage>;

// A console's state together with its ways to the world outside, which are no part of a snapshot. Most
// builtins need only the state. Those that read a cart or a save, or that have an effect, take this.
struct ConsoleContext : ConsoleState {
    Storage* storage = nullptr;
    CartCoverage* coverage = nullptr;
    std::vector<Event> events;  // Of this frame.

    std::string path_in_game(const Cart& file) const {
        return mote::path_in_game(*storage, *game.first_cart, file);
    }

    // Event::path for a file that the running cart names.
    std::string path_of_name(const std::string& name) const {
        return name.starts_with('/') ? name : folder_of(path_in_game(*running.cart)) + name;
    }

    Coverage* coverage_of(const std::shared_ptr<const Cart>& code) const {
        return coverage != nullptr ? &(*coverage)[code] : nullptr;
    }

    void warn_once(const std::string& message) {
        constexpr size_t most_warnings = 20;
        if (output.warnings.size() >= most_warnings || std::ranges::count(output.warnings, message) > 0)
            return;
        output.warnings.push_back(message);
        events.push_back({.kind = Event::Kind::warning, .data = running.cart->path + ": " + message});
    }
};

}  // namespace mote
