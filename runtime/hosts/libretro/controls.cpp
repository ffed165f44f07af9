#include "runtime/hosts/libretro/controls.hpp"

namespace mote {
namespace {

constexpr unsigned pad_count = player_count;

struct Binding {
    unsigned id;
    Button button;
    const char* label;
};

// As in the window: the bottom and top face buttons are O, the left and right ones X.
constexpr Binding bindings[] = {
    {RETRO_DEVICE_ID_JOYPAD_LEFT, Button::left, "Left"},
    {RETRO_DEVICE_ID_JOYPAD_RIGHT, Button::right, "Right"},
    {RETRO_DEVICE_ID_JOYPAD_UP, Button::up, "Up"},
    {RETRO_DEVICE_ID_JOYPAD_DOWN, Button::down, "Down"},
    {RETRO_DEVICE_ID_JOYPAD_B, Button::o, "O"},
    {RETRO_DEVICE_ID_JOYPAD_X, Button::o, "O"},
    {RETRO_DEVICE_ID_JOYPAD_A, Button::x, "X"},
    {RETRO_DEVICE_ID_JOYPAD_Y, Button::x, "X"},
    {RETRO_DEVICE_ID_JOYPAD_START, Button::pause, "Pause"},
};

// libretro's pointer device gives the position, for a mouse and a touch screen alike. Its mouse device gives
// the other buttons, the wheel and the motion.
void read_mouse(retro_input_state_t state, Input& input) {
    const auto pointer = [&](unsigned id) { return state(0, RETRO_DEVICE_POINTER, 0, id); };
    const auto mouse = [&](unsigned id) { return state(0, RETRO_DEVICE_MOUSE, 0, id); };
    const auto pixel = [](int place) { return (place + 0x8000) * screen_side >> 16; };

    const bool right = mouse(RETRO_DEVICE_ID_MOUSE_RIGHT) != 0;
    const bool middle = mouse(RETRO_DEVICE_ID_MOUSE_MIDDLE) != 0;
    const bool is_touched = pointer(RETRO_DEVICE_ID_POINTER_PRESSED) != 0 && !right && !middle;
    const bool left = mouse(RETRO_DEVICE_ID_MOUSE_LEFT) != 0 || is_touched;
    input.held.mouse = {pixel(pointer(RETRO_DEVICE_ID_POINTER_X)), pixel(pointer(RETRO_DEVICE_ID_POINTER_Y)),
                        int{left} | int{right} << 1 | int{middle} << 2};
    input.moment.wheel = mouse(RETRO_DEVICE_ID_MOUSE_WHEELUP) - mouse(RETRO_DEVICE_ID_MOUSE_WHEELDOWN);
    input.moment.motion_x = mouse(RETRO_DEVICE_ID_MOUSE_X);
    input.moment.motion_y = mouse(RETRO_DEVICE_ID_MOUSE_Y);
}

}  // namespace

std::vector<retro_input_descriptor> describe_controls() {
    std::vector<retro_input_descriptor> descriptors;
    for (unsigned pad = 0; pad < pad_count; ++pad) {
        for (const Binding& binding : bindings)
            descriptors.push_back({pad, RETRO_DEVICE_JOYPAD, 0, binding.id, binding.label});
    }
    descriptors.emplace_back();
    return descriptors;
}

Input read_controls(retro_input_state_t state, bool has_mouse) {
    Input input;
    for (unsigned pad = 0; pad < pad_count; ++pad) {
        for (const Binding& binding : bindings)
            if (state(pad, RETRO_DEVICE_JOYPAD, 0, binding.id) != 0)
                input.held.pads[pad] |= bit(binding.button);
    }
    if (has_mouse) read_mouse(state, input);
    return input;
}

}  // namespace mote
