#ifdef MOTE_IMPORTS_SOUND

#include <sndfile.h>

#include <bit>
#include <cmath>
#include <numbers>

#include "tests/import/support.hpp"

using namespace mote;

namespace {

struct Format {
    int rate;
    int bits;
    int channels;
    bool is_float = false;
};

double tone(double hertz, double seconds) {
    return 0.5 * std::sin(2 * std::numbers::pi * hertz * seconds);
}

// A tenth of a second.
std::string wav_of(const Format& format, double hertz) {
    const auto bytes = [](int64_t value, int count) {
        std::string text;
        for (int i = 0; i < count; ++i) text += static_cast<char>(value >> 8 * i);
        return text;
    };
    const int size = format.bits / 8;
    std::string data;
    for (int i = 0; i < format.rate / 10; ++i) {
        const double value = tone(hertz, static_cast<double>(i) / format.rate);
        const int64_t whole = std::llround(std::ldexp(value, format.bits - 1)) + (format.bits == 8 ? 128 : 0);
        for (int channel = 0; channel < format.channels; ++channel) {
            data += bytes(format.is_float ? std::bit_cast<uint32_t>(static_cast<float>(value)) : whole, size);
        }
    }
    return "RIFF" + bytes(36 + std::ssize(data), 4) + "WAVEfmt " + bytes(16, 4) +
           bytes(format.is_float ? 3 : 1, 2) + bytes(format.channels, 2) + bytes(format.rate, 4) +
           bytes(format.rate * format.channels * size, 4) + bytes(format.channels * size, 2) +
           bytes(format.bits, 2) + "data" + bytes(std::ssize(data), 4) + data;
}

// How far the import of a tone strays from `expected` Hz, away from its ends.
double greatest_error(const Format& format, double hertz, double expected) {
    const ImportFolder here;
    here.write("bell.wav", wav_of(format, hertz));
    CHECK(here.import("bell.wav") == "added sample bell: 0.10 s\n");
    const std::vector<int16_t> pcm = here.assets().samples.at(0).pcm;
    double error = 0;
    for (int i = 100; i < 2100; ++i)
        error = std::max(error, std::abs(pcm.at(i) - 32768 * tone(expected, i / 22050.0)));
    return error;
}

// Writes a tone of 440 Hz in one of libsndfile's formats. False if this system's cannot.
bool write_tone(const std::string& path, int format, int rate, int frames) {
    SF_INFO info{.samplerate = rate, .channels = 1, .format = format};
    SNDFILE* const file = sf_open(path.c_str(), SFM_WRITE, &info);
    if (file == nullptr) return false;
    std::vector<double> values(frames);
    for (int i = 0; i < frames; ++i) values[i] = tone(440, static_cast<double>(i) / rate);
    sf_writef_double(file, values.data(), frames);
    return sf_close(file) == 0;
}

// Half a second must come out as long, but for the padding of a block, and as the same tone.
void check_imports_tone(const ImportFolder& here, double tolerance) {
    CHECK(here.import("bell.wav").starts_with("added sample bell: 0.5"));
    const std::vector<int16_t> pcm = here.assets().samples.at(0).pcm;
    double error = 0;
    for (int i = 500; i < 10000; ++i)
        error = std::max(error, std::abs(pcm.at(i) - 32768 * tone(440, i / 22050.0)));
    CHECK(error < tolerance);
}

}  // namespace

TEST_CASE("a WAV file of any rate, depth and number of channels gives the same tone") {
    for (const Format& format : {Format{44100, 16, 2}, Format{48000, 24, 1}, Format{96000, 32, 6},
                                 Format{8000, 16, 1}, Format{44100, 32, 2, true}}) {
        CAPTURE(format.rate);
        CHECK(greatest_error(format, 440, 440) < 8);
    }
    CHECK(greatest_error({11025, 8, 1}, 440, 440) < 400);
    CHECK(greatest_error({22050, 16, 1}, 440, 440) <= 0.5);
}

TEST_CASE("a tone too high for the console is filtered out, not folded down") {
    CHECK(greatest_error({44100, 16, 1}, 15000, 0) < 50);
}

TEST_CASE("a WAV file with no sound in it is refused") {
    const ImportFolder here;
    here.write("cut.wav", wav_of({8000, 8, 1}, 440).substr(0, 30));
    CHECK(here.import("cut.wav").starts_with("cut.wav: cannot read this sound"));
    here.write("empty.wav", wav_of({8000, 8, 1}, 440).substr(0, 44));
    CHECK(here.import("empty.wav") == "empty.wav: this file has no sound in it\n");
}

TEST_CASE("ADPCM, 64-bit float, RF64 and AIFF give the whole tone") {
    for (const int format : {SF_FORMAT_WAV | SF_FORMAT_IMA_ADPCM, SF_FORMAT_WAV | SF_FORMAT_MS_ADPCM,
                             SF_FORMAT_WAV | SF_FORMAT_DOUBLE, SF_FORMAT_RF64 | SF_FORMAT_PCM_24,
                             SF_FORMAT_AIFF | SF_FORMAT_PCM_16}) {
        CAPTURE(format);
        const ImportFolder here;
        REQUIRE(write_tone(here.path("bell.wav"), format, 96000, 48000));
        check_imports_tone(here, 200);
    }
}

TEST_CASE("so does ADPCM under the extensible header, which FFmpeg writes above 48 kHz") {
    using namespace std::string_literals;
    for (const int codec : {SF_FORMAT_IMA_ADPCM, SF_FORMAT_MS_ADPCM}) {
        const ImportFolder here;
        REQUIRE(write_tone(here.path("bell.wav"), SF_FORMAT_WAV | codec, 96000, 48000));
        std::string wav = here.read("bell.wav").value();
        const std::string fields =
            "\4\0\4\0\0\0"s + wav.substr(20, 2) + "\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71"s;
        wav.insert(38, fields).replace(20, 2, "\xfe\xff");
        for (const int size_at : {16, 36}) wav[size_at] = static_cast<char>(wav[size_at] + fields.size());
        here.write("bell.wav", wav.replace(4, 4, 4, '\xff'));
        check_imports_tone(here, 200);
    }
}

TEST_CASE("FLAC and Ogg give the whole tone, where libsndfile has them") {
    for (const int format : {SF_FORMAT_FLAC | SF_FORMAT_PCM_16, SF_FORMAT_OGG | SF_FORMAT_VORBIS}) {
        CAPTURE(format);
        const ImportFolder here;
        if (!write_tone(here.path("bell.wav"), format, 44100, 22050)) continue;
        check_imports_tone(here, 1000);
        if ((format & SF_FORMAT_TYPEMASK) != SF_FORMAT_FLAC) continue;

        const std::string whole = here.read("bell.wav").value();
        here.write("cut.wav", whole.substr(0, whole.size() - 200));
        CHECK(here.import("cut.wav").starts_with("cut.wav: "));
    }
}

TEST_CASE("an MP3 that does not state its length is imported whole or not at all") {
    // Silent frames of 1152 values at 48 kHz. The first is large, so a guess from it comes out short.
    const auto frame = [](char bit_rate, size_t size) {
        return std::string{'\xff', '\xfb', bit_rate, '\xc0'}.append(size - 4, '\0');
    };
    std::string mp3 = frame('\xe4', 960);
    for (int i = 1; i < 125; ++i) mp3 += frame('\x14', 96);
    const ImportFolder here;
    here.write("hush.mp3", mp3);
    const std::string result = here.import("hush.mp3");
    CHECK((result == "added sample hush: 3.00 s\n" || result.starts_with("hush.mp3: ")));
}

TEST_CASE("a WAV file that was written to a pipe, and so states no true size, gives its sound") {
    const ImportFolder here;
    here.write("bell.wav", wav_of({8000, 16, 1}, 440).replace(4, 4, 4, '\xff').replace(40, 4, 4, '\xff'));
    CHECK(here.import("bell.wav") == "added sample bell: 0.10 s\n");
}

TEST_CASE("a sound is refused by the length that it would have at the console's rate") {
    const ImportFolder here;
    REQUIRE(write_tone(here.path("slow.wav"), SF_FORMAT_WAV | SF_FORMAT_PCM_16, 1, 100'000));
    CHECK(contains(here.import("slow.wav"), "values in the sample"));
}

#endif
