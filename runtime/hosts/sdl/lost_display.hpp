// Outlives the display. When the connection to an X server breaks, Xlib calls a handler and then ends the
// process, with nothing saved. Our handler throws instead, out through Xlib and SDL. Neither can be trusted
// after that, so nothing calls them again, not even to clean up.
#pragma once

#include <functional>

namespace mote {

// Call when the window is open. From then on, all use of it must be inside while_connected.
void watch_for_lost_display();

// Runs `action` unless the display has gone, and leaves it at once if the display goes. That asks to quit.
void while_connected(const std::function<void()>& action);

// For a loss that SDL tells of by itself, as it does under Wayland.
[[noreturn]] void abandon_display();

}  // namespace mote
