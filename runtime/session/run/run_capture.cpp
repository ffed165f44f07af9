#include "runtime/session/run/run_capture.hpp"

#include <exception>

#include "runtime/inspect/profile_report.hpp"
#include "runtime/media/png.hpp"
#include "runtime/platform/streams.hpp"
#include "runtime/session/run/recording_file.hpp"

namespace mote {

RunCapture::RunCapture(const RunOptions& options) : options_(options) {
    if (!options.profile.empty()) profile_.emplace(options.profile);
    if (!options.record.empty()) record_.emplace(options.record);
    if (!options.report.empty()) report_.emplace(options.report);
    if (!options.screenshot.empty()) screenshot_.emplace(options.screenshot);
    footage_.emplace(options.footage, options.scale);
}

void RunCapture::follow(Console& console) {
    peak_memory_ = std::max(peak_memory_, console.script().heap().bytes_in_use());
    footage_->add(console);
}

void RunCapture::keep_recording(const Driver& driver) {
    if (record_) recording_ = driver.recording();
}

void RunCapture::retake_footage(const Builtins& builtins, const Driver& driver, CartSource& carts) {
    if (!footage_->can_be_retaken()) return;
    const Recording play = driver.recording();
    RecordedReadings readings(play.header->readings);
    ComposedStorage storage(carts, readings, readings);
    Driver replay(builtins, storage, driver.first_cart(), {.settings = play.header->settings});
    footage_.emplace(options_.footage, options_.scale);
    for (int64_t frame = 0; frame < play.length(); ++frame) {
        replay.step(play.inputs.at(frame));
        footage_->add(replay.console());
    }
}

void RunCapture::finish(const Console& console, const Picture& picture, const Ending& ending) {
    const auto complete = [](OutputFile& file, std::string_view bytes) {
        file.write(bytes);
        file.commit();
    };
    // One file that cannot be written is no reason to lose the others.
    std::exception_ptr first_error;
    const auto attempt = [&](const auto& write) {
        try {
            write();
        } catch (const FileError&) {
            if (!first_error) first_error = std::current_exception();
        }
    };
    attempt([&] {
        if (record_ && !recording_) throw FileError(options_.record, "not written, since no game was played");
        if (record_) complete(*record_, recording_text(*recording_, options_.record));
    });
    attempt([&] {
        if (!profile_) return;
        complete(*profile_, folded_stacks(profiler_));
        write_error(profile_table(profiler_, console.state().cpu.flips) + "Folded stacks are in " +
                    options_.profile);
    });
    attempt([&] {
        if (screenshot_) complete(*screenshot_, encode_png(picture, options_.scale));
    });
    attempt([&] { footage_->commit(); });
    if (first_error) std::rethrow_exception(first_error);
    if (report_)
        complete(*report_, to_json({ending, console.frame(), console.state().cpu.peak, peak_memory_}));
}

}  // namespace mote
