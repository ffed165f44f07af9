#include <fmt/format.h>

#include <utility>

#include "api/api.hpp"
#include "runtime/base/cart_error.hpp"
#include "runtime/base/file_names.hpp"
#include "runtime/cart/p8scii.hpp"
#include "runtime/hosts/cart_library/listing.hpp"
#include "runtime/hosts/headless/headless.hpp"
#include "runtime/hosts/sdl/window.hpp"
#include "runtime/hosts/terminal/terminal.hpp"
#include "runtime/platform/folders.hpp"
#include "runtime/platform/streams.hpp"
#include "runtime/session/disk/zipped_game.hpp"
#include "runtime/session/run/live_settings.hpp"
#include "runtime/session/run/open_state.hpp"
#include "runtime/session/run/recording_file.hpp"
#include "runtime/session/run/source_file.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/online.hpp"
#include "tools/cli/outputs.hpp"

namespace mote {
namespace {

constexpr int picture_scale_in_window = 4;

// Flags come before a recording's header. With neither, a play in the window is a new game each time.
Settings settings_for(const RunArguments& arguments, const std::optional<Recording>& playback) {
    Settings settings;
    if (playback && playback->header) {
        settings = playback->header->settings;
    } else if (!arguments.headless) {
        settings = live_settings();
    }
    if (arguments.seed) settings.seed = static_cast<uint32_t>(*arguments.seed);
    if (arguments.cpu) settings.cpu = *arguments.cpu;
    if (arguments.parameter) settings.parameter = to_p8scii(*arguments.parameter);
    return settings;
}

// The file after --profile may be left out, so what follows it may be the cart.
RunOptions with_profile_file(RunOptions options, std::optional<std::string> file) {
    if (!file) return options;
    if (options.cart.empty() && options.load_state.empty()) options.cart = std::exchange(*file, {});
    const std::string& game = options.cart.empty() ? options.load_state : options.cart;
    if (!game.empty()) options.profile = file->empty() ? stem_of(game) + ".folded" : *file;
    return options;
}

RunOptions with_state_as_cart(RunOptions options) {
    if (!has_state_name(options.cart)) return options;
    if (!options.load_state.empty()) throw UsageError("name one state, and not two");
    options.load_state = std::exchange(options.cart, {});
    return options;
}

// With nobody to choose, a zip of several games is refused, with a list of them.
RunOptions with_library_folder(const RunArguments& arguments, RunOptions options) {
    if ((arguments.headless && has_zip_name(options.cart)) || !is_folder_of_games(options.cart))
        return options;
    if (options.is_given_state() || options.resumes)
        throw UsageError(options.cart + " is a folder; name the game's cart");
    options.library_folder = std::exchange(options.cart, {});
    return options;
}

std::vector<Output> outputs_of(const RunOptions& options, const std::string& input) {
    return {{options.screenshot},
            {options.captures.gif},
            {options.captures.wav},
            {options.captures.frame_dump},
            {options.profile},
            {.path = options.record, .continues = input},
            {options.report},
            {options.serial_output},
            {.path = options.save_state, .continues = options.load_state, .is_state = true}};
}

void check_state_options(const RunOptions& options) {
    if (options.resumes && options.is_given_state())
        throw UsageError("--resume cannot go with a state, or with input that starts from one");
    if (options.resumes && options.cart.empty()) throw UsageError("--resume needs a cart");
    if (options.resumes && options.save_folder.empty())
        throw UsageError("--resume needs --save-dir in a headless run");
    if (options.watch == Watch::replay && (options.resumes || options.is_given_state()))
        throw UsageError("--watch-replay cannot start from a state, which holds the old code; use --watch");
    if (options.watch != Watch::off && options.is_given_state() && options.cart.empty())
        throw UsageError(fmt::format("{} needs the cart that the state is of",
                                     options.watch == Watch::hot ? "--hot" : "--watch"));
}

// Under --resume, the settings are for when there is nothing to resume.
void check_against_state(const RunArguments& arguments, const RunOptions& options, const SavedState& state) {
    const Settings &asked = options.settings, &own = state.console.settings;
    const char* other = arguments.seed && asked.seed != own.seed                  ? "--seed"
                        : arguments.cpu && asked.cpu != own.cpu                   ? "--cpu"
                        : arguments.parameter && asked.parameter != own.parameter ? "--param"
                                                                                  : nullptr;
    if (other != nullptr && options.join) {
        write_error(fmt::format("mote: warning: {} is not used, since the game is the host's", other));
    } else if (other != nullptr && !options.resumes) {
        throw UsageError(
            fmt::format("the state was saved with another {}, which cannot change in mid-play", other));
    }
    if (options.frames && *options.frames < state.console.frame) {
        write_error(
            fmt::format("mote: warning: no frame is run, since the state is at frame {}, and --frames counts "
                        "from the start of the play",
                        state.console.frame));
    }
}

RunOptions options_for(const RunArguments& arguments, RunOptions options) {
    options.playback_file = arguments.input;
    if (!arguments.input.empty()) options.playback = load_recording(arguments.input);
    if (arguments.profile && options.cart.empty() && options.load_state.empty())
        throw UsageError("--profile needs a cart");
    if (arguments.watch || arguments.watch_replay)
        options.watch = arguments.watch_replay ? Watch::replay : Watch::restart;
    if (arguments.hot) options.watch = Watch::hot;
    prepare_online(arguments.online, options);
    if (options.cart.empty() && !options.is_given_state() && !options.resumes && arguments.headless &&
        !options.frames && arguments.input.empty() && !options.join)
        throw UsageError("name a cart to run; see mote --help");
    options.settings = settings_for(arguments, options.playback);
    options.next_settings = [arguments] { return settings_for(arguments, std::nullopt); };
    options.scale = arguments.scale.value_or(arguments.headless ? 1 : picture_scale_in_window);
    options.has_player = !arguments.headless;

    const bool has_header = options.playback && options.playback->header;
    if (arguments.headless && has_header && !options.frames)
        options.frames = options.playback->header->frames;
    if (!arguments.headless && options.save_folder.empty()) {
        options.save_folder = user_data_folder();
        options.keeps_saves = !options.playback;
    }
    options.files.place = arguments.writes_in_place     ? FilePlace::in_place
                          : options.save_folder.empty() ? FilePlace::mote_output
                                                        : FilePlace::save_folder;
    options.files.export_asset = exported_asset;
    if (options.watch != Watch::off) follow_remembered_imports(options);
    check_state_options(options);
    return options;
}

Exit run(const RunArguments& arguments, const RunOptions& options) {
    if (const auto lack = arguments.terminal ? lack_of_terminal() : std::nullopt)
        throw UsageError("--terminal: " + *lack + "; --headless runs a cart without one");
    Session session(builtins(), options_for(arguments, options));
    if (const auto& state = session.driver().start_state())
        check_against_state(arguments, session.options(), *state);
    if (arguments.headless) return run_headless(session);
    SettingsFile settings(user_settings_folder());
    if (arguments.terminal) return run_in_terminal(session, arguments.scale, settings);
    try {
        WindowOptions window = arguments.window;
        window.scale = arguments.scale;
        return run_in_window(session, window, settings);
    } catch (const NoWindow& error) {
        if (!lack_of_terminal()) return run_in_terminal(session, arguments.scale, settings);
        throw UsageError(std::string(error.what()) + "; --headless runs a cart without one");
    }
}

// Throws in place of `error`, after printing that, if the report cannot be written either.
void report_error(const std::string& path, const std::exception& error, Outcome outcome,
                  const Failure& failure) {
    try {
        if (!path.empty()) write_output_file(path, to_json({.ending = {outcome, failure}}));
    } catch (const FileError& report_failed) {
        if (std::string_view(report_failed.what()) != error.what()) write_error(error.what());
        throw;
    }
}

}  // namespace

// A run that cannot start or finish has a report too, or an earlier run's would be taken for it.
Exit run_command(const RunArguments& arguments) {
    RunOptions options = with_state_as_cart(with_profile_file(arguments.options, arguments.profile));
    const OutputGuard guard(refuse_source, outputs_of(options, arguments.input),
                            {options.cart, arguments.input, options.load_state, options.serial_input});
    try {
        options = with_library_folder(arguments, std::move(options));
        options.cart = cart_meant_by(options.cart);
        show_game_to(guard, options.cart, options.root);
        guard.check();
        return run(arguments, options);
    } catch (const CartError& error) {
        const Outcome outcome = error.kind == CartError::Kind::mistake ? Outcome::failed : Outcome::bad_usage;
        if (options.is_pico8_script && outcome == Outcome::failed)
            write_message("syntax error\n" + error.cause + "\n");
        report_error(options.report, error, outcome, {{error.file, error.line}, error.cause});
        throw;
    } catch (const std::runtime_error& error) {
        Failure failure;
        failure.message = error.what();
        report_error(options.report, error, Outcome::bad_usage, failure);
        throw;
    }
}

}  // namespace mote
