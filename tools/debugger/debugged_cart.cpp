// A cart, a recording or a state under the debugger, in a window or with none.
#include <algorithm>
#include <memory>

#include "api/api.hpp"
#include "runtime/base/file_names.hpp"
#include "runtime/hosts/sdl/window.hpp"
#include "runtime/platform/folders.hpp"
#include "runtime/session/disk/zipped_game.hpp"
#include "runtime/session/pacer.hpp"
#include "runtime/session/run/live_settings.hpp"
#include "runtime/session/run/open_state.hpp"
#include "runtime/session/run/recording_file.hpp"
#include "tools/debugger/debugged.hpp"

namespace mote {
namespace {

using std::chrono::milliseconds;

// As `mote run` would have them, but that a window's play has no history of its own, and never leaves a
// state.
RunOptions options_from(const Adapter::Json& arguments, bool is_headless) {
    RunOptions options{.cart = arguments.value("program", ""),
                       .playback_file = arguments.value("input", ""),
                       .load_state = arguments.value("state", ""),
                       .root = arguments.value("root", ""),
                       .has_player = false,
                       .is_debugged = true};
    if (has_state_name(options.cart)) options.load_state = std::exchange(options.cart, {});
    options.cart = cart_meant_by(options.cart);
    if (!options.playback_file.empty()) options.playback = load_recording(options.playback_file);
    if (options.cart.empty() && !options.is_given_state())
        throw std::runtime_error("launch needs a program: a cart, a state or a test file");

    if (!is_headless) {
        options.settings = live_settings();
        options.save_folder = user_data_folder();
        options.keeps_saves = !options.playback;
    }
    if (options.playback && options.playback->header) {
        options.settings = options.playback->header->settings;
        if (is_headless) options.frames = options.playback->header->frames;
    }
    if (arguments.contains("frames")) options.frames = arguments["frames"].get<int64_t>();
    options.settings.seed = arguments.value("seed", options.settings.seed);
    if (arguments.contains("param"))
        options.settings.parameter = to_p8scii(arguments["param"].get<std::string>());
    options.traps_overflow = arguments.value("trapOverflow", false);
    options.captures.frame_dump = arguments.value("dumpFrames", "");
    options.files.place = is_headless ? FilePlace::mote_output : FilePlace::save_folder;
    return options;
}

class DebuggedCart final : public App {
public:
    DebuggedCart(Adapter& adapter, const Adapter::Json& arguments)
        : adapter_(adapter),
          debugger_(adapter.debugger),
          is_headless_(arguments.value("headless", false)),
          session_(builtins(), options_from(arguments, is_headless_)) {
        debugger_.attach(&session_.console());
        debugger_.carry_out = [this](const Event& event) { session_.files().carry_out(event); };
    }

    Exit run();

private:
    std::span<const int16_t> step(const Input& input) override;
    void react(const Input& input) override {
        is_closed_ |= input.moment.typed.find(close_window) != std::string::npos;
    }
    bool is_playing() const override { return !debugger_.stop(); }
    const Picture& picture() override;
    std::string title() const override;
    std::optional<std::string> take_copied() override { return std::nullopt; }
    bool is_done() const override { return is_closed_ || is_over_ || adapter_.should_end_game(); }

    void run_unseen();
    bool advance(const Input& live);
    void run_for_real();

    static constexpr char close_window = 'q' - 'a' + 1;

    Adapter& adapter_;
    Debugger& debugger_;
    bool is_headless_;
    Session session_;
    std::optional<Input> rehearsed_;  // The input of the frame that has yet to be run for real.
    std::vector<int16_t> samples_;
    Picture picture_{};
    bool is_closed_ = false;
    bool is_over_ = false;
};

void DebuggedCart::run_for_real() {
    const std::optional<Input> input = std::exchange(rehearsed_, {});
    if (!debugger_.take_back_rehearsal()) return session_.driver().start_new_history();
    for (const Event& event : input ? session_.step_with(*input) : Driver::Effects()) {
        if (event.kind == Event::Kind::notice) adapter_.print(event.data + "\n", "stderr");
    }
}

// Returns whether a frame has ended.
bool DebuggedCart::advance(const Input& live) {
    if (debugger_.is_at_present()) {
        run_for_real();
        const Status status = session_.console().status();
        is_over_ = status == Status::shut_down || session_.has_reached_limit() ||
                   (is_headless_ && status != Status::running && !session_.has_more_to_replay());
        if (is_over_) return false;
        debugger_.add({.input = rehearsed_.emplace(session_.input_for(live))});
    }
    const bool was_going_back = debugger_.is_going_back();
    adapter_.work();
    return !was_going_back && !debugger_.stop();
}

std::span<const int16_t> DebuggedCart::step(const Input& input) {
    react(input);
    samples_.clear();
    // The wait for the next frame is spent on requests, which are so answered at once.
    const Pacer::Time deadline = Pacer::clock() + Pacer::period * 3 / 4;
    do {
        adapter_.serve(debugger_.stop()
                           ? std::chrono::ceil<milliseconds>(std::max(deadline - Pacer::clock(), {}))
                           : milliseconds(0));
        if (is_done() || debugger_.stop() || !advance(input)) continue;
        samples_.assign(session_.console().samples().begin(), session_.console().samples().end());
        break;
    } while (!is_done() && Pacer::clock() < deadline);
    return samples_;
}

const Picture& DebuggedCart::picture() {
    Console& console = session_.console();
    if (debugger_.is_going_back()) return picture_;
    const bool shows_half = debugger_.stop() && !console.state().menu.is_open;
    return picture_ = shows_half ? console.unfinished_picture() : console.picture();
}

std::string DebuggedCart::title() const {
    const Cart& cart = *session_.driver().first_cart();
    return (cart.title.empty() ? stem_of(cart.path) : cart.title) + (debugger_.stop() ? " (stopped)" : "") +
           " - Mote";
}

// It runs as fast as it can, but only for as long as the debugger can remember. There may be no end to it.
void DebuggedCart::run_unseen() {
    for (size_t frames = 0; !is_done();) {
        const bool is_paced = !is_headless_ || (frames > Past::most_segments && !session_.options().frames);
        const bool is_waiting = is_paced && !debugger_.is_going_back() && !debugger_.is_stepping();
        adapter_.serve(debugger_.stop() ? idle_patience
                       : is_waiting     ? std::chrono::floor<milliseconds>(Pacer::period)
                                        : milliseconds(0));
        if (!is_done() && !debugger_.stop()) frames += advance({}) ? 1 : 0;
    }
}

Exit DebuggedCart::run() {
    try {
        is_headless_ ? run_unseen() : run_in_window(*this, {}, SettingsFile(user_settings_folder()));
    } catch (const NoWindow& error) {
        adapter_.print(std::string(error.what()) + ", so the game runs unseen\n", "console");
        run_unseen();
    }
    // The frame that the user was in has not happened.
    const bool has_failed = session_.console().failure().has_value();
    if (!debugger_.take_back_rehearsal()) session_.driver().start_new_history();
    const Exit exit = session_.finish();
    return has_failed ? Exit::cart_failed : exit;
}

}  // namespace

DebuggedRun prepare_cart(Adapter& adapter, const Adapter::Json& arguments) {
    return [cart = std::make_shared<DebuggedCart>(adapter, arguments)] { return cart->run(); };
}

}  // namespace mote
