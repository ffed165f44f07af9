#include "runtime/hosts/sdl/sound_queue.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

#include "runtime/machine/audio.hpp"

using namespace mote;

namespace {

constexpr int16_t level = 1000;

struct Heard {
    int gaps = 0;
    int skips = 0;
    double longest_wait = 0;  // In seconds, from a frame's push to the end of the buffer that starts it.
};

// Half a minute of a steady level. The device's clock runs at `speed`, and frames come up to `lateness` late.
Heard simulate(int rate, int buffer_size, double speed, double lateness) {
    std::mt19937 random(1);
    SoundQueue queue(rate);
    std::vector<int16_t> buffer(buffer_size);
    const double buffer_time = buffer_size / (rate * speed);

    Heard heard;
    bool started = false;
    int pulls = 0;
    for (int frame = 0; frame < 1800; ++frame) {
        const double now = frame / 60.0 + lateness * (random() % 100) / 100;
        for (; pulls * buffer_time < now; ++pulls) {
            const int before = queue.size();
            queue.pull(buffer);
            if (started && std::count(buffer.begin(), buffer.end(), level) != buffer_size) ++heard.gaps;
            if (started && before - queue.size() > 1.1 * buffer_time * sample_rate) ++heard.skips;
            started = started || buffer.back() == level;
        }
        const double wait = pulls * buffer_time - now + 1.0 * queue.size() / sample_rate + buffer_time;
        if (started) heard.longest_wait = std::max(heard.longest_wait, wait);
        queue.push(std::vector<int16_t>(367 + frame % 2, level));
    }
    return heard;
}

}  // namespace

TEST_CASE("sound has no gaps and under 60 ms of delay when the clocks differ by up to 1%") {
    for (const auto& [rate, buffer_size] : {std::pair{42666, 512}, {44100, 512}, {48000, 480}}) {
        for (const double speed : {0.99, 0.999, 1.0, 1.001, 1.01}) {
            INFO("rate ", rate, ", speed ", speed);
            const Heard heard = simulate(rate, buffer_size, speed, 0.008);
            CHECK(heard.gaps == 0);
            CHECK(heard.skips == 0);
            CHECK(heard.longest_wait < 0.060);
        }
    }
}

TEST_CASE("a tone keeps its pitch and shape at the device's rate") {
    const auto tone = [](double seconds) { return 20000 * std::sin(seconds * 440 * 2 * std::numbers::pi); };
    std::vector<int16_t> samples(900);
    for (int i = 0; i < std::ssize(samples); ++i)
        samples[i] = static_cast<int16_t>(tone(1.0 * i / sample_rate));

    SoundQueue queue(48000);
    queue.push(samples);
    std::vector<int16_t> out(512);
    queue.pull(out);
    for (int i = 0; i < std::ssize(out); ++i)
        REQUIRE(std::abs(out[i] - tone(i / 48000.0 + 1.0 / sample_rate)) < 5);
}

TEST_CASE("a queue that runs dry fades out, and waits until it has enough in hand") {
    SoundQueue queue(sample_rate);
    std::vector<int16_t> out(256);
    queue.push(std::vector<int16_t>(900, level));
    for (int i = 0; i < 4; ++i) queue.pull(out);
    CHECK(out.front() == level);
    CHECK(std::adjacent_find(out.begin(), out.end(), [](int a, int b) { return a - b > level / 16; }) ==
          out.end());

    queue.push(std::vector<int16_t>(367, level));
    queue.pull(out);
    CHECK(out.back() == 0);
    queue.push(std::vector<int16_t>(2 * 367, level));
    queue.pull(out);
    CHECK(out.front() == level);
}

TEST_CASE("a backlog is dropped, not played late") {
    SoundQueue queue(sample_rate);
    for (int16_t second = 0; second < 10; ++second) queue.push(std::vector<int16_t>(sample_rate, second));
    CHECK(queue.size() < sample_rate);
    std::vector<int16_t> out(256);
    queue.pull(out);
    CHECK(out.front() == 9);
    CHECK(queue.size() < sample_rate * 40 / 1000);
}
