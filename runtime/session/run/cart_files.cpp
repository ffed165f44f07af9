#include "runtime/session/run/cart_files.hpp"

#include <algorithm>
#include <utility>

#include "runtime/base/file_names.hpp"
#include "runtime/cart/write.hpp"
#include "runtime/machine/audio.hpp"
#include "runtime/media/png.hpp"
#include "runtime/media/wav.hpp"
#include "runtime/platform/files.hpp"
#include "runtime/platform/folders.hpp"
#include "runtime/session/run/cart_backup.hpp"
#include "runtime/session/run/source_file.hpp"

namespace mote {
namespace {

constexpr size_t longest_audio = 8 * 60 * sample_rate;

FileName file_name_of(const Event& event) {
    return {event.name, event.path, event.is_for_desktop};
}

}  // namespace

CartFiles::CartFiles(std::string save_folder, int scale, Reporter report, Options options)
    : options_(std::move(options)),
      places_(options_.place, std::move(save_folder), options_.desktop),
      scale_(scale),
      report_(std::move(report)),
      video_(options_.gif_seconds) {}

void CartFiles::carry_out(const Event& event) {
    if (event.kind == Event::Kind::write) logs_[file_name_of(event)] = {event.data, true};
    if (event.kind == Event::Kind::append) logs_[file_name_of(event)].text += event.data;
    if (event.kind == Event::Kind::cart_data) note_cart_data(event);
    if (event.kind == Event::Kind::export_cart) export_cart(event);
    if (event.kind == Event::Kind::screenshot) {
        Picture picture;
        std::ranges::copy(event.data, picture.begin());
        save_screenshot(file_name_of(event), picture, event.scale);
    }
}

void CartFiles::follow(const Console& console, const std::vector<Event>& effects) {
    video_.follow(console.state());
    for (const Event& event : effects) {
        switch (event.kind) {
            case Event::Kind::start_video: video_.start(console.state(), false); break;
            case Event::Kind::start_video_of_flips: video_.start(console.state(), true); break;
            case Event::Kind::save_video:
                video_.limit_repeats();
                save_video(file_name_of(event), event.scale);
                break;
            case Event::Kind::start_audio: audio_ = Audio{console.frame() - 1}; break;
            case Event::Kind::save_audio: save_audio(file_name_of(event)); break;
            default: carry_out(event);
        }
    }
    if (audio_ && console.frame() > audio_->first_frame && audio_->samples.size() < longest_audio)
        audio_->samples.insert(audio_->samples.end(), console.samples().begin(), console.samples().end());
}

void CartFiles::follow_jump(const Console& console, const History& history) {
    video_.restart(history);
    if (!audio_) return;
    const int64_t length = samples_before(console.frame()) - samples_before(audio_->first_frame);
    audio_->samples.resize(std::clamp<int64_t>(length, 0, std::ssize(audio_->samples)));
}

void CartFiles::follow_new_game(const std::string& cart_path, const std::string& root, DiskCarts* carts) {
    places_.follow_new_game(cart_path, root);
    first_cart_ = without_folder(cart_path);
    carts_ = carts;
    video_.follow_clock();
}

void CartFiles::flush() {
    flush_cart_data();
    for (const auto& entry : std::exchange(logs_, {})) {
        const Log& log = entry.second;
        write(entry.first, [&](const std::string& path) {
            refuse_read_only(path);
            const bool appends = !log.replaces_file && places_.continues(path);
            appends ? append_to_file(path, log.text) : write_file(path, log.text);
        });
    }
}

std::optional<std::string> CartFiles::save_screenshot(const FileName& name, const Picture& picture,
                                                      int scale) {
    return save_file(name, [&](const std::string& path) {
        write_file(path, encode_png(picture, scale > 0 ? scale : options_.screenshot_scale.value_or(scale_)));
    });
}

std::optional<std::string> CartFiles::save_video(const FileName& name, int scale) {
    return save_file(name, [&](const std::string& path) {
        video_.write(path, scale > 0 ? scale : options_.gif_scale.value_or(scale_));
    });
}

void CartFiles::save_audio(const FileName& name) {
    if (!audio_) return;
    save_file(name, [&](const std::string& path) {
        EncodedFile<WavWriter> wav(path);
        wav.add(audio_->samples);
        wav.commit();
    });
    audio_.reset();
}

std::optional<std::string> CartFiles::save_file(const FileName& name, const Writer& writer) {
    return write(name, [&](const std::string& path) {
        if (content_of_file(path) == FileContent::cart) refuse_output(path, "a cart");
        writer(path);
    });
}

std::optional<std::string> CartFiles::write(const FileName& name, const Writer& writer) {
    try {
        auto path = places_.path_of(name);
        if (!path) return std::nullopt;
        if (options_.place == FilePlace::in_place) prepare_to_replace(*path);
        make_parent_folders(*path);
        writer(*path);
        if (options_.place == FilePlace::mote_output && !places_.has_written())
            report_(std::string("mote: the cart's files are in ") + output_folder +
                    "/; --write puts them in place");
        places_.note_written(*path);
        failed_.erase(name);
        return path;
    } catch (const std::exception& error) {
        if (failed_.insert(name).second) report_(error.what());
        if (!failure_) failure_ = error.what();
        return std::nullopt;
    }
}

void CartFiles::prepare_to_replace(const std::string& path) {
    // An include, or a picture that was imported, is a source. write_cart_file sees to carts.
    if (!places_.was_written(path) && OutputGuard::is_used(path) &&
        content_of_file(path) != FileContent::cart)
        keep_backup(path);
    // A game can read back only carts and pictures.
    if (carts_ != nullptr && format_of(path)) carts_->keep_as_it_is(path);
}

void CartFiles::keep_backup(const std::string& path) {
    if (const auto copy = back_up(path, "", options_.home.empty() ? user_data_folder() : options_.home))
        report_(path + ": the file that was there is kept as " + *copy);
}

}  // namespace mote
