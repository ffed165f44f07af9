#include "runtime/hosts/sdl/speaker.hpp"

#include "runtime/hosts/sdl/window.hpp"

namespace mote {

Speaker::Speaker() {
    // With 8 ms a busy computer starves the sound server, and 16 add too much delay. It is a whole number
    // because SDL's drivers without hardware wait whole milliseconds.
    constexpr int buffer_ms = 12;
    // SDL 2.26 overruns its own buffer if this is not a power of two, so it is the rate that gives way.
    constexpr int buffer_samples = 512;

    // A device may choose another size or rate, and the queue then resamples straight to that.
    const SDL_AudioSpec wanted{.freq = buffer_samples * 1000 / buffer_ms,
                               .format = AUDIO_S16SYS,
                               .channels = 1,
                               .samples = buffer_samples,
                               .callback = feed_device,
                               .userdata = this};
    SDL_AudioSpec given{};
    if (subsystem_.started())
        device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, &given,
                                      SDL_AUDIO_ALLOW_FREQUENCY_CHANGE | SDL_AUDIO_ALLOW_SAMPLES_CHANGE);
    if (device_ == 0) {
        problem_ = SDL_GetError();
        return;
    }
    queue_.emplace(given.freq);
    SDL_PauseAudioDevice(device_, 0);
}

Speaker::~Speaker() {
    if (device_ != 0) SDL_CloseAudioDevice(device_);
}

void Speaker::play(std::span<const int16_t> samples) {
    if (!queue_) return;
    SDL_LockAudioDevice(device_);
    queue_->push(samples);
    SDL_UnlockAudioDevice(device_);
}

void Speaker::feed_device(void* speaker, Uint8* bytes, int size) {
    Speaker& self = *static_cast<Speaker*>(speaker);
    const std::span out(reinterpret_cast<int16_t*>(bytes), size / sizeof(int16_t));
    self.queue_->pull(out);
}

SoundOutput open_speaker() try {
    SDL_SetMainReady();
    auto speaker = std::make_shared<Speaker>();
    if (!speaker->problem().empty()) return {};
    return [speaker](std::span<const int16_t> samples) { speaker->play(samples); };
} catch (const MissingLibrary&) {
    return {};
}

}  // namespace mote
