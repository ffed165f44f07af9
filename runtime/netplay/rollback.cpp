#include "runtime/netplay/rollback.hpp"

#include <algorithm>

namespace mote {

// A snapshot fits only the console that it is from, so the copy is made by way of a state.
Rollback::Rollback(const Builtins& builtins, SharedFiles& files, Console& game) : files_(files) {
    const SavedState state = read_state(save_state(game));
    console_ = std::make_unique<Console>(builtins, files, state.console.game.first_cart);
    load_state(*console_, state);
}

void Rollback::run_to(int64_t target, const InputTable& inputs, int64_t final_frame) {
    const auto wrong = std::ranges::find_if(
        open_frames_, [&](const OpenFrame& open) { return open.input != inputs.for_console(open.frame()); });
    if (wrong != open_frames_.end()) {
        frames_repeated_ += open_frames_.end() - wrong;
        go_back_to(wrong - open_frames_.begin());
    }
    for (; !open_frames_.empty() && open_frames_.front().frame() < final_frame; open_frames_.pop_front())
        spare_snapshots_.push_back(std::move(open_frames_.front().before));

    for (int64_t frame = console_->frame(); frame < target; ++frame) {
        if (!step(inputs.for_console(frame), frame < final_frame)) return;
    }
}

bool Rollback::step(const Input& input, bool is_final) {
    const auto samples = console_->samples();
    sample_before_ = samples.empty() ? std::nullopt : std::optional(samples.back());
    if (!is_final) {
        if (spare_snapshots_.empty()) spare_snapshots_.push_back(std::make_unique<Console::Snapshot>());
        open_frames_.push_back({input, std::move(spare_snapshots_.back())});
        spare_snapshots_.pop_back();
        console_->save(*open_frames_.back().before);
    }
    const int64_t misses = files_.misses();
    console_->step(input);
    if (is_final || files_.misses() == misses) return true;
    go_back_to(open_frames_.size() - 1);
    return false;
}

void Rollback::go_back_to(size_t index) {
    console_->restore(*open_frames_[index].before);
    for (; open_frames_.size() > index; open_frames_.pop_back())
        spare_snapshots_.push_back(std::move(open_frames_.back().before));
}

}  // namespace mote
