#include "runtime/session/run/cart_files.hpp"

#include <algorithm>
#include <utility>

#include "runtime/machine/audio.hpp"
#include "runtime/media/png.hpp"
#include "runtime/media/wav.hpp"
#include "runtime/platform/files.hpp"

namespace mote {
namespace {

constexpr size_t longest_audio = 8 * 60 * sample_rate;

}  // namespace

CartFiles::CartFiles(std::string save_folder, int scale, Reporter report)
    : folder_(std::move(save_folder)), scale_(scale), report_(std::move(report)) {}

void CartFiles::carry_out(const Event& event) {
    if (folder_.path().empty()) return;
    if (event.kind == Event::Kind::write) logs_[event.name] = {event.data, true};
    if (event.kind == Event::Kind::append) logs_[event.name].text += event.data;
    if (event.kind == Event::Kind::screenshot) {
        Picture picture;
        std::ranges::copy(event.data, picture.begin());
        save_screenshot(event.name, picture, event.scale);
    }
}

void CartFiles::follow(const Console& console, const std::vector<Event>& effects) {
    if (folder_.path().empty()) return;
    video_.follow(console.state());
    for (const Event& event : effects) {
        switch (event.kind) {
            case Event::Kind::start_video: video_.start(console.state(), false); break;
            case Event::Kind::start_video_of_flips: video_.start(console.state(), true); break;
            case Event::Kind::save_video: save_video(event.name, event.scale); break;
            case Event::Kind::start_audio: audio_ = Audio{console.frame() - 1}; break;
            case Event::Kind::save_audio: save_audio(event.name); break;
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

void CartFiles::flush() {
    for (const auto& entry : std::exchange(logs_, {})) {
        const Log& log = entry.second;
        write(entry.first, [&](const std::string& path) {
            log.replaces_file ? write_file(path, log.text) : append_to_file(path, log.text);
        });
    }
}

std::optional<std::string> CartFiles::save_screenshot(const std::string& name, const Picture& picture,
                                                      int scale) {
    return save_file(name, [&](const std::string& path) {
        write_file(path, encode_png(picture, scale > 0 ? scale : scale_));
    });
}

std::optional<std::string> CartFiles::save_video(const std::string& name, int scale) {
    return save_file(name, [&](const std::string& path) { video_.write(path, scale > 0 ? scale : scale_); });
}

void CartFiles::save_audio(const std::string& name) {
    if (!audio_) return;
    save_file(name, [&](const std::string& path) {
        EncodedFile<WavWriter> wav(path);
        wav.add(audio_->samples);
        wav.commit();
    });
    audio_.reset();
}

std::optional<std::string> CartFiles::save_file(const std::string& name,
                                                const std::function<void(const std::string&)>& writer) {
    if (folder_.path().empty()) return std::nullopt;
    return write(first_free_path(folder_.path() + "/" + name).substr(folder_.path().size() + 1), writer);
}

std::optional<std::string> CartFiles::write(const std::string& name,
                                            const std::function<void(const std::string&)>& writer) {
    try {
        std::string path = folder_.path_of(name);
        make_parent_folders(path);
        writer(path);
        failed_.erase(name);
        return path;
    } catch (const FileError& error) {
        if (failed_.insert(name).second) report_(error.what());
        return std::nullopt;
    }
}

}  // namespace mote
