#include "runtime/session/run/recent_video.hpp"

#include <algorithm>
#include <utility>

#include "runtime/media/gif.hpp"
#include "runtime/platform/files.hpp"

namespace mote {
namespace {

constexpr int frames_per_picture = 2;

}  // namespace

void RecentVideo::follow(const ConsoleState& state) {
    if (!flips_seen_) return add_frame(state.shown);
    if (std::exchange(*flips_seen_, state.cpu.flips) == state.cpu.flips) return;
    for (int i = 0; i < frames_per_picture; ++i) add_frame(state.shown);
}

void RecentVideo::start(const ConsoleState& state, bool follows_flips) {
    flips_seen_ = follows_flips ? std::optional(state.cpu.flips) : std::nullopt;
    frames_ = new_frames_ = follows_flips ? frames_per_picture : 1;
    shots_ = {{state.shown, frames_}};
    most_frames_ = most_frames_from_start_;
}

void RecentVideo::restart(const History& history) {
    shots_.clear();
    frames_ = new_frames_ = 0;
    for (const History::Shot& shot : history.shots()) {
        if (shot.frame <= history.shots().back().frame - most_frames_) continue;
        for (int i = 0; i < History::frames_per_shot; ++i) add_frame(shot.screen);
    }
}

void RecentVideo::add_frame(const Screen& screen) {
    if (shots_.empty() || (shots_.back().frames >= frames_per_picture && shots_.back().screen != screen))
        shots_.push_back({screen, 0});
    ++shots_.back().frames;
    ++frames_;
    keep_last(most_frames_);
    new_frames_ = std::min(new_frames_ + 1, frames_);
}

void RecentVideo::keep_last(int frames) {
    for (; frames_ > frames; --frames_)
        if (--shots_.front().frames == 0) shots_.pop_front();
}

void RecentVideo::limit_repeats() {
    const int repeats = std::min(frames_ - new_frames_, repeats_left_);
    repeats_left_ -= repeats;
    keep_last(std::max(std::exchange(new_frames_, 0) + repeats, 1));
}

void RecentVideo::write(const std::string& path, int scale) const {
    EncodedFile<GifWriter> gif(path, scale);
    Picture picture;
    for (const Shot& shot : shots_) {
        render(shot.screen, picture);
        gif.add(picture, shot.frames);
    }
    gif.commit();
}

}  // namespace mote
