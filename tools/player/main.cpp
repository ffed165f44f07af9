// The player: the program that `mote export` puts a game on the end of. It plays that game and no other.
#include <fmt/format.h>

#include "api/api.hpp"
#include "embedded/licences.hpp"
#include "runtime/base/bytes.hpp"
#include "runtime/base/file_names.hpp"
#include "runtime/base/hash.hpp"
#include "runtime/base/text.hpp"
#include "runtime/hosts/headless/headless.hpp"
#include "runtime/hosts/sdl/window.hpp"
#include "runtime/platform/folders.hpp"
#include "runtime/platform/output_guard.hpp"
#include "runtime/platform/program.hpp"
#include "runtime/platform/signals.hpp"
#include "runtime/platform/streams.hpp"
#include "runtime/session/run/live_settings.hpp"
#include "runtime/session/run/recording_file.hpp"
#include "runtime/session/run/source_file.hpp"
#include "tools/player/arguments.hpp"
#include "tools/player/native_game.hpp"

namespace mote {
namespace {

std::vector<ShippedGame::Licence> all_licences() {
    std::vector<ShippedGame::Licence> licences;
    for (const auto& [name, text] : embedded_licences())
        licences.push_back({std::string(name), std::string(text)});
    return licences;
}

NativeGame own_game() {
    const std::string file = program_file();
    try {
        NativeGame game = read_native_game(read_file(file, native_game_size));
        // States hold the id, and may be shared, so it must not give the place away.
        if (game.id.empty()) game.id = fmt::format("{} {:x}", game.title, hash_of(file));
        Cart first = *game.bundle.carts.front();
        first.id = game.id;
        game.bundle.carts.front() = std::make_shared<const Cart>(std::move(first));
        return game;
    } catch (const BadData& error) {
        throw std::runtime_error(
            fmt::format("this game is damaged: {}.\nGet a new copy of it.", error.what()));
    }
}

// The hash keeps apart ids that a file's name cannot, such as those that differ only in case.
std::string folder_for(const NativeGame& game) {
    return fmt::format("{}/games/{}-{:016x}", user_data_folder(),
                       replace_all(replace_all(safe_file_name(game.id), ".", "_"), "%", "_"),
                       hash_of(game.id));
}

void write_help(const NativeGame& game, const std::string& program) {
    write_message(
        fmt::format("{}\nUsage: {} [OPTIONS]\n\n{}\nIts saves and settings are in {}\nIt is played by {}.\n",
                    game.title, program, list_of_player_options(), folder_for(game), player_mark()));
#ifdef MOTE_UNPORTABLE
    write_message(unportable_mark);
    write_message("\n");
#endif
}

// As for `mote run`: flags come before a recording's header, and a playback leaves the player's saves alone.
RunOptions run_options_for(const PlayerArguments& arguments, const NativeGame& game) {
    RunOptions options{
        .cart = game.bundle.carts.front()->path,
        .shipped = std::make_shared<const ShippedGame>(ShippedGame{game.bundle, all_licences()}),
        .frames = arguments.frames,
        .playback_file = arguments.input,
        .save_folder = arguments.save_folder,
        .has_player = !arguments.headless,
        .screenshot = arguments.screenshot,
        .captures = {.frame_dump = arguments.frame_dump, .wav = arguments.wav}};
    if (!arguments.input.empty()) options.playback = load_recording(arguments.input);
    if (!arguments.headless) {
        options.settings = live_settings();
        options.next_settings = live_settings;
        options.scale = 4;
    }
    if (const auto& header = options.playback ? options.playback->header : std::nullopt) {
        options.settings = header->settings;
        if (arguments.headless && !options.frames) options.frames = header->frames;
    }
    if (arguments.seed) options.settings.seed = static_cast<uint32_t>(*arguments.seed);
    if (!arguments.headless && options.save_folder.empty()) {
        options.save_folder = folder_for(game);
        options.keeps_saves = !options.playback;
    }
    return options;
}

Exit play(const PlayerArguments& arguments, const NativeGame& game) {
    const OutputGuard guard(refuse_source, {{arguments.screenshot}, {arguments.frame_dump}, {arguments.wav}},
                            {program_file(), arguments.input});
    guard.check();
    catch_quit_signals();  // No sooner, or a signal could not close the box that tells of damage.
    Session session(builtins(), run_options_for(arguments, game));
    if (arguments.headless) return run_headless(session);
    SettingsFile settings(session.options().save_folder);
    return run_in_window(
        session, {.fullscreen = arguments.fullscreen, .title = game.title, .icon = game.icon}, settings);
}

Exit parse_and_play(const std::vector<std::string>& words) {
    const std::string program = without_folder(words.front());
    bool is_for_person = false;
    std::string message;
    try {
        const PlayerArguments arguments = parse_player_arguments(words);
        is_for_person = !arguments.headless && !arguments.frames && !arguments.wants_help;
        if (arguments.wants_licences) {
            for (const auto& [name, text] : all_licences())
                write_output(fmt::format("==== {} ====\n\n{}\n", name, text));
            return Exit::success;
        }
        const NativeGame game = own_game();
        if (!arguments.wants_help) return play(arguments, game);
        write_help(game, program);
        return Exit::success;
    } catch (const std::invalid_argument& error) {
        message = fmt::format("{}; see {} --help", error.what(), program);
    } catch (const std::runtime_error& error) {
        message = error.what();
    }
    write_error(program + ": " + message);
    if (is_for_person) show_on_desktop(program, message);
    show_unseen_errors(program);
    return Exit::bad_usage;
}

}  // namespace
}  // namespace mote

int main(int argc, char** argv) {
    const std::vector<std::string> words = mote::start_program(argc, argv);
    const mote::Exit exit = mote::parse_and_play(words);
    mote::flush_output();
    mote::pass_on_quit_signal();
    if (!mote::was_output_lost()) return static_cast<int>(exit);
    mote::write_error("cannot write all of standard output");
    return static_cast<int>(mote::Exit::bad_usage);
}
