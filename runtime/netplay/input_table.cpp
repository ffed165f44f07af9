#include "runtime/netplay/input_table.hpp"

#include <algorithm>

namespace mote {

Input shared_part(const Input& input, int seat) {
    // These keep a frame's input well within a datagram.
    constexpr size_t most_keys = 16, most_typed = 32;
    constexpr int all_buttons = (1 << button_count) - 1;
    Input shared;
    shared.held.pads[0] = input.held.pads[0] & all_buttons;
    if (seat != 0) return shared;

    shared.held.mouse = input.held.mouse;
    if (input.held.keys.count() <= most_keys) shared.held.keys = input.held.keys;
    const Input::Moment& moment = input.moment;
    shared.moment = {moment.wheel, moment.motion_x, moment.motion_y, moment.typed.substr(0, most_typed)};
    return shared;
}

int InputTable::slowest_seat() const {
    const auto length = [](const std::deque<Input>& inputs) { return inputs.size(); };
    return static_cast<int>(std::ranges::min_element(inputs_, {}, length) - inputs_.begin());
}

Input InputTable::for_console(int64_t frame) const {
    const auto of_seat = [&](int seat) {
        if (frame < end(seat)) return at(seat, frame);
        return inputs_[seat].empty() ? Input{} : Input{.held = inputs_[seat].back().held};
    };
    Input input = of_seat(0);
    for (int seat = 1; seat < seat_count; ++seat) input.held.pads[seat] = of_seat(seat).held.pads[0];
    return input;
}

// Each seat keeps its last input, which is the guess for the next.
void InputTable::forget_before(int64_t frame) {
    for (const int64_t kept = std::min(frame, end() - 1); start_ < kept; ++start_) {
        for (auto& inputs : inputs_) inputs.pop_front();
    }
}

}  // namespace mote
