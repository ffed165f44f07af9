// The frames of named sprites that sset has changed. The cart's own sprites never change, since snapshots
// share them, so a frame is copied here when it is first painted.
#pragma once

#include <span>
#include <vector>

#include "runtime/machine/assets.hpp"

namespace mote {

struct FrameId {
    int sprite = 0;  // An index into Assets::sprites.
    int frame = 0;

    auto operator<=>(const FrameId&) const = default;
};

struct PaintedFrame {
    FrameId id;
    Bitmap bitmap;

    bool operator==(const PaintedFrame&) const = default;
};

struct PaintedFrames {
    std::vector<PaintedFrame> frames;  // In the order of their ids.

    const Bitmap& shown(std::span<const Sprite> sprites, FrameId id) const;
    Bitmap* find(FrameId id);  // Null if it has not been painted.
    Bitmap& add(FrameId id, Bitmap bitmap);
    void forget(int sprite);
    size_t pixels() const;

    bool operator==(const PaintedFrames&) const = default;
};

}  // namespace mote
