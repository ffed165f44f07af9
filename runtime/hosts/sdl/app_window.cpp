#include <utility>

#include "runtime/hosts/sdl/devices.hpp"
#include "runtime/platform/signals.hpp"

namespace mote {
namespace {

class AppWindow final : public Devices {
public:
    AppWindow(App& app, const WindowOptions& options, const SettingsFile& settings)
        : Devices(options, settings), app_(app), bindings_(settings.now().controls.as_played()) {
        keyboard_.bind(bindings_.keys);
    }

private:
    bool is_done() const override { return app_.is_done() || is_asked_to_quit(); }

    void handle(const SDL_Event& event) override {
        if (event.type == SDL_QUIT) command(SDLK_q);
        if (event.type == SDL_KEYDOWN) press(event.key);
        constexpr Uint32 distinct[] = {SDL_KEYDOWN, SDL_KEYUP, SDL_TEXTINPUT, SDL_MOUSEBUTTONDOWN,
                                       SDL_MOUSEBUTTONUP};
        if (std::ranges::count(distinct, event.type) > 0 && !app_.is_playing() && !is_done())
            app_.react(input());
    }

    void tick() override {
        app_.resize(video_.canvas_size());
        play(app_.step(input()));
        if (const auto text = app_.take_copied()) SDL_SetClipboardText(text->c_str());
    }

    void show() override {
        video_.set_title(app_.title());
        if (const Bitmap* canvas = app_.canvas()) return present(*canvas);
        present(app_.picture(), !app_.is_playing());
    }

    void press(const SDL_KeyboardEvent& event) {
        const SDL_Keycode key = static_cast<SDL_Keycode>(to_key_event(event).symbol);
        if (key == SDLK_F11 && event.repeat == 0) video_.set_fullscreen(!video_.is_fullscreen());
        if ((event.keysym.mod & command_keys) == 0 || key < SDLK_a || key > SDLK_z) return;
        if (event.repeat != 0 && key != SDLK_z && key != SDLK_y) return;
        if (key == SDLK_v) return paste();
        command(key == SDLK_z && (event.keysym.mod & KMOD_SHIFT) != 0 ? SDLK_y : key);
    }

    void command(SDL_Keycode letter) { commands_ += static_cast<char>(letter - SDLK_a + 1); }

    Input input() {
        Input result = read_input();
        if (app_.canvas()) {
            const Point pixel = video_.canvas_pixel(pointer_.position());
            result.held.mouse = {pixel.x, pixel.y, result.held.mouse.buttons};
        }
        add_pads(controllers_.read(), bindings_, result);
        result.moment.typed += std::exchange(commands_, {});
        return result;
    }

    App& app_;
    const Bindings bindings_;
    std::string commands_;
};

}  // namespace

void run_in_window(App& app, const WindowOptions& options, const SettingsFile& settings) {
    AppWindow(app, options, settings).run();
}

}  // namespace mote
