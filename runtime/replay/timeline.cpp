#include "runtime/replay/timeline.hpp"

namespace mote {

Timeline::Timeline(Console& console, Keeps keeps) : console_(console), keeps_(keeps) {
    follow_console();
}

bool Timeline::step(const Input& input, StopPoint stop) {
    catch_up();
    const int64_t now = frame();
    if (saved_ && now < saved_->snapshot.state.frame && input != saved_->inputs.at(now))
        saved_->is_abandoned = true;
    if (keeps_ != Keeps::nothing) inputs_.note(now, input);
    if (!console_.step_until(input, stop)) return false;
    follow_console();
    return true;
}

bool Timeline::rewind() {
    const auto& shots = history_.shots();
    const auto shot = std::find_if(shots.rbegin(), shots.rend(),
                                   [&](const History::Shot& each) { return each.frame < frame(); });
    if (shot == shots.rend()) return false;
    render(shot->screen, preview_);
    if (shot->menu.is_open) shot->menu.draw(preview_);
    go_back_to(shot->frame);
    return true;
}

bool Timeline::step_back() {
    if (history_.shots().empty() || history_.shots().front().frame >= frame()) return false;
    if (!target_) preview_ = console_.picture();
    go_back_to(frame() - 1);
    return true;
}

void Timeline::go_back_to(int64_t frame) {
    target_ = frame;
    history_.forget_after(frame);
    ++jumps_;
}

void Timeline::fill_history() {
    constexpr int64_t most_work = int64_t{10} * cycles_per_frame;
    const auto gap = target_ ? history_.gap_ahead() : std::nullopt;
    if (!gap) return;
    const auto [first, last] = *gap;
    history_.approach(console_.frame() < last ? last : first, console_);
    for (int64_t work = 0; work < most_work && console_.frame() < last;
         work += History::work_of_last_step(console_)) {
        console_.step(inputs_.at(console_.frame()));
        follow_console();
    }
}

bool Timeline::catch_up(int64_t most_frames) {
    if (!target_) return true;
    history_.approach(*target_, console_);
    for (; console_.frame() < *target_; --most_frames) {
        if (most_frames == 0) return false;
        console_.step(inputs_.at(console_.frame()));
        follow_console();
    }
    target_.reset();
    return true;
}

void Timeline::forget_snapshots() {
    saved_.reset();
    history_.forget_after(-1);
    follow_console();
}

void Timeline::start_here() {
    target_.reset();
    inputs_ = {};
    forget_snapshots();
}

void Timeline::quick_save() {
    catch_up();
    saved_ = std::make_unique<QuickSave>();
    console_.save(saved_->snapshot);
    saved_->inputs = inputs();
}

bool Timeline::quick_load() {
    if (!saved_) return false;
    const int64_t then = saved_->snapshot.state.frame;
    if (saved_->is_abandoned || then > frame())
        history_.forget_after(-1);  // The history does not lead up to the quick save.
    history_.forget_after(then);
    inputs_ = saved_->inputs;
    saved_->is_abandoned = false;

    target_.reset();
    console_.restore(saved_->snapshot);
    follow_console();
    ++jumps_;
    return true;
}

InputLog Timeline::inputs() const {
    InputLog inputs = inputs_;
    inputs.forget_from(frame());
    return inputs;
}

void Timeline::follow_console() {
    if (keeps_ == Keeps::history) history_.follow(console_);
}

}  // namespace mote
