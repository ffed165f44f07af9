#include "api/api.hpp"
#include "runtime/hosts/sdl/window.hpp"
#include "runtime/media/png.hpp"
#include "runtime/platform/signals.hpp"
#include "runtime/platform/streams.hpp"
#include "runtime/session/disk/file_tree.hpp"
#include "runtime/session/run/live_settings.hpp"
#include "runtime/session/run/recording_file.hpp"
#include "runtime/session/run/source_file.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/outputs.hpp"
#include "tools/editor/screens/editor.hpp"

namespace mote {
namespace {

// The editor with an input file played to it first, and an end after some frames.
class Scripted final : public App {
public:
    Scripted(App& app, Recording script, std::optional<int64_t> frames)
        : app_(app), script_(std::move(script)), frames_(frames) {}

    std::span<const int16_t> step(const Input& input) override {
        const Input given = is_playing_back() ? script_.inputs.at(frame_) : input;
        ++frame_;
        return app_.step(given);
    }
    void react(const Input& input) override { app_.react(input); }
    bool is_playing() const override { return is_playing_back() || app_.is_playing(); }
    const Picture& picture() override { return app_.picture(); }
    std::string title() const override { return app_.title(); }
    std::optional<std::string> take_copied() override { return app_.take_copied(); }
    bool is_done() const override { return app_.is_done() || (frames_ && frame_ >= *frames_); }

private:
    bool is_playing_back() const { return frame_ < script_.length(); }

    App& app_;
    Recording script_;
    std::optional<int64_t> frames_;
    int64_t frame_ = 0;
};

// With no window, what is held at the end of the file stays held, as it does for a cart.
void run_unseen(App& app, const Recording& script) {
    const Input last{.held = script.inputs.at(script.length()).held};
    while (!app.is_done() && !is_asked_to_quit()) app.step(last);
}

}  // namespace

Exit edit_command(const EditArguments& arguments) {
    if (arguments.headless && !arguments.frames && arguments.input.empty())
        throw UsageError("with --headless, give --frames or --input");
    refuse_writing_in_zip(arguments.cart);
    const OutputGuard guard(refuse_source, {{arguments.screenshot}}, {arguments.cart, arguments.input});
    show_game_to(guard, arguments.cart, {});
    guard.check();
    const Recording script = arguments.input.empty() ? Recording{} : load_recording(arguments.input);
    std::optional<OutputFile> screenshot;
    if (!arguments.screenshot.empty()) screenshot.emplace(arguments.screenshot);

    // Each try is a new game. Headless, the seeds count up from 0, so that a script can be repeated.
    const auto settings = [&, seed = uint32_t{0}]() mutable {
        return arguments.headless ? Settings{.seed = seed++} : live_settings();
    };
    const auto editor = std::make_unique<editor::Editor>(builtins(), arguments.cart, settings);
    guard.check();  // The editor has now looked for unsaved work.
    // One frame after the input, all that it did is on the screen.
    Scripted app(*editor, script,
                 arguments.headless ? arguments.frames.value_or(script.length() + 1) : arguments.frames);
    try {
        arguments.headless ? run_unseen(app, script)
                           : run_in_window(app, {arguments.scale, arguments.fullscreen});
    } catch (const NoWindow& error) {
        throw UsageError(std::string(error.what()) + "; --headless edits without one");
    }
    if (const auto path = editor->finish()) write_error("mote: unsaved work is kept in " + *path);
    if (screenshot) {
        screenshot->write(encode_png(app.picture(), arguments.scale.value_or(arguments.headless ? 1 : 4)));
        screenshot->commit();
    }
    return Exit::success;
}

}  // namespace mote
