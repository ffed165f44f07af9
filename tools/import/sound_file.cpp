#include "tools/import/sound_file.hpp"

#include "runtime/platform/files.hpp"

#ifdef MOTE_IMPORTS_SOUND

#include <fmt/format.h>
#include <sndfile.h>
#include <soxr.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "runtime/base/limits.hpp"
#include "runtime/machine/audio.hpp"
#include "runtime/platform/late_library.hpp"

namespace mote {
namespace {

constexpr const char* sndfile_file = "libsndfile.so.1";
MOTE_LATE_FUNCTION(sndfile_file, sf_close);
MOTE_LATE_FUNCTION(sndfile_file, sf_error);
MOTE_LATE_FUNCTION(sndfile_file, sf_open_virtual);
MOTE_LATE_FUNCTION(sndfile_file, sf_readf_float);
MOTE_LATE_FUNCTION(sndfile_file, sf_strerror);

constexpr const char* soxr_file = "libsoxr.so.0";
MOTE_LATE_FUNCTION(soxr_file, soxr_oneshot);
MOTE_LATE_FUNCTION(soxr_file, soxr_quality_spec);

constexpr int highest_rate = 768000;
// A small compressed file can hold any amount of sound.
constexpr Limit decoded_values{1 << 27, "values in all channels"};

// Bytes that libsndfile reads as if they were a file.
struct MemoryFile {
    std::string bytes;
    sf_count_t position = 0;

    static MemoryFile& of(void* self) { return *static_cast<MemoryFile*>(self); }
    static sf_count_t size(void* self) { return std::ssize(of(self).bytes); }
    static sf_count_t tell(void* self) { return of(self).position; }
    static sf_count_t seek(sf_count_t offset, int whence, void* self) {
        const sf_count_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? tell(self) : size(self);
        return offset < -from || offset > SF_COUNT_MAX - from ? -1 : of(self).position = from + offset;
    }
    static sf_count_t read(void* to, sf_count_t count, void* self) {
        if (tell(self) >= size(self)) return 0;
        const auto copied =
            static_cast<sf_count_t>(of(self).bytes.copy(static_cast<char*>(to), count, tell(self)));
        of(self).position += copied;
        return copied;
    }
};

// Above 48 kHz, FFmpeg puts ADPCM under WAV's "extensible" header, where libsndfile does not look for it.
// This gives the file the plain header, and fills the room that is left with a chunk of junk.
std::string with_plain_adpcm_header(std::string wav) {
    constexpr size_t riff_header = 12, chunk_header = 8, extensible_size = 40;
    constexpr size_t extensible = 0xfffe, microsoft_adpcm = 2, ima_adpcm = 0x11;
    const auto number_at = [&](size_t at, int size) {
        size_t number = 0;
        while (size-- > 0) number = number << 8 | static_cast<uint8_t>(wav[at + size]);
        return number;
    };
    const auto bytes_of = [](size_t number, int size) {
        std::string bytes;
        for (; size-- > 0; number >>= 8) bytes += static_cast<char>(number);
        return bytes;
    };
    if (!wav.starts_with("RIFF") && !wav.starts_with("RF64")) return wav;
    for (size_t at = riff_header + chunk_header, size = 0; at <= wav.size();
         at += size + size % 2 + chunk_header) {
        size = std::min(number_at(at - 4, 4), wav.size() - at);
        if (wav.compare(at - chunk_header, 4, "fmt ") != 0) continue;
        if (size < extensible_size || size % 2 != 0 || number_at(at, 2) != extensible) break;
        const size_t codec = number_at(at + 24, 2);
        if (codec != microsoft_adpcm && codec != ima_adpcm) break;

        // The codec's own fields follow the extensible ones. If there are none, the number of samples in a
        // block is taken from the extensible header.
        const std::string own = size > extensible_size
                                    ? wav.substr(at + extensible_size, size - extensible_size)
                                    : wav.substr(at + 18, 2);
        const std::string plain = bytes_of(codec, 2) + wav.substr(at + 2, 14) + bytes_of(own.size(), 2) + own;
        const size_t junk = size - plain.size() - chunk_header;
        const std::string chunks = bytes_of(plain.size(), 4) + plain + "JUNK" + bytes_of(junk, 4);
        return wav.replace(at - 4, chunks.size(), chunks);
    }
    return wav;
}

[[noreturn]] void refuse_sound(const std::string& path, const std::string& cause) {
    throw FileError(path, "cannot read this sound: " + cause);
}

size_t resampled_length(uint64_t frames, int rate) {
    return frames / rate * sample_rate + (frames % rate * sample_rate + rate - 1) / rate;
}

void check_length(const std::string& path, const SF_INFO& info, uint64_t frames) {
    // The cap keeps the products below from overflowing, and is itself past the limit at any sample rate.
    frames = std::min<uint64_t>(frames, uint64_t{1} << 40);
    const size_t length = resampled_length(frames, info.samplerate), values = frames * info.channels;
    if (!limit::sample_length.allows(length)) throw FileError(path, limit::sample_length.excess(length));
    if (!decoded_values.allows(values)) throw FileError(path, decoded_values.excess(values));
}

bool is_mp3(const SF_INFO& info) {
    return (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG;
}

// libsndfile guesses the length of an MP3 that does not state it, and stops there even if more frames follow.
bool has_unread_mp3_frames(const MemoryFile& file) {
    constexpr sf_count_t most_padding = 3000;  // Two frames at the highest bit rate.
    return std::ssize(file.bytes) - file.position > most_padding && file.bytes[file.position] == '\xff';
}

// The average of the channels, at the file's own rate.
std::vector<float> read_mono(const std::string& path, SNDFILE* file, const SF_INFO& info) {
    const bool is_length_known = info.frames != SF_COUNT_MAX && !is_mp3(info);
    if (is_length_known) check_length(path, info, info.frames);

    constexpr sf_count_t block_frames = 1024;
    std::vector<float> mono, block(block_frames * info.channels);
    for (sf_count_t frames = 0; (frames = sf_readf_float(file, block.data(), block_frames)) > 0;) {
        const size_t start = mono.size();
        check_length(path, info, start + frames);
        mono.resize(start + frames);
        for (sf_count_t i = 0; i < frames * info.channels; ++i) {
            if (std::isfinite(block[i]))
                mono[start + i / info.channels] +=
                    std::clamp(block[i], -1.0F, 1.0F) / static_cast<float>(info.channels);
        }
    }
    if (sf_error(file) != SF_ERR_NO_ERROR) refuse_sound(path, sf_strerror(file));
    // Of the formats that state their length, only FLAC is always exact about it.
    if ((info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_FLAC && is_length_known &&
        std::ssize(mono) < info.frames)
        refuse_sound(path, "it is cut off");
    return mono;
}

std::vector<int16_t> resampled(const std::string& path, const std::vector<float>& mono, int rate) {
    std::vector<float> values(resampled_length(mono.size(), rate));
    const soxr_quality_spec_t quality = soxr_quality_spec(SOXR_HQ, 0);
    if (const soxr_error_t error =
            soxr_oneshot(rate, sample_rate, 1, mono.data(), mono.size(), nullptr, values.data(),
                         values.size(), nullptr, nullptr, &quality, nullptr))
        refuse_sound(path, error);

    std::vector<int16_t> samples(values.size());
    std::ranges::transform(values, samples.begin(), [](float value) {
        return static_cast<int16_t>(std::clamp<long>(std::lround(32768 * value), INT16_MIN, INT16_MAX));
    });
    return samples;
}

}  // namespace

std::optional<std::vector<int16_t>> read_sound_file(const std::string& path, std::string_view bytes) try {
    MemoryFile memory{with_plain_adpcm_header(std::string(bytes))};
    SF_VIRTUAL_IO access{MemoryFile::size, MemoryFile::seek, MemoryFile::read, nullptr, MemoryFile::tell};
    SF_INFO info{};
    const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file(sf_open_virtual(&access, SFM_READ, &info, &memory),
                                                           sf_close);
    if (!file && sf_error(nullptr) == SF_ERR_UNRECOGNISED_FORMAT) return std::nullopt;
    if (!file) refuse_sound(path, sf_strerror(nullptr));
    if (info.samplerate > highest_rate)
        throw FileError(path, fmt::format("its rate is above {} Hz", highest_rate));

    const std::vector<float> mono = read_mono(path, file.get(), info);
    if (is_mp3(info) && has_unread_mp3_frames(memory))
        refuse_sound(path, "this MP3 does not state its length; save it again, or as WAV");
    if (mono.empty()) throw FileError(path, "this file has no sound in it");
    return resampled(path, mono, info.samplerate);
} catch (const MissingLibrary& error) {
    throw FileError(
        path,
        fmt::format(
            "this is not a picture or a Tiled map, and mote needs libsndfile and soxr to import sound: {}",
            error.what()));
}

}  // namespace mote

#else

std::optional<std::vector<int16_t>> mote::read_sound_file(const std::string& path, std::string_view) {
    throw FileError(path,
                    "this is not a picture or a Tiled map, and this build of mote lacks libsndfile and soxr, "
                    "which it needs to import sound");
}

#endif
