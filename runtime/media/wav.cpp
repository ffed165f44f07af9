#include "runtime/media/wav.hpp"

#include <algorithm>

#include "runtime/machine/audio.hpp"

namespace mote {
namespace {

constexpr uint32_t header_rest = 36;
constexpr uint32_t unknown_length = UINT32_MAX - header_rest;

void append(std::string& bytes, uint32_t value, int size) {
    for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> (8 * i));
}

std::string header(uint32_t data_bytes) {
    std::string bytes = "RIFF";
    append(bytes, header_rest + data_bytes, 4);
    bytes += "WAVEfmt ";
    append(bytes, 16, 4);  // The length of the fields that follow.
    append(bytes, 1, 2);   // PCM.
    append(bytes, 1, 2);   // Channels.
    append(bytes, sample_rate, 4);
    append(bytes, 2 * sample_rate, 4);
    append(bytes, 2, 2);   // Bytes in a sample.
    append(bytes, 16, 2);  // Bits in a sample.
    bytes += "data";
    append(bytes, data_bytes, 4);
    return bytes;
}

}  // namespace

WavWriter::WavWriter(ByteSink& file) : file_(file) {
    file_.write(header(unknown_length));
}

void WavWriter::add(std::span<const int16_t> samples) {
    std::string bytes;
    bytes.reserve(samples.size_bytes());
    for (const int16_t sample : samples) append(bytes, static_cast<uint16_t>(sample), 2);
    file_.write(bytes);
    bytes_ += bytes.size();
}

void WavWriter::finish() {
    file_.rewrite_start(header(static_cast<uint32_t>(std::min<uint64_t>(bytes_, unknown_length))));
}

std::optional<std::vector<int16_t>> decode_wav(std::string_view bytes) {
    const size_t start = header(0).size();
    if (bytes.size() < start || !bytes.starts_with(header(bytes.size() - start))) return std::nullopt;
    std::vector<int16_t> samples;
    for (size_t i = start; i + 1 < bytes.size(); i += 2) {
        samples.push_back(
            static_cast<int16_t>(static_cast<uint8_t>(bytes[i]) | static_cast<uint8_t>(bytes[i + 1]) << 8));
    }
    return samples;
}

}  // namespace mote
