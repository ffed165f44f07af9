#include "runtime/machine/painted_frames.hpp"

#include <algorithm>

namespace mote {

const Bitmap& PaintedFrames::shown(std::span<const Sprite> sprites, FrameId id) const {
    const auto found = std::ranges::lower_bound(frames, id, {}, &PaintedFrame::id);
    return found != frames.end() && found->id == id ? found->bitmap : sprites[id.sprite].frames[id.frame];
}

Bitmap* PaintedFrames::find(FrameId id) {
    const auto found = std::ranges::lower_bound(frames, id, {}, &PaintedFrame::id);
    return found != frames.end() && found->id == id ? &found->bitmap : nullptr;
}

Bitmap& PaintedFrames::add(FrameId id, Bitmap bitmap) {
    const auto place = std::ranges::lower_bound(frames, id, {}, &PaintedFrame::id);
    return frames.insert(place, {id, std::move(bitmap)})->bitmap;
}

void PaintedFrames::forget(int sprite) {
    std::erase_if(frames, [&](const PaintedFrame& each) { return each.id.sprite == sprite; });
}

size_t PaintedFrames::pixels() const {
    size_t count = 0;
    for (const PaintedFrame& each : frames) count += each.bitmap.pixels.size();
    return count;
}

}  // namespace mote
