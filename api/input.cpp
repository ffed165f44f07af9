#include "api/families.hpp"

namespace mote {
namespace {

// `pad` gives a player's buttons.
template <class Pad>
Value test_button(Call& call, const Given<Value>& button, int player, Pad pad) {
    if (!button) return (pad(0) & 0x7f) | (pad(1) & 0x3f) << 8 | (pad(1) & bit(Button::pause));
    call.charge(8);
    refuse_text(call, 0, "the buttons are LEFT, RIGHT, UP, DOWN, O and X, with no quotes");
    refuse_text(call, 1, "players count from 0");
    const auto number = button->to_number();
    if (!number || number->floor() < 0 || number->floor() >= button_count) return false;
    return player >= 0 && player < player_count && (pad(player) >> number->floor() & 1) != 0;
}

Value btn(Call& call, Machine& m, Given<Value> button, int player) {
    return test_button(call, button, player, [&](int p) { return m.memory[at::buttons + p]; });
}

Value btnp(Call& call, ConsoleState& state, Given<Value> button, int player) {
    return test_button(call, button, player, [&](int p) { return state.input.buttons.pressed(p); });
}

void update_buttons(ConsoleState& state) {
    state.read_input();
}

void menuitem(Call& call, ConsoleState& state, std::optional<int> index, Value label, Value callback) {
    call.charge(32);
    PauseMenu& menu = state.menu;
    const int slot = index ? *index & 0xff : menu.calling_slot;
    if (slot < 1 || slot > PauseMenu::slot_count) return;

    auto& item = menu.items[slot - 1];
    const bool is_running = slot == menu.calling_slot && item;
    const int ignored = index || !item ? index.value_or(0) >> 8 & 0xff : item->ignored_buttons;
    item = label.is_nil() ? std::nullopt : std::optional(PauseMenu::Item{name_argument(label), ignored});
    if (!callback.is_nil() || !is_running)
        call.set_field(call.registry(), PauseMenu::callback_key(slot), callback);
}

constexpr Builtin button(std::string_view name, std::string_view doc, Button which) {
    return {.name = name, .doc = doc, .number = Fixed::whole(static_cast<int>(which))};
}

constexpr Builtin input[] = {
    {.name = "btn",
     .signature = "[button], [player]",
     .doc =
         "Whether a button is down: 0 left, 1 right, 2 up, 3 down, 4 O, 5 X. With none, all of them as bits.",
     .call = from_lua<btn>},
    {.name = "btnp",
     .signature = "[button], [player]",
     .doc = "Whether a button has just gone down. It repeats while the button is held.",
     .call = from_lua<btnp>},
    {.name = "menuitem",
     .signature = "index, [label], [callback]",
     .doc = "Put an item in the pause menu at 1 to 5, or with no label, remove it. Choosing it calls the "
            "callback.",
     .call = from_lua<menuitem>},
    {.name = "_update_buttons",
     .doc = "Read the buttons now, for a loop of the cart's own.",
     .call = from_lua<update_buttons>},
    button("\x8b", "The left button, 0.", Button::left),
    button("\x91", "The right button, 1.", Button::right),
    button("\x94", "The up button, 2.", Button::up),
    button("\x83", "The down button, 3.", Button::down),
    button("\x8e", "The O button, 4.", Button::o),
    button("\x97", "The X button, 5.", Button::x),
};

constexpr Builtin button_names[] = {
    button("LEFT", "The left button, for btn and btnp.", Button::left),
    button("RIGHT", "The right button.", Button::right),
    button("UP", "The up button.", Button::up),
    button("DOWN", "The down button.", Button::down),
    button("O", "The O button: Z, C or N on a keyboard.", Button::o),
    button("X", "The X button: X, V or M on a keyboard.", Button::x),
};

constexpr std::string_view input_notes = R"(
Player 0, the default, has the arrow keys, with Z for O and X for X. There are eight players. For the mouse and
for typing, see `stat`.
)";

}  // namespace

Family input_family() {
    return {.title = "Input", .builtins = input, .notes = input_notes};
}

Family mote_input_family() {
    return {.title = "Input", .builtins = button_names, .dialect = Dialect::mote};
}

}  // namespace mote
