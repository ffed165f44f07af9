#include "runtime/session/run/frame_capture.hpp"

namespace mote {

FrameCapture::FrameCapture(Paths paths, int scale) : paths_(std::move(paths)), scale_(scale) {
    if (!paths_.frame_dump.empty()) frame_dump_.emplace(paths_.frame_dump);
    if (!paths_.gif.empty()) gif_.emplace(paths_.gif, scale);
    if (!paths_.wav.empty()) wav_.emplace(paths_.wav);
}

bool FrameCapture::restart_files() {
    const auto restart = [](auto& output, const std::string& path, auto... options) {
        if (output && is_stream(path)) {
            output->commit();
            output.reset();
        }
        if (output) output.emplace(path, options...);
    };
    restart(frame_dump_, paths_.frame_dump);
    restart(gif_, paths_.gif, scale_);
    restart(wav_, paths_.wav);
    return has_any();
}

void FrameCapture::add(Console& console) {
    if (has_any()) add(console.picture(), console.samples());
}

void FrameCapture::add(const Picture& picture, std::span<const int16_t> samples) {
    if (frame_dump_) frame_dump_->write({reinterpret_cast<const char*>(picture.data()), picture.size()});
    if (gif_) gif_->add(picture);
    if (wav_) wav_->add(samples);
}

void FrameCapture::commit() {
    if (frame_dump_) frame_dump_->commit();
    if (gif_) gif_->commit();
    if (wav_) wav_->commit();
}

}  // namespace mote
