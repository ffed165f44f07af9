#include "tools/test_runner/test_files.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "runtime/base/text.hpp"
#include "runtime/platform/files.hpp"
#include "runtime/platform/paths.hpp"
#include "runtime/session/run/open_state.hpp"
#include "runtime/session/run/recording_file.hpp"
#include "runtime/session/run/source_file.hpp"
#include "runtime/session/run/state_files.hpp"

namespace mote::test_files {
namespace {

// A mistyped name must not write over the cart.
std::string output_path(TestRun& run, Value file, std::string_view what, std::string_view ending) {
    std::string path = run.path_of(file);
    if (!lower_case(path).ends_with(ending))
        throw ScriptError(fmt::format("the name of a {} must end in {}", what, ending));
    run.allowance.spend(price::file);
    refuse_source({.path = path, .is_state = has_state_name(path)});
    return path;
}

// A state holds its own code, so one of a cart that has since changed is refused: it would not test that
// cart.
void start_from_state(TestRun& run, Playthrough::Setup setup, const std::string& plain,
                      const std::string& path) {
    run.allowance.spend(price::byte * std::ssize(plain));
    naming_state_file(path, [&] {
        DiskCarts carts(setup.cart->path, setup.root);
        setup.state = std::make_shared<const SavedState>(read_state(plain, setup.cart, carts));
        setup.settings = setup.state->console.settings;
        run.choose_cart(std::move(setup));
        run.play();
    });
}

}  // namespace

void replay(TestRun& run, Value file) {
    const std::string path = run.path_of(file);
    std::error_code missing;
    const auto size = static_cast<int64_t>(std::filesystem::file_size(to_path(path), missing));
    run.allowance.spend(price::file + (missing ? 0 : price::byte * size));
    const Recording recording = load_recording(path);
    int64_t frame = 0;
    if (const auto& header = recording.header) {
        Playthrough::Setup setup = run.play().setup_with_saves();
        setup.settings = header->settings;
        setup.readings = header->readings;
        if (recording.has_state()) {
            start_from_state(run, std::move(setup), header->state, path);
            frame = run.play().console().frame();
        } else {
            if (run.play().console().state().game.launches > 0)
                throw ScriptError("a recording with a header starts from a fresh boot, so replay it first");
            DiskCarts carts(setup.cart->path, setup.root);
            if (!changed_files(recording, *setup.cart, carts).empty())
                run.result.output += path + ": recorded with another version of the cart\n";
            run.choose_cart(std::move(setup));
        }
    }
    for (; frame < recording.length(); ++frame) run.step(recording.inputs.at(frame));
}

void record(TestRun& run, Value file) {
    const std::string path = output_path(run, file, "recording", ".input");
    if (!run.play().is_repeatable()) {
        throw ScriptError(
            "the recording would not repeat this play, since the test has changed the game through game or "
            "poke");
    }
    make_parent_folders(path);
    write_file(path, recording_text(run.play().recording(), path));
}

void load_state(TestRun& run, Value file) {
    const std::string path = run.path_of(file);
    const Playthrough::Setup setup{.cart = run.setup().cart, .root = run.setup().root};
    run.allowance.spend(price::file);
    start_from_state(run, setup, read_state_file(path), path);
}

void save_state(TestRun& run, Value file) {
    const std::string path = output_path(run, file, "state", ".state");
    const std::string plain = naming_state_file(path, [&] { return run.play().save_state(); });
    run.allowance.spend(price::byte * std::ssize(plain));
    make_parent_folders(path);
    write_file(path, pack_state(plain));
}

}  // namespace mote::test_files
