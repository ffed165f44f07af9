// A program that has the console's screen, sound and input, and is no cart.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "runtime/console/input.hpp"
#include "runtime/machine/picture.hpp"

namespace mote {

// Ctrl with a letter arrives as that letter's control character in `typed`, so that it follows the keyboard's
// layout. Closing the window arrives as Ctrl+Q.
class App {
public:
    virtual ~App() = default;

    // Runs 1/60 s, and gives its sound.
    virtual std::span<const int16_t> step(const Input& input) = 0;
    // Takes input between steps, so that no click or key is merged with the next.
    virtual void react(const Input& input) = 0;
    // While it plays a game, it takes input only in steps.
    virtual bool is_playing() const = 0;

    virtual const Picture& picture() = 0;
    virtual std::string title() const = 0;
    virtual std::optional<std::string> take_copied() = 0;  // For the clipboard.
    virtual bool is_done() const = 0;
};

}  // namespace mote
