// A cart in a window.
#include "runtime/hosts/sdl/window.hpp"

#include <unistd.h>

#include <utility>

#include "runtime/base/file_names.hpp"
#include "runtime/cart/p8scii.hpp"
#include "runtime/hosts/play/play.hpp"
#include "runtime/hosts/sdl/devices.hpp"
#include "runtime/hosts/sdl/drop.hpp"
#include "runtime/platform/paths.hpp"
#include "runtime/platform/streams.hpp"
#include "runtime/session/run/open_state.hpp"

namespace mote {
namespace {

class Window final : public Devices, private PlayHost {
public:
    Window(Session& session, const WindowOptions& options, SettingsFile& settings)
        : Devices(options, settings),
          session_(session),
          settings_(settings),
          volume_(options.volume),
          own_title_(options.title) {}

    void keep_frame() {
        settings_.change([&](PlayerSettings& settings) { video_.note_frame(settings.window); });
    }

private:
    bool is_done() const override { return play_.is_done(); }
    void handle(const SDL_Event& event) override;
    void tick() override;
    void show() override;

    Input take_input() override { return read_input(); }
    void skip_input() override;
    void sound(std::span<const int16_t> samples) override;
    void follow_frame(const Driver::Effects& effects) override;
    PadStates take_pads() override { return controllers_.read(); }
    void bind_keys(const KeyBindings& bindings) override { keyboard_.bind(bindings); }
    std::string label_of(Key key) const override;
    std::optional<bool> is_fullscreen() const override { return video_.is_fullscreen(); }
    void toggle_fullscreen() override;

    void handle_hotkey(const KeyEvent& event);
    void drop(const std::string& path);

    Session& session_;
    SettingsFile& settings_;
    double volume_;
    std::optional<std::string> own_title_;
    std::shared_ptr<const Cart> titled_cart_;
    Play play_{session_, *this, settings_};
};

void Window::handle(const SDL_Event& event) {
    if (event.type == SDL_QUIT) play_.close();
    if (event.type == SDL_DROPFILE) drop(with_slashes(sdl::Owned<char>(event.drop.file).get()));
    if (event.type == SDL_DROPTEXT) handed_over_.pasted = to_p8scii(sdl::Owned<char>(event.drop.file).get());
    if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) handle_hotkey(to_key_event(event.key));
    if (event.type != SDL_WINDOWEVENT) return;
    if (event.window.event == SDL_WINDOWEVENT_FOCUS_GAINED) play_.set_focus(true);
    if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) play_.set_focus(false);
}

void Window::handle_hotkey(const KeyEvent& event) {
    play_.handle(event);
    if (event.action != KeyEvent::Action::press) return;
    if (event.key == Key::f11 || (event.alt && event.symbol == SDLK_RETURN)) toggle_fullscreen();
    if (event.command && event.symbol == 'v') paste();
}

void Window::toggle_fullscreen() {
    const bool is_on = !video_.is_fullscreen();
    video_.set_fullscreen(is_on);
    settings_.change([&](PlayerSettings& settings) { settings.window.is_fullscreen = is_on; });
}

void Window::tick() {
    play_.tick();
    pointer_.set_mode(play_.pointer_mode());
    if (session_.has_game()) return;
    titled_cart_.reset();
    video_.set_title("Mote");
}

void Window::show() {
    video_.set_scaling(settings_.now().window.scaling);
    present(play_.picture(), play_.is_idle());
}

std::string Window::label_of(Key key) const {
    const SDL_Keycode symbol = SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(key));
    return symbol > ' ' && symbol < SDLK_DELETE ? std::string{static_cast<char>(symbol)} : name_of(key);
}

void Window::skip_input() {
    Input unused;
    keyboard_.read(unused);
    pointer_.read(unused);
}

void Window::sound(std::span<const int16_t> samples) {
    std::vector<int16_t> scaled(samples.begin(), samples.end());
    for (int16_t& sample : scaled) sample = static_cast<int16_t>(sample * volume_);
    play(scaled);
}

void Window::follow_frame(const Driver::Effects& effects) {
    const Console& console = session_.console();
    if (const auto& cart = console.state().running.cart; std::exchange(titled_cart_, cart) != cart)
        video_.set_title(
            own_title_.value_or((cart->title.empty() ? stem_of(cart->path) : cart->title) + " - Mote"));
    for (const Event& event : console.events()) {
        if (event.kind == Event::Kind::title) video_.set_title(event.data);
    }
    for (const Event& event : effects) {
        if (event.kind == Event::Kind::title) video_.set_title(event.data);  // Online, of several frames.
        if (event.kind == Event::Kind::clipboard) SDL_SetClipboardText(event.data.c_str());
    }
}

void Window::drop(const std::string& path) {
    try {
        if (session_.options().shipped) return take_dropped_data(path, session_, handed_over_);
        if (is_folder_of_games(path)) return play_.open_folder(path);
        has_state_name(path) ? play_.open_state(path) : take_dropped_file(path, session_, handed_over_);
    } catch (const std::runtime_error& error) {
        const std::string_view message = error.what();
        write_error(message);
        const std::string folder = path.substr(0, path.rfind('/') + 1);
        play_.post(message.substr(message.starts_with(folder) ? folder.size() : 0));
    }
}

}  // namespace

Exit run_in_window(Session& session, const WindowOptions& options, SettingsFile& settings) {
    {
        Window window(session, options, settings);
        window.run();
        window.keep_frame();
    }
    return session.finish();
}

void show_on_desktop(const std::string& title, const std::string& message) try {
    if (isatty(STDERR_FILENO) == 0 && std::string_view(SDL_GetPlatform()) == "Linux")
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, title.c_str(), message.c_str(), nullptr);
} catch (const MissingLibrary&) {
    return;
}

}  // namespace mote
