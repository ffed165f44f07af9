#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "runtime/base/byte_sink.hpp"

namespace mote {

// Writes the console's sound as it comes: mono, 16-bit, 22050 Hz.
class WavWriter {
public:
    explicit WavWriter(ByteSink& file);

    void add(std::span<const int16_t> samples);
    void finish();

private:
    ByteSink& file_;
    uint64_t bytes_ = 0;
};

// Returns nothing unless the bytes are exactly the kind of file that WavWriter writes.
std::optional<std::vector<int16_t>> decode_wav(std::string_view bytes);

}  // namespace mote
