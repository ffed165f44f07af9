#include "runtime/hosts/play/meter.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/machine/shapes.hpp"

namespace mote {
namespace {

constexpr Rect box{84, 0, screen_side, 28};
constexpr int graph_height = 12;

int colour_for(Fixed cpu) {
    constexpr int green = 11, yellow = 10, red = 8;
    return cpu.raw > FIX_ONE ? red : cpu.raw > FIX_ONE * 3 / 4 ? yellow : green;
}

}  // namespace

void Meter::follow(Console& console) {
    const ConsoleState& state = console.state();
    // A state has no heap if a cart is about to start.
    if (!state.game.next) bytes_ = console.script().heap().bytes_in_use();
    if (std::exchange(flips_, state.cpu.flips) == state.cpu.flips) return;
    std::shift_left(cpu_.begin(), cpu_.end(), 1);
    cpu_.back() = state.cpu.last;
}

void Meter::draw(Picture& picture) const {
    if (!is_shown_) return;
    Machine scratch;
    uint8_t& pen = scratch.memory[at::pen];
    const int left = box.left + 2;
    const int floor = box.bottom - 1;
    pen = 1;
    draw_rect(scratch, {left, floor - graph_height, left + static_cast<int>(cpu_.size()), floor},
              Paint::inside);
    for (int x = left; const Fixed cpu : cpu_) {
        pen = colour_for(cpu);
        const int height = (std::min<int>(cpu.raw, FIX_ONE) * graph_height + FIX_ONE - 1) / FIX_ONE;
        draw_rect(scratch, {x, floor - height, x + 1, floor}, Paint::inside);
        ++x;
    }
    print(scratch, fmt::format("cpu {:5}%", int64_t{cpu_.back().raw} * 100 / FIX_ONE), Point{left, 2});
    pen = 6;
    print(scratch, fmt::format("mem {:5}k", bytes_ / 1024), Point{left, 8});
    overlay(scratch.memory, box, picture);
}

}  // namespace mote
