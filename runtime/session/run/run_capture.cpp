#include "runtime/session/run/run_capture.hpp"

#include <exception>

#include "runtime/base/file_names.hpp"
#include "runtime/inspect/profile_report.hpp"
#include "runtime/media/png.hpp"
#include "runtime/platform/streams.hpp"
#include "runtime/session/run/recording_file.hpp"
#include "runtime/session/run/state_files.hpp"
#include "runtime/session/state_carts.hpp"

namespace mote {

RunCapture::RunCapture(const Builtins& builtins, const RunOptions& options)
    : builtins_(builtins), options_(options), frames_(options.captures, options.scale) {
    if (!options.profile.empty()) profile_.emplace(options.profile);
    if (!options.record.empty()) record_.emplace(options.record);
    if (!options.save_state.empty()) state_.emplace(options.save_state);
    if (!options.report.empty()) report_.emplace(options.report);
    if (!options.screenshot.empty()) screenshot_.emplace(options.screenshot);
}

void RunCapture::follow(Console& console) {
    peak_memory_ = std::max(peak_memory_, console.script().heap().bytes_in_use());
    frames_.add(console);
}

void RunCapture::follow_silence(const Picture& picture) {
    constexpr std::array<int16_t, sample_rate / frames_per_second> silence{};
    frames_.add(picture, silence);
}

void RunCapture::keep_play(Driver& driver, std::shared_ptr<CartSource> carts, const SharedFiles* files) {
    has_jumped_ = has_jumped_ || driver.timeline().jumps() > 0;
    if (record_ || (options_.has_player && frames_.has_any())) {
        Recording recording = driver.recording();
        if (files != nullptr) {
            recording.header->readings.shared_files = files->to_bytes();
            recording.header->files = {};
            carts = std::make_shared<SharedFiles>(*files);
        }
        plays_.push_back({driver.first_cart(), std::move(carts), std::move(recording)});
    }
    if (!state_) return;

    last_state_.clear();
    // The state that led to a failure is worth more than the failure.
    if (driver.console().failure() && !options_.load_state.empty() && !is_stream(options_.save_state) &&
        is_same_file(options_.save_state, options_.load_state)) {
        write_error(options_.save_state + ": left as it was, since the cart failed");
        return state_.reset();
    }
    try {
        last_state_ = driver.save_state();
    } catch (const StateError& error) {
        why_no_state_ = error.what();
    }
}

void RunCapture::retake_frames() {
    if (!has_jumped_ || !frames_.restart_files()) return;
    for (const auto& [cart, carts, recording] : plays_) {
        RecordedReadings readings(recording.header->readings);
        StateCarts carried(*carts, options_.root);
        ComposedStorage storage(carried, readings, readings);
        Driver replay(builtins_, storage, cart, {.settings = recording.header->settings});
        if (recording.has_state()) {
            const auto state = std::make_shared<const SavedState>(
                read_state(recording.header->state, folder_of(cart->path)));
            carried.carry(*state);
            replay.load_state(state);
        }
        for (int64_t frame = replay.console().frame(); frame < recording.length(); ++frame) {
            replay.step(recording.inputs.at(frame));
            frames_.add(replay.console());
        }
    }
}

// The last game's goes to the file that was asked for, and those of earlier games to new files beside it.
void RunCapture::write_recordings() {
    const std::string& path = options_.record;
    if (plays_.empty()) throw FileError(path, "not written, since no game was played");
    record_->write(recording_text(plays_.back().recording, path));
    record_->commit();
    for (size_t i = 0; i + 1 < plays_.size() && !is_stream(path); ++i) {
        const std::string beside =
            first_free_path(folder_of(path) + safe_file_name(stem_of(plays_[i].cart->path)) + "_%d.input");
        write_file(beside, recording_text(plays_[i].recording, beside));
        write_error("mote: the play of " + plays_[i].cart->path + " is recorded in " + beside);
    }
}

void RunCapture::write_state() {
    if (last_state_.empty()) throw FileError(options_.save_state, "not written, since " + why_no_state_);
    state_->write(pack_state(last_state_));
    state_->commit();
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
        if (record_) write_recordings();
    });
    attempt([&] {
        if (state_) write_state();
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
    attempt([&] {
        retake_frames();
        frames_.commit();
    });
    if (first_error) std::rethrow_exception(first_error);
    if (report_)
        complete(*report_, to_json({ending, console.frame(), console.state().cpu.peak, peak_memory_}));
}

}  // namespace mote
