#include "runtime/console/system.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "runtime/base/file_names.hpp"
#include "runtime/machine/draw_state.hpp"
#include "runtime/machine/maths.hpp"

namespace mote {

std::string System::files_folder() const {
    return "carts/" + safe_file_name(stem_of(game->path)) + "/";
}

int System::cycles_per_period() const {
    const auto speed = std::clamp<int64_t>(int64_t{settings.cpu} * cart->cpu, 1, most_cpu);
    return cycles_per_frame * loop.period() * static_cast<int>(speed);
}

Source System::whole_source() const {
    Source whole = cart->source;
    for (const auto& module : modules) {
        // Two hidden lines come between: the epilogue of the one, and the prologue of the other.
        const int before = whole.line_count() + 2;
        whole.stretches.push_back({before - 1, whole.place_of(before - 2)});
        for (const auto& [line, origin] : module->source.stretches)
            whole.stretches.push_back({before + line, origin});
        whole.text.append("\n\n\n").append(module->source.text);
    }
    return whole;
}

Failure System::explain(const Fault& fault) const {
    return mote::explain(fault, {.path = cart->path, .source = whole_source()});
}

void System::read_input() {
    buttons.read(machine.memory, loop.fps);
    devkit.held = devkit.coming;
    devkit.motion = std::exchange(devkit.coming_motion, {});
    pause_button.note_cart_has_read();
}

void System::reset_registers() {
    reset_draw_state(machine);
    // The first seed is as srand(seed) would give. Later ones differ, so a restarted game is a new game.
    constexpr uint32_t golden_ratio = 0x9e3779b9;
    seed_random(machine.memory, Fixed::bits(std::rotl(settings.seed, 16) + golden_ratio * seeds_used++));
}

void System::open_menu() {
    menu.open();
    buttons.ignore_held();
}

void System::warn_once(const std::string& message) {
    constexpr size_t most_warnings = 20;
    if (warnings_given.size() == most_warnings || std::ranges::count(warnings_given, message) > 0) return;
    warnings_given.push_back(message);
    events.push_back({.kind = Event::Kind::warning, .data = cart->path + ": " + message});
}

bool System::go_back() {
    if (trail.empty()) return false;
    next = trail.back();
    trail.pop_back();
    return true;
}

// The pointer is the player's whenever the cart is not running.
PointerMode System::pointer_mode() const {
    const int flags = machine.memory[at::devkit];
    if (status != Status::running || menu.is_open || (flags & 0x1) == 0) return PointerMode::shown;
    return (flags & 0x4) != 0 ? PointerMode::locked : PointerMode::hidden;
}

}  // namespace mote
