// The command line. Only this file knows CLI11.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <functional>

#include "runtime/base/cart_error.hpp"
#include "runtime/platform/paths.hpp"
#include "runtime/platform/program.hpp"
#include "runtime/platform/signals.hpp"
#include "runtime/platform/streams.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/manual/manual.hpp"
#include "tools/cli/pico8_switches.hpp"
#include "tools/debugger/launch.hpp"

namespace mote {
namespace {

// Adds a subcommand that, once parsed, leaves `command` in `chosen`, bound to the arguments returned.
template <class Arguments>
std::pair<CLI::App&, Arguments&> add(CLI::App& app, std::function<Exit()>& chosen, const std::string& name,
                                     const std::string& about, Exit (*command)(const Arguments&)) {
    const auto arguments = std::make_shared<Arguments>();
    CLI::App& subcommand = *app.add_subcommand(name, about);
    subcommand.callback([=, &chosen] { chosen = [=] { return command(*arguments); }; });
    return {subcommand, *arguments};
}

void add_trap_overflow(CLI::App& command, bool& traps) {
    command.add_flag("--trap-overflow", traps, "Make arithmetic that wraps an error");
}

void add_frames_and_scale(CLI::App& command, std::optional<int64_t>& frames, std::optional<int>& scale) {
    command.add_option("--frames", frames, "Stop after N frames of 1/60 s")
        ->check(CLI::Range(0, INT32_MAX))
        ->option_text("N");
    command.add_option("--scale", scale, "Enlarge the window and pictures")
        ->check(CLI::Range(1, 32))
        ->option_text("N");
}

void add_online(CLI::App& run, OnlineArguments& online) {
    // CLI11 would take an empty text for no text.
    const auto text = [&](const std::string& flag, std::optional<std::string>& value, const std::string& kind,
                          const std::string& about) {
        return run
            .add_option_function<std::string>(
                flag, [&value](const std::string& given) { value = given; }, about)
            ->option_text(kind);
    };
    auto* host =
        text("--host", online.host, "[ADDRESS:]PORT", "Play online, and let friends join on this UDP port");
    auto* join = text("--join", online.join, "HOST:PORT", "Join a friend's game; no cart is needed");
    text("--code", online.code, "WORD", "What a guest must give; by default, the host makes one up");
    run.add_option("--players", online.players, "Start when N have come, the host among them; by default, 2")
        ->check(CLI::Range(1, seat_count))
        ->needs(host)
        ->option_text("N");
    run.add_flag("--spectate", online.spectates, "Join only to watch")->needs(join);
    for (auto* side : {host, join}) side->excludes("--watch", "--watch-replay", "--hot", "--trap-overflow");
    join->excludes(host, "--load-state", "--resume", "--write", "--profile");
}

RunArguments& add_run(CLI::App& app, std::function<Exit()>& chosen) {
    auto [run, arguments] =
        add(app, chosen, "run", "Play a cart (the word run may be left out)", run_command);
    RunOptions& options = arguments.options;
    const auto path = [&to = run](const std::string& flag, std::string& value, const std::string& kind,
                                  const std::string& about) {
        to.add_option(flag, value, about)->option_text(kind);
    };

    run.add_option(
        "CART", options.cart,
        "A .cart, .p8, .p8.png, .p8.rom, .lua, .zip or .state file; a folder or nothing opens the library");
    auto* headless = run.add_flag("--headless", arguments.headless, "No window, sound device or pacing");
    run.add_flag("--terminal", arguments.terminal, "Play in the terminal, as when there is no display")
        ->excludes(headless);
    run.add_flag("--fullscreen", arguments.window.fullscreen, "Fill the display");
    run.add_flag("--watch", arguments.watch, "Reload the cart whenever one of its files is saved");
    run.add_flag("--watch-replay", arguments.watch_replay,
                 "The same, and replay the input after a change to code");
    run.add_flag("--hot", arguments.hot, "Put saved code into the running game")
        ->excludes("--watch", "--watch-replay");
    add_trap_overflow(run, options.traps_overflow);
    run.add_flag("--write", arguments.writes_in_place,
                 "Let the cart write carts, logs and captures under its root")
        ->excludes("--watch", "--watch-replay", "--hot");
    run.add_option_function<std::string>(
           "--profile", [&to = arguments.profile](const std::string& file) { to = file; },
           "Print where the cycles go, and write folded stacks")
        ->expected(0, 1)
        ->option_text("[FILE]");
    add_frames_and_scale(run, options.frames, arguments.scale);
    run.add_option("--seed", arguments.seed, "Seed rnd; headless, the default is 0")->option_text("N");
    run.add_option("--cpu", arguments.cpu, "Multiply the CPU budget")
        ->check(CLI::Range(1, most_cpu))
        ->option_text("N");
    // CLI11 would take an empty text for no text.
    run.add_option_function<std::string>(
           "--param", [&to = arguments.parameter](const std::string& text) { to = text; },
           "What stat(6) gives")
        ->option_text("TEXT");
    run.add_option("--eval", options.expressions,
                   "Print this expression's value when the run ends; may be repeated")
        ->allow_extra_args(false)
        ->option_text("EXPR");
    path("--input", arguments.input, "FILE", "Play back an input file");
    path("--record", options.record, "FILE", "Write an input file that repeats this run");
    path("--load-state", options.load_state, "F.state", "Go on from a state; the cart may be left out");
    path("--save-state", options.save_state, "F.state", "Write a state when the run ends");
    run.add_flag("--resume", options.resumes, "Go on from where the last play was closed");
    path("--save-dir", options.save_folder, "DIR", "Where the cart's saves, states, logs and captures go");
    run.add_option("--root", options.root, "The folder that the cart may read; by default, its own")
        ->check(CLI::ExistingDirectory)
        ->option_text("DIR");
    path("--screenshot", options.screenshot, "F.png", "Write the last frame");
    path("--gif", options.captures.gif, "F.gif", "Write the run's picture");
    path("--wav", options.captures.wav, "F.wav", "Write the run's sound");
    path("--dump-frames", options.captures.frame_dump, "FILE", "Write every frame, a byte for each pixel");
    path("--report", options.report, "F.json", "Write the outcome, any error, and peak CPU and memory");
    add_online(run, arguments.online);
    return arguments;
}

void add_edit(CLI::App& app, std::function<Exit()>& chosen) {
    auto [edit, arguments] =
        add(app, chosen, "edit", "Draw sprites and maps, and write sounds and music", edit_command);
    edit.add_option("CART", arguments.cart, "A .cart or .p8 file; one that does not exist is started")
        ->required();
    edit.add_flag("--headless", arguments.headless, "No window, sound device or pacing");
    edit.add_flag("--fullscreen", arguments.fullscreen, "Fill the display");
    add_frames_and_scale(edit, arguments.frames, arguments.scale);
    edit.add_option("--size", arguments.size, "Room to work in, in pixels before --scale")
        ->option_text("WxH");
    edit.add_option("--input", arguments.input, "Play back an input file")->option_text("FILE");
    edit.add_option("--screenshot", arguments.screenshot, "Write the last frame")->option_text("F.png");
}

void add_test(CLI::App& app, std::function<Exit()>& chosen) {
    auto [test, arguments] = add(app, chosen, "test", "Run *.test.lua files", test_command);
    test.add_option("PATH", arguments.paths, "Test files, or folders to search; by default, this one");
    test.add_flag("--update", arguments.update, "Write the goldens that are missing or differ");
    add_trap_overflow(test, arguments.traps_overflow);
    test.add_option("--filter", arguments.filter, "Only tests whose file or name contains this")
        ->option_text("TEXT");
    test.add_option("--shard", arguments.shard, "Only every Nth test, from the Ith")->option_text("I/N");
    test.add_option("-j,--jobs", arguments.jobs, "Tests to run at once; by default, one for each processor")
        ->check(CLI::Range(1, 256))
        ->option_text("N");
    test.add_option("--junit", arguments.junit, "Write the results as JUnit XML")->option_text("FILE");
    test.add_option("--coverage", arguments.coverage, "Write the lines that ran, in lcov format")
        ->option_text("FILE");
    test.add_option("--html", arguments.html, "Write a report that shows failed screens")->option_text("DIR");
}

void add_monkey(CLI::App& app, std::function<Exit()>& chosen, const std::string& program) {
    auto [monkey, arguments] =
        add(app, chosen, "monkey", "Search for input that breaks a cart", monkey_command);
    arguments.program = program;
    monkey.add_option("CART", arguments.cart, "A .cart, .p8, .p8.png, .p8.rom, .lua, .zip or .state file");
    monkey
        .add_option("--load-state", arguments.load_state, "Search on from a state; the cart may be left out")
        ->option_text("F.state");
    monkey.add_option("--seconds", arguments.seconds, "Give up after N seconds of real time; by default, 30")
        ->check(CLI::Range(0.001, 1e9))
        ->option_text("N");
    monkey.add_option("--frames", arguments.frames, "Give up after N frames in all; the run can be repeated")
        ->check(CLI::Range(int64_t{1}, INT64_MAX))
        ->option_text("N");
    monkey.add_option("--out", arguments.out, "Where the input goes; by default, NAME.monkey.input")
        ->option_text("FILE");
    monkey.add_option("--seed", arguments.seed, "Seed rnd and the monkey; by default, 0")->option_text("N");
    monkey.add_option("--cpu", arguments.cpu, "Multiply the CPU budget")
        ->check(CLI::Range(1, most_cpu))
        ->option_text("N");
    add_trap_overflow(monkey, arguments.traps_overflow);
    monkey.add_option("--param", arguments.parameter, "What stat(6) gives")->option_text("TEXT");
    monkey.add_option("--root", arguments.root, "The folder that the cart may read; by default, its own")
        ->check(CLI::ExistingDirectory)
        ->option_text("DIR");
}

void add_include_root(CLI::App& command, std::string& root) {
    command.add_option("--root", root, "The folder that the cart may include from; by default, its own")
        ->check(CLI::ExistingDirectory)
        ->option_text("DIR");
}

void add_new(CLI::App& app, std::function<Exit()>& chosen) {
    auto [command, arguments] =
        add(app, chosen, "new", "Start a game, with a test and a CI workflow", new_command);
    command.add_option("NAME", arguments.folder, "The folder to make, and the cart's name")->required();
}

void add_dap(CLI::App& app, std::function<Exit()>& chosen) {
    app.add_subcommand("dap", "Be an editor's debugger, by the Debug Adapter Protocol")->callback([&chosen] {
        chosen = serve_debug_adapter;
    });
}

void add_api(CLI::App& app, std::function<Exit()>& chosen) {
    auto [api, arguments] = add(app, chosen, "api", "Show the reference for the calls", api_command);
    auto* name = api.add_option("NAME", arguments.name,
                                "A call such as spr, or a topic such as sound; by default, all");
    auto* markdown =
        api.add_flag("--markdown", arguments.markdown, "Write it all as Markdown")->excludes(name);
    api.add_flag("--definitions", arguments.definitions, "Write it all for the Lua Language Server")
        ->excludes(name, markdown);
}

void add_check(CLI::App& app, std::function<Exit()>& chosen) {
    auto [check, arguments] =
        add(app, chosen, "check", "Find mistakes without running, and count tokens", check_command);
    check.add_option("CART", arguments.files, "Carts of any format, and *.test.lua files")->required();
    check.add_flag("--json", arguments.json, "Write the findings as JSON");
    check.add_flag("--strict", arguments.strict, "Fail on warnings too");
    check.add_option("--allow", arguments.allowed_rules, "Turn a rule off; may be repeated")
        ->allow_extra_args(false)
        ->delimiter(',')
        ->option_text("RULE");
    add_include_root(check, arguments.root);
}

void add_convert(CLI::App& app, std::function<Exit()>& chosen) {
    auto [convert, arguments] =
        add(app, chosen, "convert", "Write a cart in another format", convert_command);
    convert.add_option("IN", arguments.input, "A .cart, .p8, .p8.png, .p8.rom, .lua or .zip file")
        ->required();
    convert.add_option("OUT", arguments.output, "A name that ends in .cart, .p8, .p8.png or .p8.rom")
        ->required();
    add_include_root(convert, arguments.root);
}

void add_export(CLI::App& app, std::function<Exit()>& chosen) {
    auto [command, arguments] =
        add(app, chosen, "export", "Write a game as a page or a program, or its sounds or pictures",
            export_command);
    command.add_option("CART", arguments.cart, "A .cart, .p8, .p8.png, .p8.rom, .lua or .zip file")
        ->required();
    command
        .add_option("OUT", arguments.output,
                    "A name that ends in .html, .zip, .exe (Windows), .bin (Linux), .wav or .png")
        ->required();
    command.add_option("--sfx", arguments.sfx, "An sfx, for the length of 32 notes")->option_text("N|NAME");
    command.add_option("--music", arguments.music, "A song, once through")->option_text("N|NAME");
    command.add_flag("--sheet", arguments.sheet, "The sprite sheet, or all the named sprites");
    command.add_option("--sprite", arguments.sprite, "A named sprite, its frames side by side")
        ->option_text("NAME");
    command
        .add_option_function<std::string>(
            "--map", [&to = arguments](const std::string& name) { to.map = name; },
            "A map; by default, the first")
        ->expected(0, 1)
        ->option_text("[NAME]");
    command.add_flag("--label", arguments.label, "The label");
    command
        .add_option("--with", arguments.extra_files,
                    "Carts, modules and pictures that the code does not name")
        ->option_text("FILE...");
    command.add_option("--id", arguments.id, "The name that the game's saves are kept by")
        ->option_text("TEXT");
    command.add_option("--url", arguments.url, "Where a page will be, so that links to it show a picture")
        ->option_text("URL");
    command.add_option("--description", arguments.description, "What links to a page say of it")
        ->option_text("TEXT");
    command.add_flag("--netplay", arguments.netplay, "Give a page a button to play online");
    command
        .add_option("--broker", arguments.broker,
                    "Your own PeerJS server, in place of all the public servers")
        ->option_text("URL");
    command
        .add_option("--relay", arguments.relays,
                    "Your own stun:HOST or turn:USER:PASSWORD@HOST; give it again for more")
        ->allow_extra_args(false)
        ->option_text("URL");
    add_include_root(command, arguments.root);
}

void add_import(CLI::App& app, std::function<Exit()>& chosen) {
    auto [command, arguments] =
        add(app, chosen, "import", "Add an asset to a cart, or replace it", import_command);
    command.add_option("CART", arguments.cart, "A .cart; or, for a sheet or a label, a .p8 or .p8.png")
        ->required();
    command.add_option("FILE", arguments.request.file,
                       "A PNG, BMP, GIF or Aseprite picture, a Tiled map or a sound; by default, all that "
                       "the cart remembers");
    for (const ImportFlag& each : import_flags()) {
        const std::string flag(each.flag), about(each.about);
        const auto note = [&flags = arguments.request.flags, flag](const std::string& value) {
            flags[flag] = value;
        };
        if (each.value.empty()) {
            command.add_flag_callback(flag, [note] { note(""); }, about);
        } else {
            command.add_option_function<std::string>(flag, note, about)->option_text(std::string(each.value));
        }
    }
    command.add_flag("--remember", arguments.remembers,
                     "Keep this import in the cart, for --watch and --hot to do again");
    add_include_root(command, arguments.root);
}

Synopsis synopsis_of(const CLI::App& command) {
    Synopsis synopsis{.name = command.get_name(), .about = command.get_description()};
    for (const CLI::Option* option : command.get_options()) {
        Synopsis::Argument argument{.value = option->get_option_text(),
                                    .about = option->get_description(),
                                    .is_optional = option->get_expected_min() == 0};
        for (const std::string& name : option->get_snames()) argument.flags.push_back("-" + name);
        for (const std::string& name : option->get_lnames()) argument.flags.push_back("--" + name);
        if (option->get_positional()) {
            if (argument.value.empty()) argument.value = option->get_name();
            argument.is_optional = !option->get_required();
            argument.repeats = option->get_items_expected_max() > 1;
        }
        (option->get_positional() ? synopsis.operands : synopsis.options).push_back(argument);
    }
    for (const CLI::App* each : command.get_subcommands({})) synopsis.commands.push_back(synopsis_of(*each));
    if (command.get_parent() == nullptr) synopsis.pico8_switches = Pico8Switches::described();
    return synopsis;
}

// These two describe `app` itself, so neither can fall behind it.
void add_manuals(CLI::App& app, std::function<Exit()>& chosen) {
    const auto print = [&chosen](const std::string& text) {
        chosen = [text] {
            write_output(text);
            return Exit::success;
        };
    };
    app.add_subcommand("manual", "Write the man page")->callback([print, &app] {
        print(man_page(synopsis_of(app), MOTE_VERSION));
    });
    CLI::App& completions = *app.add_subcommand("completions", "Write a shell's completions");
    const CLI::Option* shell = completions.add_option("SHELL", "The shell to write them for")
                                   ->required()
                                   ->check(CLI::IsMember({"bash", "zsh", "fish"}))
                                   ->option_text("bash|zsh|fish");
    completions.callback([print, shell, &app] {
        const auto name = shell->as<std::string>();
        const auto write = name == "bash"  ? bash_completions
                           : name == "zsh" ? zsh_completions
                                           : fish_completions;
        print(write(synopsis_of(app)));
    });
}

// Windows's backslashes are changed here, so that the rest of Mote sees one form of path.
void take_paths_with_slashes(CLI::App& app) {
    for (CLI::App* command : app.get_subcommands({})) {
        for (CLI::Option* option : command->get_options()) {
            const std::string& kind = option->get_option_text();
            if (option->get_positional() || kind.starts_with("F.") || kind == "DIR" ||
                kind.find("FILE") != std::string::npos)
                option->transform(with_slashes);
        }
    }
}

// CLI11 takes its arguments last first. It cannot read PICO-8's switches, so those go to `switches`.
std::vector<std::string> arguments_for(CLI::App& app, std::vector<std::string> words,
                                       Pico8Switches& switches) {
    const auto is_first_word = [&](const std::string& word) {
        return !words.empty() && words.front() == word;
    };
    if (is_first_word("help")) {
        words.erase(words.begin());
        words.emplace_back("--help");
    }
    const auto named =
        app.get_subcommands([&](const CLI::App* each) { return is_first_word(each->get_name()); });
    if (named.empty() && !is_first_word("--help") && !is_first_word("-h") && !is_first_word("--version")) {
        switches.take_from(words, [&](const std::string& word) {
            const CLI::Option* option = app.get_subcommand("run")->get_option_no_throw(word);
            return word.starts_with("--") && option != nullptr && option->get_expected_min() > 0;
        });
        words.insert(words.begin(), "run");
    }
    std::ranges::reverse(words);
    return words;
}

// CLI11 obeys --help and --version before it looks at what is left over, and reads -home as -h and -ome.
std::optional<std::string> unknown_option(const CLI::App& app, const std::vector<std::string>& words) {
    for (const std::string& extra : app.remaining(true)) {
        if (!extra.starts_with('-') || extra == "--") continue;
        const std::string with_h = "-h" + extra.substr(1);
        return std::ranges::count(words, with_h) > 0 ? with_h : extra;
    }
    return std::nullopt;
}

Exit parse_and_run(const std::string& program, const std::vector<std::string>& words) {
    CLI::App app("Mote, a fantasy console that plays its own carts and PICO-8's.", "mote");
    app.set_version_flag("--version", "mote " MOTE_VERSION);
    app.require_subcommand(1);
    app.allow_windows_style_options(false);  // Or a path that starts with a slash would be an option.
    std::function<Exit()> chosen;
    app.footer("PICO-8's switches work too, such as -x CART and -export; see mote manual.");
    const RunArguments& run_arguments = add_run(app, chosen);
    add_edit(app, chosen);
    add_test(app, chosen);
    add_monkey(app, chosen, program);
    add_new(app, chosen);
    add_api(app, chosen);
    add_check(app, chosen);
    add_dap(app, chosen);
    add(app, chosen, "lsp", "Serve an editor: findings, completion, definitions and renaming", lsp_command);
    add_convert(app, chosen);
    add_import(app, chosen);
    add_export(app, chosen);
    add_manuals(app, chosen);
    take_paths_with_slashes(app);

    try {
        Pico8Switches switches;
        app.parse(arguments_for(app, words, switches));
        return switches.is_empty() ? chosen() : switches.run(run_arguments);
    } catch (const CLI::Success& request) {
        const auto unknown = unknown_option(app, words);
        if (!unknown) return static_cast<Exit>(app.exit(request));
        write_error("mote: there is no option " + *unknown + "; see mote --help");
    } catch (const CLI::ParseError& error) {
        write_error(std::string("mote: ") + error.what() + "; see mote --help");
    } catch (const UsageError& error) {
        write_error(std::string("mote: ") + error.what());
    } catch (const FileError& error) {
        write_error(error.what());
    } catch (const CartError& error) {
        write_error(error.what());
        if (error.kind == CartError::Kind::mistake) return Exit::cart_failed;
    }
    return Exit::bad_usage;
}

}  // namespace
}  // namespace mote

int main(int argc, char** argv) {
    const std::vector<std::string> words = mote::start_program(argc, argv);
    mote::catch_quit_signals();
    mote::Exit exit = mote::parse_and_run(words.front(), {words.begin() + 1, words.end()});
    mote::flush_output();
    mote::pass_on_quit_signal();
    if (mote::was_output_lost()) {
        mote::write_error("mote: cannot write all of standard output");
        exit = mote::Exit::bad_usage;
    }
    if (exit != mote::Exit::success) mote::show_unseen_errors("Mote");
    return static_cast<int>(exit);
}
