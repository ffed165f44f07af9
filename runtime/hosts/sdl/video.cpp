#include "runtime/hosts/sdl/video.hpp"

#include <algorithm>

#include "runtime/machine/display.hpp"

namespace mote {
namespace {

[[noreturn]] void fail(const std::string& why) {
    throw NoWindow("cannot open a window: " + why);
}

template <typename T>
sdl::Owned<T> checked(T* object) {
    if (!object) fail(SDL_GetError());
    return sdl::Owned<T>(object);
}

// With no display, SDL falls back on a driver that shows nothing, and the game would run unseen.
bool is_unwanted_fallback() {
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    const char* wanted = SDL_getenv("SDL_VIDEODRIVER");
    return (driver == "offscreen" || driver == "dummy") && (!wanted || *wanted == '\0');
}

int comfortable_scale() {
    SDL_Rect display{0, 0, 800, 800};
    SDL_GetDisplayUsableBounds(0, &display);
    return std::max(1, std::min(display.w, display.h) * 3 / 4 / screen_side);
}

int floor_divide(int dividend, int divisor) {
    return dividend / divisor - (dividend % divisor < 0);
}

}  // namespace

Rect fit_screen(Point area) {
    const int side = std::max(1, std::min(area.x, area.y) / screen_side) * screen_side;
    return Rect::sized({(area.x - side) / 2, (area.y - side) / 2}, side, side);
}

Point screen_pixel(Point point, Point window_points, Point window_pixels) {
    const Rect screen = fit_screen(window_pixels);
    const int scale = screen.width() / screen_side;
    return {floor_divide(point.x * window_pixels.x / std::max(1, window_points.x) - screen.left, scale),
            floor_divide(point.y * window_pixels.y / std::max(1, window_points.y) - screen.top, scale)};
}

Video::Video(const WindowOptions& options) {
    if (!subsystem_.started()) fail(SDL_GetError());
    if (is_unwanted_fallback()) fail("there is no display");

    const int side = screen_side * options.scale.value_or(comfortable_scale());
    const Uint32 flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                         (options.fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    window_ = checked(SDL_CreateWindow("Mote", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                       options.width.value_or(side), options.height.value_or(side), flags));
    SDL_SetWindowMinimumSize(window_.get(), screen_side, screen_side);

    renderer_ = checked(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_PRESENTVSYNC));
    texture_ = checked(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                                         screen_side, screen_side));
    SDL_SetTextureScaleMode(texture_.get(), SDL_ScaleModeNearest);
}

void Video::show(const Picture& picture) {
    Colours colours;
    to_colours(picture, colours);
    SDL_UpdateTexture(texture_.get(), nullptr, colours.data(), screen_side * sizeof(uint32_t));

    const Rect screen = fit_screen(pixels());
    const SDL_Rect target{screen.left, screen.top, screen.width(), screen.height()};
    SDL_SetRenderDrawColor(renderer_.get(), 0, 0, 0, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(renderer_.get());
    SDL_RenderCopy(renderer_.get(), texture_.get(), nullptr, &target);
    SDL_RenderPresent(renderer_.get());
}

void Video::set_title(const std::string& title) {
    if (title != SDL_GetWindowTitle(window_.get())) SDL_SetWindowTitle(window_.get(), title.c_str());
}

void Video::toggle_fullscreen() {
    const bool fullscreen = (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_FULLSCREEN) != 0;
    SDL_SetWindowFullscreen(window_.get(), fullscreen ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

Point Video::screen_pixel(Point window_point) const {
    Point points;
    SDL_GetWindowSize(window_.get(), &points.x, &points.y);
    return mote::screen_pixel(window_point, points, pixels());
}

Point Video::pixels() const {
    Point size;
    SDL_GetRendererOutputSize(renderer_.get(), &size.x, &size.y);
    return size;
}

}  // namespace mote
