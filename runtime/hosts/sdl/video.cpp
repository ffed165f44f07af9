#include "runtime/hosts/sdl/video.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "runtime/hosts/play/icons.hpp"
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

void set_icon(SDL_Window* window, const Bitmap& icon) {
    const int side = std::max(icon.width, 64);
    std::vector<uint32_t> pixels = icon_pixels(icon, side);
    const sdl::Owned<SDL_Surface> surface(SDL_CreateRGBSurfaceWithFormatFrom(
        pixels.data(), side, side, 32, side * 4, SDL_PIXELFORMAT_ARGB8888));
    if (surface) SDL_SetWindowIcon(window, surface.get());
}

Point display_size() {
    SDL_Rect display{0, 0, 800, 800};
    SDL_GetDisplayUsableBounds(0, &display);
    return {display.w, display.h};
}

int comfortable_scale() {
    const Point display = display_size();
    return std::max(1, std::min(display.x, display.y) * 3 / 4 / screen_side);
}

Point to_pixels(Point point, Point window_points, Point window_pixels) {
    return {point.x * window_pixels.x / std::max(1, window_points.x),
            point.y * window_pixels.y / std::max(1, window_points.y)};
}

int floor_divide(int dividend, int divisor) {
    return dividend / divisor - (dividend % divisor < 0);
}

// The display that the window's top was on may have been unplugged, or have shrunk.
std::optional<Rect> display_under(Point point) {
    for (int display = 0; display < SDL_GetNumVideoDisplays(); ++display) {
        SDL_Rect bounds{};
        SDL_GetDisplayUsableBounds(display, &bounds);
        if (const Rect area = Rect::sized({bounds.x, bounds.y}, bounds.w, bounds.h); area.contains(point))
            return area;
    }
    return std::nullopt;
}

}  // namespace

Rect fit_screen(Point area, Scaling scaling) {
    const int most = std::max(screen_side, std::min(area.x, area.y));
    const int side = scaling == Scaling::fill ? most : most / screen_side * screen_side;
    return Rect::sized({(area.x - side) / 2, (area.y - side) / 2}, side, side);
}

Point screen_pixel(Point point, Point window_points, Point window_pixels, Scaling scaling) {
    const Rect screen = fit_screen(window_pixels, scaling);
    const Point inside = to_pixels(point, window_points, window_pixels) - screen.corner();
    return {floor_divide(inside.x * screen_side, screen.width()),
            floor_divide(inside.y * screen_side, screen.width())};
}

int canvas_scale(Point area, int wanted) {
    return std::max(1, std::min({wanted, area.x / screen_side, area.y / screen_side}));
}

Video::Video(const WindowOptions& options, const WindowSettings& settings) : scaling_(settings.scaling) {
    if (!subsystem_.started()) fail(SDL_GetError());
    if (is_unwanted_fallback()) fail("there is no display");

    const int side = screen_side * options.scale.value_or(comfortable_scale());
    Point size{options.width.value_or(side), options.height.value_or(side)};
    const Point place{settings.left.value_or(0), settings.top.value_or(0)};
    const auto display = settings.left && settings.top
                             ? display_under(place + Point{screen_side / 2, screen_side / 4})
                             : std::nullopt;
    if (const std::optional<Point> canvas = options.canvas) {
        const Point room{display_size().x, display_size().y * 11 / 12};  // The rest is for a title bar.
        canvas_scale_ = options.scale.value_or(std::max(1, std::min(room.x / canvas->x, room.y / canvas->y)));
        size = {std::min(canvas->x * canvas_scale_, room.x), std::min(canvas->y * canvas_scale_, room.y)};
    } else if (!options.scale && !options.width && !options.height) {
        SDL_Rect room{0, 0, side, side};
        SDL_GetDisplayUsableBounds(0, &room);
        size = {std::clamp(settings.width.value_or(side), screen_side,
                           std::max(screen_side, display ? display->width() : room.w)),
                std::clamp(settings.height.value_or(side), screen_side,
                           std::max(screen_side, display ? display->height() : room.h))};
    }
    const Uint32 flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                         (options.fullscreen || settings.is_fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    constexpr int centred = SDL_WINDOWPOS_CENTERED;
    window_ = checked(SDL_CreateWindow(options.title.value_or("Mote").c_str(), display ? place.x : centred,
                                       display ? place.y : centred, size.x, size.y, flags));
    SDL_SetWindowMinimumSize(window_.get(), screen_side, screen_side);
    set_icon(window_.get(), options.icon ? *options.icon : mote_icon());

    renderer_ = checked(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_PRESENTVSYNC));
    texture_ = checked(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                                         screen_side, screen_side));
    SDL_SetTextureScaleMode(texture_.get(), SDL_ScaleModeNearest);
    first_frame_ = last_frame_ = frame();
    first_seen_ = Pacer::clock();
    asked_place_ = display ? place : first_frame_.value_or(Rect{}).corner();
}

std::optional<Rect> Video::frame() const {
    constexpr Uint32 unusual = SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED | SDL_WINDOW_MINIMIZED;
    if ((SDL_GetWindowFlags(window_.get()) & unusual) != 0) return std::nullopt;
    Point place, size;
    SDL_GetWindowPosition(window_.get(), &place.x, &place.y);
    SDL_GetWindowSize(window_.get(), &size.x, &size.y);
    return Rect::sized(place, size.x, size.y);
}

void Video::handle(const SDL_Event& event) {
    if (event.type == SDL_RENDER_TARGETS_RESET || event.type == SDL_RENDER_DEVICE_RESET) shown_ = {};
    if (event.type != SDL_WINDOWEVENT) return;
    shown_ = {};
    const auto now = frame();
    if (!now) return;
    last_frame_ = now;
    // What moves at once was moved by the window manager, and not by the player.
    if (!first_frame_) first_seen_ = Pacer::clock();
    if (Pacer::clock() - first_seen_ < std::chrono::milliseconds(400)) first_frame_ = now;
}

void Video::note_frame(WindowSettings& settings) const {
    if (!first_frame_ || !last_frame_) return;
    if (last_frame_->corner() != first_frame_->corner()) {
        // Some window managers put the title bar at the place that is asked for, and so will they next time.
        constexpr Rect usual_shifts{0, 0, 32, 96};
        const Point shift = first_frame_->corner() - asked_place_;
        const Point place = last_frame_->corner() - (usual_shifts.contains(shift) ? shift : Point{});
        settings.left = place.x;
        settings.top = place.y;
    }
    if (last_frame_->width() != first_frame_->width() || last_frame_->height() != first_frame_->height()) {
        settings.width = last_frame_->width();
        settings.height = last_frame_->height();
    }
}

// At a scale that is not whole, pixels would be of two widths. So the picture is enlarged by a whole number,
// and only the rest is smoothed.
SDL_Texture* Video::enlarged(int scale) {
    if (std::exchange(enlargement_, scale) != scale) {
        enlarged_.reset(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_TARGET,
                                          screen_side * scale, screen_side * scale));
        SDL_SetTextureScaleMode(enlarged_.get(), SDL_ScaleModeLinear);
    }
    if (!enlarged_ || SDL_SetRenderTarget(renderer_.get(), enlarged_.get()) != 0) return texture_.get();
    SDL_RenderCopy(renderer_.get(), texture_.get(), nullptr, nullptr);
    SDL_SetRenderTarget(renderer_.get(), nullptr);
    return enlarged_.get();
}

bool Video::show_if_changed(const Picture& picture) {
    if (const auto* old = std::get_if<Picture>(&shown_); old && *old == picture) return false;
    show(picture);
    return true;
}

void Video::show(const Picture& picture) {
    shown_ = picture;
    Colours colours;
    to_colours(picture, colours);
    SDL_UpdateTexture(texture_.get(), nullptr, colours.data(), screen_side * sizeof(uint32_t));

    const Rect screen = fit_screen(pixels(), scaling_);
    SDL_Texture* source =
        screen.width() % screen_side == 0 ? texture_.get() : enlarged(screen.width() / screen_side);
    present(source, screen);
}

bool Video::show_if_changed(const Bitmap& canvas) {
    if (const auto* old = std::get_if<Bitmap>(&shown_); old && *old == canvas) return false;
    shown_ = canvas;
    if (const Point size{canvas.width, canvas.height}; std::exchange(canvas_texture_size_, size) != size) {
        canvas_texture_.reset(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGB888,
                                                SDL_TEXTUREACCESS_STREAMING, size.x, size.y));
        SDL_SetTextureScaleMode(canvas_texture_.get(), SDL_ScaleModeNearest);
    }
    std::vector<uint32_t> colours(canvas.pixels.size());
    std::ranges::transform(canvas.pixels, colours.begin(),
                           [](uint8_t pixel) { return canvas_palette[pixel]; });
    SDL_UpdateTexture(canvas_texture_.get(), nullptr, colours.data(),
                      canvas.width * static_cast<int>(sizeof(uint32_t)));
    const int scale = pixels_per_canvas_pixel();
    present(canvas_texture_.get(), {0, 0, canvas.width * scale, canvas.height * scale});
    return true;
}

void Video::present(SDL_Texture* source, Rect target) {
    const SDL_Rect area{target.left, target.top, target.width(), target.height()};
    SDL_SetRenderDrawColor(renderer_.get(), 0, 0, 0, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(renderer_.get());
    SDL_RenderCopy(renderer_.get(), source, nullptr, &area);
    SDL_RenderPresent(renderer_.get());
}

void Video::set_title(const std::string& title) {
    if (title != SDL_GetWindowTitle(window_.get())) SDL_SetWindowTitle(window_.get(), title.c_str());
}

bool Video::is_fullscreen() const {
    return (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_FULLSCREEN) != 0;
}

void Video::set_fullscreen(bool is_on) {
    SDL_SetWindowFullscreen(window_.get(), is_on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void Video::set_scaling(Scaling scaling) {
    if (std::exchange(scaling_, scaling) != scaling) shown_ = {};
}

void Video::allow_screen_saver(bool is_allowed) {
    if (std::exchange(allows_screen_saver_, is_allowed) == is_allowed) return;
    is_allowed ? SDL_EnableScreenSaver() : SDL_DisableScreenSaver();
}

Point Video::screen_pixel(Point window_point) const {
    return mote::screen_pixel(window_point, points(), pixels(), scaling_);
}

int Video::pixels_per_canvas_pixel() const {
    return canvas_scale(pixels(), to_pixels({canvas_scale_, 0}, points(), pixels()).x);
}

Point Video::canvas_size() const {
    const int scale = pixels_per_canvas_pixel();
    return {std::max(screen_side, pixels().x / scale), std::max(screen_side, pixels().y / scale)};
}

Point Video::canvas_pixel(Point window_point) const {
    const Point pixel = to_pixels(window_point, points(), pixels());
    const int scale = pixels_per_canvas_pixel();
    return {floor_divide(pixel.x, scale), floor_divide(pixel.y, scale)};
}

Point Video::points() const {
    Point size;
    SDL_GetWindowSize(window_.get(), &size.x, &size.y);
    return size;
}

Point Video::pixels() const {
    Point size;
    SDL_GetRendererOutputSize(renderer_.get(), &size.x, &size.y);
    return size;
}

}  // namespace mote
