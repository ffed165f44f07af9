// A program that has the console's screen, sound and input, and is no cart.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>

#include "runtime/console/input.hpp"
#include "runtime/machine/assets.hpp"
#include "runtime/machine/geometry.hpp"
#include "runtime/machine/picture.hpp"

namespace mote {

// The colours of a canvas: the console's first sixteen, and then two greys that no sprite can have.
constexpr auto canvas_palette = [] {
    std::array<uint32_t, 18> colours{};
    std::copy_n(palette.begin(), 16, colours.begin());
    colours[16] = 0x2c2c30;
    colours[17] = 0x3e3e44;
    return colours;
}();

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

    // An app may fill the window with a canvas, whose size the host gives it. The mouse is then in the
    // canvas's pixels. While there is no canvas, the host shows `picture` as it would a game's.
    virtual void resize(Point /*size*/) {}
    virtual const Bitmap* canvas() { return nullptr; }
    virtual const Picture& picture() = 0;
    virtual std::string title() const = 0;
    virtual std::optional<std::string> take_copied() = 0;  // For the clipboard.
    virtual bool is_done() const = 0;
};

}  // namespace mote
