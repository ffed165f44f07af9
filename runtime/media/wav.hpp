#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "mote/host/files.hpp"

namespace mote {

// Writes the console's sound as it comes: mono, 16-bit, 22050 Hz.
class WavWriter {
public:
    explicit WavWriter(const std::string& path);

    void add(std::span<const int16_t> samples);
    void commit();

private:
    OutputFile file_;
    uint64_t bytes_ = 0;
};

// Empty unless it is a file such as WavWriter writes.
std::optional<std::vector<int16_t>> decode_wav(std::string_view bytes);

}  // namespace mote
