// Sets the monkey on a cart, for a number of frames.
#pragma once

#include "tests/support/running_cart.hpp"
#include "tools/monkey/shrink.hpp"

namespace mote::test {

struct Hunt {
    MemoryStorage storage;
    monkey::Subject subject;

    explicit Hunt(const std::string& code, uint32_t seed = 0)
        : subject{builtins(), storage, p8(code), {.seed = seed}} {}

    monkey::Search search(int64_t frames = 400'000) const { return monkey::search(subject, {frames}); }

    // The message of the failure that the monkey finds, which must come again in a new console.
    std::string error() const {
        const auto finding = search().finding;
        if (!finding) return "";
        CHECK(reproduces(subject, recording_of(subject, *finding), *finding));
        return finding->failure.message;
    }

    monkey::Finding shrunk(int64_t frames = 300'000) const {
        const auto finding = search().finding;
        REQUIRE(finding);
        return shrink(subject, *finding, {frames});
    }
};

// As the lines of an input file, with commas between.
inline std::string words_of(const monkey::Finding& finding) {
    std::string text;
    const InputLog log = log_of(finding.moves);
    for (const auto& [frame, input] : log.changes())
        text += (text.empty() ? "" : ", ") + std::to_string(frame) + " " + to_words(input);
    return text;
}

}  // namespace mote::test
