// A cart in a window.
#include "runtime/hosts/sdl/window.hpp"

#include <utility>

#include "runtime/base/file_names.hpp"
#include "runtime/cart/p8scii.hpp"
#include "runtime/hosts/play/play.hpp"
#include "runtime/hosts/sdl/devices.hpp"
#include "runtime/hosts/sdl/drop.hpp"
#include "runtime/platform/streams.hpp"
#include "runtime/session/run/open_state.hpp"

namespace mote {
namespace {

class Window final : public Devices, private Play::Host {
public:
    Window(Session& session, const WindowOptions& options)
        : Devices(options), session_(session), volume_(options.volume) {}

private:
    bool is_done() const override { return play_.is_done(); }
    void handle(const SDL_Event& event) override;
    void tick() override { play_.tick(); }
    void show() override { video_.show(play_.picture()); }

    Input take_input() override { return read_input(); }
    void skip_input() override;
    void sound(std::span<const int16_t> samples) override;
    void follow_frame(const Driver::Effects& effects) override;

    void handle_hotkey(const KeyEvent& event);
    void drop(const std::string& path);

    Session& session_;
    double volume_;
    Play play_{session_, *this};
    std::shared_ptr<const Cart> titled_cart_;
};

void Window::handle(const SDL_Event& event) {
    if (event.type == SDL_QUIT) play_.close();
    if (event.type == SDL_DROPFILE) drop(sdl::Owned<char>(event.drop.file).get());
    if (event.type == SDL_DROPTEXT) handed_over_.pasted = to_p8scii(sdl::Owned<char>(event.drop.file).get());
    if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) handle_hotkey(to_key_event(event.key));
}

void Window::handle_hotkey(const KeyEvent& event) {
    play_.handle(event);
    if (event.action != KeyEvent::Action::press) return;
    if (event.key == Key::f11 || (event.alt && event.symbol == SDLK_RETURN)) video_.toggle_fullscreen();
    if (event.command && event.symbol == 'v') paste();
}

void Window::skip_input() {
    Input unused;
    keyboard_.read(unused);
    pointer_.read(unused);
    controllers_.read(unused);
    if (play_.is_paused()) pointer_.set_mode(Pointer::Mode::shown);
}

void Window::sound(std::span<const int16_t> samples) {
    std::vector<int16_t> scaled(samples.begin(), samples.end());
    for (int16_t& sample : scaled) sample = static_cast<int16_t>(sample * volume_);
    speaker_.play(scaled);
}

void Window::follow_frame(const Driver::Effects& effects) {
    const Console& console = session_.console();
    pointer_.set_mode(console.state().pointer_mode());
    if (const auto& cart = console.state().running.cart; std::exchange(titled_cart_, cart) != cart)
        video_.set_title((cart->title.empty() ? stem_of(cart->path) : cart->title) + " - Mote");
    for (const Event& event : console.events()) {
        if (event.kind == Event::Kind::title) video_.set_title(event.data);
    }
    for (const Event& event : effects) {
        if (event.kind == Event::Kind::clipboard) SDL_SetClipboardText(event.data.c_str());
    }
}

void Window::drop(const std::string& path) {
    try {
        has_state_name(path) ? play_.open_state(path) : take_dropped_file(path, session_, handed_over_);
    } catch (const std::runtime_error& error) {
        const std::string_view message = error.what();
        write_error(message);
        const std::string folder = path.substr(0, path.rfind('/') + 1);
        play_.post(message.substr(message.starts_with(folder) ? folder.size() : 0));
    }
}

}  // namespace

Exit run_in_window(Session& session, const WindowOptions& options) {
    Window(session, options).run();
    return session.finish();
}

}  // namespace mote
