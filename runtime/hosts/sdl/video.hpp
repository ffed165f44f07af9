// The window itself, and the picture in it.
#pragma once

#include <optional>
#include <string>

#include "runtime/hosts/sdl/sdl.hpp"
#include "runtime/hosts/sdl/window.hpp"
#include "runtime/machine/geometry.hpp"
#include "runtime/machine/picture.hpp"

namespace mote {

// Where the screen goes in a drawing area: in the middle, at the largest whole-number scale that fits.
Rect fit_screen(Point area);

// The screen pixel under a point of the window. On a high-DPI display a window has fewer points than pixels.
Point screen_pixel(Point point, Point window_points, Point window_pixels);

class Video {
public:
    // Throws NoWindow. With no scale, it picks one that suits the display.
    explicit Video(const WindowOptions& options);

    // May wait for the display's next refresh.
    void show(const Picture& picture);

    void set_title(const std::string& title);
    void toggle_fullscreen();
    Point screen_pixel(Point window_point) const;

private:
    Point pixels() const;

    sdl::Subsystem subsystem_{SDL_INIT_VIDEO};
    sdl::Owned<SDL_Window> window_;
    sdl::Owned<SDL_Renderer> renderer_;
    sdl::Owned<SDL_Texture> texture_;
};

}  // namespace mote
