#include "runtime/console/console_state.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "runtime/base/file_names.hpp"
#include "runtime/machine/draw_state.hpp"
#include "runtime/machine/maths.hpp"

namespace mote {

size_t CartState::asset_bytes() const {
    size_t bytes = painted.pixels();
    for (const TileMap& map : maps) bytes += map.cells.size() * sizeof(int16_t);
    return bytes;
}

std::string ConsoleState::files_folder() const {
    return "carts/" + safe_file_name(stem_of(game.first_cart->path)) + "/";
}

int ConsoleState::cycles_per_period() const {
    const auto speed = std::clamp<int64_t>(int64_t{settings.cpu} * running.cart->cpu, 1, most_cpu);
    return cycles_per_frame * loop.pace.period() * static_cast<int>(speed);
}

Source ConsoleState::whole_source() const {
    Source whole = running.cart->source;
    int count = whole.line_count();
    Place last = whole.place_of(count);
    for (const auto& module : running.modules) {
        // Two hidden lines come between: the epilogue of the one, and the prologue of the other.
        const int before = count + 2;
        whole.line_ranges.push_back({before - 1, last});
        for (const auto& [line, origin] : module->source.line_ranges)
            whole.line_ranges.push_back({before + line, origin});
        whole.text.append("\n\n\n").append(module->source.text);
        count = before + module->source.line_count();
        last = module->source.place_of(count);
    }
    return whole;
}

Failure ConsoleState::explain(const Fault& fault) const {
    return mote::explain(fault, {.path = running.cart->path, .source = whole_source()});
}

void ConsoleState::read_input() {
    input.buttons.read(machine.memory, loop.pace.fps);
    input.devkit.held = input.devkit.coming;
    input.devkit.motion = std::exchange(input.devkit.coming_motion, {});
    input.pause_button.note_cart_has_read();
}

void ConsoleState::reset_registers() {
    reset_draw_state(machine);
    // The first seed is as srand(seed) would give. Later ones differ, so a restarted game is a new game.
    constexpr uint32_t golden_ratio = 0x9e3779b9;
    seed_random(machine.memory, Fixed::bits(std::rotl(settings.seed, 16) + golden_ratio * game.seeds_used++));
}

void ConsoleState::open_menu() {
    menu.open();
    input.buttons.ignore_held();
}

bool ConsoleState::go_back() {
    if (game.trail.empty()) return false;
    game.next = game.trail.back();
    game.trail.pop_back();
    return true;
}

// The pointer is the player's whenever the cart is not running.
PointerMode ConsoleState::pointer_mode() const {
    const int flags = machine.memory[at::devkit];
    if (running.status != Status::running || menu.is_open || (flags & 0x1) == 0) return PointerMode::shown;
    return (flags & 0x4) != 0 ? PointerMode::locked : PointerMode::hidden;
}

}  // namespace mote
