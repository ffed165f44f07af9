#pragma once

#include <optional>
#include <string>

#include "runtime/base/byte_sink.hpp"
#include "runtime/machine/picture.hpp"

struct GifFileType;

namespace mote {

// Writes a looping GIF that plays at the console's speed. It holds at most 30 pictures a second, since
// browsers slow down any picture that is shown for less than 1/50 s.
class GifWriter {
public:
    GifWriter(ByteSink& file, int scale);
    ~GifWriter();

    void add(const Picture& picture, int frames = 1);
    void finish();

private:
    void write_waiting_picture();
    void flush();

    ByteSink& file_;
    int scale_;
    std::string encoded_;  // giflib writes here, since no exception may pass through it.
    GifFileType* gif_;
    std::optional<Picture> written_;
    // The picture not yet written. How long it is shown is known only when the next one comes.
    Picture waiting_{};
    int64_t waiting_since_ = 0;
    int64_t frames_ = 0;
};

}  // namespace mote
