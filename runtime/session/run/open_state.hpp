// Reads states from disk. Every error is a FileError, whose text is "FILE: cause".
#pragma once

#include <memory>
#include <string>

#include "runtime/base/file_error.hpp"
#include "runtime/base/limits.hpp"
#include "runtime/replay/state_file.hpp"

namespace mote {

// Packing adds a little to a state that it cannot shrink.
constexpr Limit state_file_size{limit::state_size.most + (1 << 20), "bytes in the state's file"};

bool has_state_name(const std::string& path);

// The plain form of the state in a file.
std::string read_state_file(const std::string& path);

// A state that is to go on alone, as if its carts lay beside its file.
std::shared_ptr<const SavedState> open_state(const std::string& path);
// A state of this game, which must not have changed.
std::shared_ptr<const SavedState> open_state(const std::string& path, const std::shared_ptr<const Cart>& game,
                                             CartSource& carts);

// An error's text without the file's name, for a screen that has no room for it.
std::string cause_of(const std::exception& error, const std::string& path);

// Runs `work`, and names the file in any StateError. Loading a state needs this too, since its heap is
// checked only then.
template <class Work>
auto naming_state_file(const std::string& path, Work work) {
    try {
        return work();
    } catch (const StateError& error) {
        throw FileError(path, error.what());
    }
}

}  // namespace mote
