#include "tools/test_runner/goldens.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <functional>

#include "runtime/base/file_names.hpp"
#include "runtime/base/text.hpp"
#include "runtime/machine/audio.hpp"
#include "runtime/media/png.hpp"
#include "runtime/media/wav.hpp"
#include "runtime/platform/files.hpp"
#include "runtime/platform/paths.hpp"

namespace mote {
namespace {

constexpr uint8_t dark = 1;
constexpr uint8_t red = 8;
constexpr uint8_t green = 11;

// The golden's path without its extension.
std::string golden_stem(const std::string& test_file, const std::string& name) {
    if (name.empty() || name != safe_file_name(name) || name.find_first_of(".%") != std::string::npos) {
        throw ScriptError("a golden's name may hold only letters, digits, spaces, - and _");
    }
    constexpr std::string_view suffix = ".test.lua";
    const bool has_suffix = lower_case(test_file).ends_with(suffix);
    return test_file.substr(0, test_file.size() - (has_suffix ? suffix.size() : 0)) + ".goldens/" + name;
}

// A picture that is red where the two differ, over a dim outline of the picture.
Picture difference_of(const Picture& expected, const Picture& actual) {
    Picture difference;
    for (size_t i = 0; i < difference.size(); ++i) {
        difference[i] = expected[i] != actual[i] ? red : expected[i] != expected[0] ? dark : 0;
    }
    return difference;
}

// Draws a sound, at a scale at which `length` samples fill the width.
Picture waveform(std::span<const int16_t> samples, size_t length, uint8_t colour) {
    Picture picture{};
    for (size_t i = 0; i < samples.size(); ++i) {
        const int height = (INT16_MAX - samples[i]) * screen_side / 65536;
        for (int y = std::min(height, screen_side / 2); y <= std::max(height, screen_side / 2); ++y) {
            picture[y * screen_side + i * screen_side / length] = colour;
        }
    }
    return picture;
}

void write_wav(const std::string& path, std::span<const int16_t> samples) {
    EncodedFile<WavWriter> wav(path);
    wav.add(samples);
    wav.commit();
}

}  // namespace

struct Goldens::Check {
    std::string stem;
    std::string extension;
    std::function<void(const std::string& path)> write_actual;

    std::string fault;  // Empty if the golden matches.
    Mismatch mismatch;

    std::string path() const { return stem + extension; }
};

void Goldens::check_screen(const std::string& name, const Picture& actual, TestResult& result) {
    const std::scoped_lock lock(mutex_);
    Check check{golden_stem(result.file, name), ".png",
                [&](const std::string& path) { write_file(path, encode_png(actual)); }};
    const auto bytes = read_file_if_present(check.path());
    const auto expected = bytes ? decode_png(*bytes) : std::nullopt;
    check.mismatch = {expected, actual};

    if (!expected) {
        check.fault = bytes ? "is not a 128x128 PNG in the console's colours" : "is missing";
    } else if (*expected != actual) {
        const Picture& difference = check.mismatch.difference.emplace(difference_of(*expected, actual));
        const auto first = std::ranges::find(difference, red) - difference.begin();
        const auto count = std::ranges::count(difference, red);
        check.fault = fmt::format("differs in {} pixel{}, first at {},{}", count, count == 1 ? "" : "s",
                                  first % screen_side, first / screen_side);
    }
    conclude(check, result);
}

void Goldens::check_sound(const std::string& name, std::span<const int16_t> actual, TestResult& result) {
    const std::scoped_lock lock(mutex_);
    Check check{golden_stem(result.file, name), ".wav",
                [&](const std::string& path) { write_wav(path, actual); }};
    const auto bytes = read_file_if_present(check.path());
    const auto expected = bytes ? decode_wav(*bytes) : std::nullopt;
    // Mote 0.1 kept only the last minute of a longer sound, and its goldens must still match.
    constexpr size_t minute = 60 * sample_rate;
    if (!updates_ && expected && expected->size() == minute && actual.size() > minute)
        actual = actual.last(minute);
    if (actual.size() > longest_golden_sound)
        throw ScriptError("a golden holds at most six minutes of sound; call expect_sound more often");
    const size_t length = std::max(actual.size(), expected ? expected->size() : 0);

    if (!expected) {
        check.fault = bytes ? "is not a WAV file as Mote writes them" : "is missing";
        check.mismatch.actual = waveform(actual, length, green);
    } else if (!std::ranges::equal(*expected, actual)) {
        std::vector<int16_t> change(std::min(actual.size(), expected->size()));
        for (size_t i = 0; i < change.size(); ++i)
            change[i] = static_cast<int16_t>(((*expected)[i] - actual[i]) / 2);
        check.mismatch = {waveform(*expected, length, green), waveform(actual, length, green),
                          waveform(change, length, red)};
        const auto first = std::ranges::mismatch(*expected, actual).in1 - expected->begin();
        check.fault =
            fmt::format("differs from frame {} of the sound on; it has {} samples, and the game made {}",
                        first * frames_per_second / sample_rate, expected->size(), actual.size());
    }
    conclude(check, result);
}

void Goldens::conclude(const Check& check, TestResult& result) {
    // A screen and a sound may share a name, so their pictures must not.
    const std::string pictures = check.stem + (check.extension == ".wav" ? ".wav" : "");
    const std::string actual_path = check.stem + ".actual" + check.extension;
    const std::pair<std::string, std::optional<Picture>> evidence[] = {
        {pictures + ".expected.png", check.mismatch.expected},
        {pictures + ".actual.png", check.mismatch.actual},
        {pictures + ".diff.png", check.mismatch.difference}};

    const bool is_first_use = settled_.insert(check.path()).second;
    if (check.fault.empty() || (updates_ && is_first_use)) {
        if (is_first_use) {
            std::error_code ignored;
            std::filesystem::remove(to_path(actual_path), ignored);
            for (const auto& [path, picture] : evidence) std::filesystem::remove(to_path(path), ignored);
        }
        if (check.fault.empty()) return;
        make_parent_folders(check.path());
        check.write_actual(check.path());
        result.goldens_written.push_back(check.path());
        return;
    }

    result.mismatch = std::make_shared<const Mismatch>(check.mismatch);
    if (updates_) throw ScriptError(fmt::format("{} is used twice, and {}", check.path(), check.fault));
    const std::string message = fmt::format("{} {}", check.path(), check.fault);
    try {
        make_parent_folders(actual_path);
        for (const auto& [path, picture] : evidence) {
            if (picture) write_file(path, encode_png(*picture));
        }
        check.write_actual(actual_path);
    } catch (const FileError& error) {
        throw ScriptError(message + "\n    " + error.what());
    }
    throw ScriptError(
        fmt::format("{}\n    see {}, and if it is right, run mote test --update", message, actual_path));
}

}  // namespace mote
