#include "tools/monkey/move.hpp"

namespace mote::monkey {

Input input_of(const Move::Hands& hands) {
    Input input{.held = {.pads = hands.pads, .mouse = {hands.mouse_x, hands.mouse_y, hands.mouse_buttons}},
                .moment = {.wheel = hands.wheel, .motion_x = hands.motion_x, .motion_y = hands.motion_y}};
    input.held.keys[hands.key] = hands.key != 0;
    if (hands.typed != 0) input.moment.typed = std::string(1, hands.typed);
    return input;
}

void append(Moves& moves, const Move& move) {
    if (move.frames == 0) return;
    if (!moves.empty() && moves.back().hands.still_held() == move.hands) {
        moves.back().frames += move.frames;
    } else {
        moves.push_back(move);
    }
}

InputLog log_of(std::span<const Move> moves, int64_t first_frame) {
    InputLog log;
    int64_t frame = first_frame;
    for (const auto& [hands, frames] : moves) {
        log.note(frame, input_of(hands));
        if (frames > 1) log.note(frame + 1, input_of(hands.still_held()));
        frame += frames;
    }
    if (!moves.empty()) log.note(frame, input_of(moves.back().hands.let_go()));
    return log;
}

}  // namespace mote::monkey
