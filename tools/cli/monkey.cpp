#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

#include "api/api.hpp"
#include "runtime/base/file_names.hpp"
#include "runtime/base/text.hpp"
#include "runtime/cart/p8scii.hpp"
#include "runtime/platform/output_guard.hpp"
#include "runtime/platform/shell.hpp"
#include "runtime/platform/signals.hpp"
#include "runtime/platform/streams.hpp"
#include "runtime/platform/windows_names.hpp"
#include "runtime/session/disk/zipped_game.hpp"
#include "runtime/session/run/open_state.hpp"
#include "runtime/session/run/recording_file.hpp"
#include "runtime/session/run/source_file.hpp"
#include "runtime/session/state_carts.hpp"
#include "tools/check/game_files.hpp"
#include "tools/cli/commands.hpp"
#include "tools/monkey/shrink.hpp"

namespace mote {
namespace {

constexpr double usual_seconds = 30;
constexpr double seconds_to_shrink = 10;
constexpr int64_t frames_to_shrink = 300'000;

monkey::Budget budget_of(std::optional<int64_t> frames, std::optional<double> seconds) {
    using Clock = std::chrono::steady_clock;
    return {frames, [seconds, start = Clock::now()] {
                return is_asked_to_quit() ||
                       (seconds && std::chrono::duration<double>(Clock::now() - start).count() >= *seconds);
            }};
}

std::string path_for_shell(const std::string& path) {
    return shell_word(path.starts_with('-') ? fmt::format("./{}", path) : path);
}

std::string command_to_replay(const MonkeyArguments& arguments, const std::string& input, int64_t frames) {
    std::string command = fmt::format(
        "{} run{} --headless --input {} --frames {}", shell_word(arguments.program),
        arguments.cart.empty() ? "" : " " + path_for_shell(arguments.cart), path_for_shell(input), frames);
    if (arguments.seed != 0 && arguments.load_state.empty())
        command += fmt::format(" --seed={}", arguments.seed);
    if (arguments.cpu != 1) command += fmt::format(" --cpu={}", arguments.cpu);
    if (!arguments.parameter.empty()) command += fmt::format(" --param={}", shell_word(arguments.parameter));
    if (!arguments.root.empty()) command += fmt::format(" --root={}", shell_word(arguments.root));
    if (arguments.traps_overflow) command += " --trap-overflow";
    return command;
}

// The search knows only of the files that have started.
std::vector<monkey::LineCount> with_unreached(std::vector<monkey::LineCount> counts, const GameFiles& game) {
    for (const auto& [file, lines] : lines_of_code(game)) {
        if (std::ranges::count(counts, file, &monkey::LineCount::file) == 0)
            counts.push_back({file, 0, static_cast<int>(lines.size())});
    }
    std::ranges::sort(counts, {}, &monkey::LineCount::file);
    return counts;
}

void print_coverage(const monkey::Search& search, const GameFiles& game) {
    write_output(fmt::format("No failure in {} frames. The longest play lasted {:.1f} seconds.\n",
                             search.frames, static_cast<double>(search.longest_play) / frames_per_second));
    for (const auto& [file, reached, total] : with_unreached(search.lines, game))
        write_output(
            fmt::format("{}: reached {} of {} lines ({}%)\n", file, reached, total, 100 * reached / total));
}

// A cart that does not compile fails in its first frame, outside any function.
bool is_failure_to_load(const monkey::Finding& finding) {
    return finding.frames == 1 && finding.failure.traceback.empty();
}

MonkeyArguments checked(MonkeyArguments arguments) {
    if (arguments.seconds && std::isnan(*arguments.seconds)) throw UsageError("--seconds needs a number");
    if (has_state_name(arguments.cart)) {
        if (!arguments.load_state.empty()) throw UsageError("name one state, and not two");
        arguments.load_state = std::exchange(arguments.cart, {});
    }
    if (arguments.cart.empty() && arguments.load_state.empty())
        throw UsageError("name a cart or a state to play; see mote monkey --help");
    if (!arguments.load_state.empty() && (arguments.cpu != 1 || !arguments.parameter.empty()))
        throw UsageError("--cpu and --param cannot go with a state, which has its own");
    arguments.cart = cart_meant_by(arguments.cart);
    return arguments;
}

monkey::Subject subject_of(const MonkeyArguments& arguments, StateCarts& carts, Storage& storage) {
    monkey::Subject subject{builtins(),
                            storage,
                            arguments.cart.empty() ? nullptr : load_cart(arguments.cart, arguments.root),
                            {.seed = static_cast<uint32_t>(arguments.seed),
                             .parameter = to_p8scii(arguments.parameter),
                             .cpu = arguments.cpu}};
    subject.traps_overflow = arguments.traps_overflow;
    const std::string& file = arguments.load_state;
    if (file.empty()) return subject;

    subject.state = subject.cart ? open_state(file, subject.cart, carts) : open_state(file);
    const ConsoleState& state = subject.state->console;
    subject.cart = state.game.first_cart;
    carts.carry(*subject.state);
    const auto driver = naming_state_file(file, [&] { return subject.start({}); });
    if (state.running.status != Status::running || driver->console().is_stuck())
        throw FileError(file,
                        "the cart had already stopped, failed or got stuck, so there is nothing to play");
    return subject;
}

}  // namespace

Exit monkey_command(const MonkeyArguments& given) {
    const MonkeyArguments arguments = checked(given);
    const std::string& start = arguments.cart.empty() ? arguments.load_state : arguments.cart;
    std::string stem = stem_of(start);
    if (has_state_name(stem)) stem.resize(stem.rfind('.'));
    const std::string path = arguments.out.value_or(to_stored_name(safe_file_name(stem) + ".monkey.input"));
    const OutputGuard guard(refuse_source, {{path}}, {arguments.cart, arguments.load_state});
    guard.check();

    // No saves and no standard input, which a replay could not count on.
    DiskCarts disk(start, arguments.root);
    StateCarts carts(disk, arguments.root);
    ComposedStorage storage(carts, empty_storage(), empty_storage());
    const monkey::Subject subject = subject_of(arguments, carts, storage);

    const GameFiles game = find_game_files(subject.cart, storage, arguments.root);
    guard.check();
    OutputFile out(path);  // Opened now, so that a bad path is told before a long search and not after it.

    const auto seconds = arguments.frames ? arguments.seconds : arguments.seconds.value_or(usual_seconds);
    const monkey::Search search = monkey::search(subject, budget_of(arguments.frames, seconds));
    if (!search.finding) {
        print_coverage(search, game);
        return Exit::success;
    }
    if (is_failure_to_load(*search.finding)) {
        write_error(report(search.finding->failure));
        return Exit::cart_failed;
    }

    const monkey::Finding finding =
        shrink(subject, *search.finding,
               seconds ? budget_of({}, seconds_to_shrink) : budget_of(frames_to_shrink, {}));
    const Recording recording = recording_of(subject, finding);
    out.write(recording_text(recording, path));
    out.commit();

    write_error(report(finding.failure));
    write_output(fmt::format(
        "Found after {} frames of play, and shrunk from {} frames to {}. To see it again:\n{}\n",
        search.frames, search.finding->frames - subject.first_frame(), finding.frames - subject.first_frame(),
        command_to_replay(arguments, path, recording.length())));
    if (!reproduces(subject, parse_recording(to_text(recording), path), finding))
        write_error("mote: the input did not give the same failure when replayed, which is a bug in Mote");
    return Exit::cart_failed;
}

}  // namespace mote
