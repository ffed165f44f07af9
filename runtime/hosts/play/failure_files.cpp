#include "runtime/hosts/play/failure_files.hpp"

#include <algorithm>
#include <filesystem>

#include "runtime/base/file_names.hpp"
#include "runtime/base/text.hpp"
#include "runtime/platform/paths.hpp"
#include "runtime/platform/shell.hpp"
#include "runtime/platform/streams.hpp"
#include "runtime/session/run/recording_file.hpp"
#include "runtime/session/run/state_files.hpp"

namespace mote {
namespace {

// It visits the past with a copy of the history, so that the timeline and the saves do not see a jump.
std::string state_shortly_before(Console& console, const Timeline& timeline) {
    constexpr int64_t lead = 3 * frames_per_second;
    History history = timeline.history();
    if (history.shots().empty()) throw StateError("the play has no past");
    const int64_t frame = std::max(console.frame() - lead, history.shots().front().frame);
    const InputLog inputs = timeline.inputs();
    const auto present = std::make_unique<Console::Snapshot>();
    console.save(*present);

    history.approach(frame, console);
    while (console.frame() < frame) console.step(inputs.at(console.frame()));
    try {
        std::string state = save_state(console);
        console.restore(*present);
        return state;
    } catch (const StateError&) {
        console.restore(*present);
        throw;
    }
}

}  // namespace

std::optional<std::string> save_failure_files(Session& session, const std::string& name) {
    auto input = session.files().save_file({name}, [&](const std::string& file) {
        write_file(file, recording_text(session.driver().recording(), file));
    });
    if (!input) return input;
    const std::string& game = session.options().cart;
    std::error_code missing;  // A state that was opened alone has no cart to name.
    const std::string cart = std::filesystem::exists(to_path(game), missing) ? shell_word(game) + " " : "";
    write_error("mote: saved the input that led here; repeat it with mote " + cart + "--input " +
                shell_word(*input) + (session.options().traps_overflow ? " --trap-overflow" : ""));

    const std::string beside =
        folder_of(name) + without_folder(input->substr(0, input->rfind('.'))) + ".state";
    const auto state = session.files().save_file({beside}, [&](const std::string& file) {
        write_file(file, pack_state(state_shortly_before(session.console(), session.timeline())));
    });
    if (state)
        write_error("mote: to start a few seconds before the failure, add --load-state " +
                    shell_word(*state));
    return input;
}

}  // namespace mote
