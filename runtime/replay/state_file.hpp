// A state: one moment of a play, as bytes that are the same on every host and open in every later Mote.
// docs/reference/states.md gives the format.
//
// These functions work on the plain form, which is quick to make. A file holds it compressed; see
// session/run/state_files.hpp.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/console/console.hpp"

namespace mote {

// Why a state cannot be loaded. what() is the cause, which reads well after the file's name and a colon.
class StateError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// What a list of states shows of each. The text is a stranger's.
struct StateSummary {
    std::string title;  // UTF-8, and empty if the cart has none.
    std::string cart;   // The name of the file that the game starts with.
    int64_t frame = 0;
    Picture picture{};
};

// A state that has been read, and checked as far as it can be without a console.
struct SavedState {
    std::string bytes;  // The plain form.
    StateSummary summary;
    ConsoleState console;
    std::string heap;

    // The carts and modules that it carries. The game starts with the first.
    std::vector<std::shared_ptr<const Cart>> carts() const;
};

// Call between frames. The console must have had its sound on, or else the state goes on with other samples
// than an unbroken play would.
std::string save_state(Console& console);
void save_state(Console& console, ByteWriter& out);  // Which must be empty.

// Gives a plain form whose body has been changed its right size and checksum. Tests forge states with it.
void seal_state(std::span<char> plain);

// The rest throw StateError.

// Reads a state that is to go on alone. Its carts get paths as if they lay in `folder`.
SavedState read_state(std::string_view bytes, const std::string& folder = "");

// Reads a state of this game. It is refused if the cart, or another file of the game that it carries and that
// `carts` has, is not as it was.
SavedState read_state(std::string_view bytes, const std::shared_ptr<const Cart>& game, CartSource& carts);

// If it throws, the console is as it was. Hosts use Driver::load_state.
void load_state(Console& console, const SavedState& state);

// For a state that a game is to start from. A heap is checked only as it is loaded, so this tries it on a
// scratch console, before anything changes.
void check_playable(const Builtins& builtins, const SavedState& state);

// How a state starts, and what is known from its first bytes alone.
struct StateStart {
    static constexpr std::string_view signature = "mote state ";
    static constexpr size_t longest = 32 << 10;  // The summary lies within this much of the plain form.

    // Checks the first line, and gives what follows it.
    static std::string_view after_first_line(std::string_view bytes);
    // The size of the whole plain form. Whatever follows that is ignored.
    static size_t size(std::string_view start);
    static StateSummary summary(std::string_view start);
};

}  // namespace mote
