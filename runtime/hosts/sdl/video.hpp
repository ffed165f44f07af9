// The window itself, and the picture in it.
#pragma once

#include <optional>
#include <string>
#include <variant>

#include "runtime/hosts/sdl/sdl.hpp"
#include "runtime/hosts/sdl/window.hpp"
#include "runtime/machine/geometry.hpp"
#include "runtime/machine/picture.hpp"
#include "runtime/session/pacer.hpp"

namespace mote {

// Where the screen goes in a drawing area: in the middle, as large as the scaling allows.
Rect fit_screen(Point area, Scaling scaling = Scaling::whole);

// The screen pixel under a point of the window. On a high-DPI display a window has fewer points than pixels.
Point screen_pixel(Point point, Point window_points, Point window_pixels, Scaling scaling = Scaling::whole);

// The whole scale at which a canvas fills a drawing area. It is less than `wanted` if the canvas would
// otherwise be smaller than the console's screen.
int canvas_scale(Point area, int wanted);

class Video {
public:
    // Throws NoWindow. The options come before the settings. With neither, it picks a size that suits the
    // display.
    Video(const WindowOptions& options, const WindowSettings& settings);

    // May wait for the display's next refresh.
    void show(const Picture& picture);
    // The same, but only if the picture or the window has changed. Returns whether it has.
    bool show_if_changed(const Picture& picture);
    bool show_if_changed(const Bitmap& canvas);
    void handle(const SDL_Event& event);

    void set_title(const std::string& title);
    bool is_fullscreen() const;
    void set_fullscreen(bool is_on);
    void set_scaling(Scaling scaling);
    void allow_screen_saver(bool is_allowed);
    // Gives `settings` the size and the place of the window, if the player has changed them.
    void note_frame(WindowSettings& settings) const;
    Point screen_pixel(Point window_point) const;
    Point canvas_size() const;  // Of one that fills the window.
    Point canvas_pixel(Point window_point) const;

private:
    Point points() const;
    Point pixels() const;
    int pixels_per_canvas_pixel() const;
    void present(SDL_Texture* source, Rect target);
    std::optional<Rect> frame() const;
    SDL_Texture* enlarged(int scale);

    sdl::Subsystem subsystem_{SDL_INIT_VIDEO};
    sdl::Owned<SDL_Window> window_;
    sdl::Owned<SDL_Renderer> renderer_;
    sdl::Owned<SDL_Texture> texture_;
    sdl::Owned<SDL_Texture> enlarged_;
    int enlargement_ = 0;
    Scaling scaling_;
    sdl::Owned<SDL_Texture> canvas_texture_;
    Point canvas_texture_size_;
    int canvas_scale_ = 1;  // In the window's points.
    std::variant<std::monostate, Picture, Bitmap> shown_;
    bool allows_screen_saver_ = false;
    // The frame at first, and when it was last neither full screen nor maximised.
    std::optional<Rect> first_frame_;
    std::optional<Rect> last_frame_;
    Pacer::Time first_seen_{};
    Point asked_place_;
};

}  // namespace mote
