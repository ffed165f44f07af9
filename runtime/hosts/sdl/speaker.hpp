// The sound device.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "runtime/hosts/sdl/sdl.hpp"
#include "runtime/hosts/sdl/sound_queue.hpp"

namespace mote {

class Speaker {
public:
    Speaker();
    ~Speaker();
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;

    // Why there is no sound, or empty. Without a device, play does nothing.
    const std::string& problem() const { return problem_; }

    void play(std::span<const int16_t> samples);

private:
    static void feed_device(void* speaker, Uint8* bytes, int size);

    sdl::Subsystem subsystem_{SDL_INIT_AUDIO};
    SDL_AudioDeviceID device_ = 0;
    std::string problem_;

    // The device's thread reads this, so it changes only under its lock.
    std::optional<SoundQueue> queue_;
};

}  // namespace mote
