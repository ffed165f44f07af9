#pragma once

#include <optional>
#include <utility>

#include "runtime/replay/recording.hpp"

namespace mote {

// An input file that plays in place of the player, and then hands over.
class Playback {
public:
    Playback() = default;
    explicit Playback(std::optional<Recording> recording) : recording_(std::move(recording)) {}

    // The input for a frame, or nothing if that is up to the player, whose own input is `live`.
    std::optional<Input> input_at(int64_t frame, const Input& live) {
        // What the last line holds stays held until the player takes over.
        const bool is_pressing = live.held.pads != Pads{} || live.held.mouse.buttons != 0;
        if (recording_ && frame >= recording_->length() && is_pressing) recording_.reset();
        if (!recording_) return std::nullopt;
        Input played = recording_->inputs.at(frame);
        if (frame >= recording_->length() && played == Input{}) return std::nullopt;
        return played;
    }

    int64_t length() const { return recording_ ? recording_->length() : 0; }

    // The saves and standard input that it brings with it, if it has a header.
    const Readings* readings() const {
        return recording_ && recording_->header ? &recording_->header->readings : nullptr;
    }

private:
    std::optional<Recording> recording_;
};

}  // namespace mote
