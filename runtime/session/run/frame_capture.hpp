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

    FrameCapture(Paths paths, int scale);

    bool has_any() const { return frame_dump_ || gif_ || wav_; }
    void add(Console& console);
    void add(const Picture& picture, std::span<const int16_t> samples);
    void commit();

    // Starts the files again, and returns whether there are any. What has gone to a pipe cannot be taken
    // back, so pipes are finished instead.
    bool restart_files();

private:
    Paths paths_;
    int scale_;
    std::optional<OutputFile> frame_dump_;
    std::optional<EncodedFile<GifWriter>> gif_;
    std::optional<EncodedFile<WavWriter>> wav_;
};

}  // namespace mote
