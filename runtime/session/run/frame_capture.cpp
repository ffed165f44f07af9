#include "runtime/session/run/frame_capture.hpp"

namespace mote {

FrameCapture::FrameCapture(const Paths& paths, int scale) {
    if (!paths.frame_dump.empty()) frame_dump_.emplace(paths.frame_dump);
    if (!paths.gif.empty()) gif_.emplace(paths.gif, scale);
    if (!paths.wav.empty()) wav_.emplace(paths.wav);
    can_be_retaken_ = (frame_dump_ || gif_ || wav_) && !is_stream(paths.frame_dump) &&
                      !is_stream(paths.gif) && !is_stream(paths.wav);
}

void FrameCapture::add(Console& console) {
    if (frame_dump_) {
        const Picture& picture = console.picture();
        frame_dump_->write({reinterpret_cast<const char*>(picture.data()), picture.size()});
    }
    if (gif_) gif_->add(console.picture());
    if (wav_) wav_->add(console.samples());
}

void FrameCapture::commit() {
    if (frame_dump_) frame_dump_->commit();
    if (gif_) gif_->commit();
    if (wav_) wav_->commit();
}

}  // namespace mote
