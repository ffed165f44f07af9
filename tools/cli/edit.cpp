#include "api/api.hpp"
#include "runtime/base/limits.hpp"
#include "runtime/base/text.hpp"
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
    // The input file's places are on a canvas of the size that it began with.
    void resize(Point size) override {
        if (!is_playing_back()) app_.resize(size);
    }
    const Bitmap* canvas() override { return app_.canvas(); }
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

// An input file names places on the smallest canvas, unless it is told otherwise.
Point canvas_size(const EditArguments& arguments) {
    constexpr Point roomy{400, 272}, smallest{screen_side, screen_side};
    constexpr int longest_side = 2048;
    if (arguments.size.empty()) return arguments.headless || !arguments.input.empty() ? smallest : roomy;
    const std::string text = lower_case(arguments.size);
    const std::vector<std::string_view> sides = split_at(text, 'x');
    const Point size{parse_count(sides.front()).value_or(0), parse_count(sides.back()).value_or(0)};
    if (sides.size() != 2 || std::min(size.x, size.y) < screen_side ||
        std::max(size.x, size.y) > longest_side)
        throw UsageError("--size takes a width and a height from 128 to 2048, such as 400x272");
    return size;
}

std::string canvas_png(const Bitmap& canvas, int scale) {
    if (const int side = std::max(canvas.width, canvas.height) * scale; !limit::picture_side.allows(side))
        scale = std::max(1, scale * static_cast<int>(limit::picture_side.most) / side);
    std::vector<uint8_t> image;
    editor::for_each_point({0, 0, canvas.width * scale, canvas.height * scale}, [&](Point p) {
        const uint32_t colour = canvas_palette[canvas.pixels[p.y / scale * canvas.width + p.x / scale]];
        for (const int shift : {16, 8, 0}) image.push_back(static_cast<uint8_t>(colour >> shift));
    });
    return encode_png(image, canvas.width * scale, 3);
}

}  // namespace

Exit edit_command(const EditArguments& arguments) {
    if (arguments.headless && !arguments.frames && arguments.input.empty())
        throw UsageError("with --headless, give --frames or --input");
    const Point size = canvas_size(arguments);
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
    editor->resize(size);
    guard.check();  // The editor has now looked for unsaved work.
    // One frame after the input, all that it did is on the screen.
    Scripted app(*editor, script,
                 arguments.headless ? arguments.frames.value_or(script.length() + 1) : arguments.frames);
    try {
        arguments.headless
            ? run_unseen(app, script)
            : run_in_window(app,
                            {.scale = arguments.scale, .fullscreen = arguments.fullscreen, .canvas = size});
    } catch (const NoWindow& error) {
        throw UsageError(std::string(error.what()) + "; --headless edits without one");
    }
    if (const auto path = editor->finish()) write_error("mote: unsaved work is kept in " + *path);
    if (screenshot) {
        const int scale = arguments.scale.value_or(arguments.headless ? 1 : 4);
        screenshot->write(app.canvas() ? canvas_png(*app.canvas(), scale) : encode_png(app.picture(), scale));
        screenshot->commit();
    }
    return Exit::success;
}

}  // namespace mote
