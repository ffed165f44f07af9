#pragma once

#include <optional>
#include <string>

#include "runtime/console/console.hpp"
#include "runtime/media/gif.hpp"
#include "runtime/media/wav.hpp"
#include "runtime/platform/files.hpp"

namespace mote {

// The captures that hold every frame of a run.
class FrameCapture {
public:
    // One that is empty is not written.
    struct Paths {
        std::string frame_dump;
        std::string gif;
        std::string wav;
    };

    FrameCapture(const Paths& paths, int scale);

    void add(Console& console);
    void commit();

    // Whether there is any, and another FrameCapture could take its place: what went to a pipe has gone.
    bool can_be_retaken() const { return can_be_retaken_; }

private:
    std::optional<OutputFile> frame_dump_;
    std::optional<EncodedFile<GifWriter>> gif_;
    std::optional<EncodedFile<WavWriter>> wav_;
    bool can_be_retaken_;
};

}  // namespace mote
