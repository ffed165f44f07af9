#include "runtime/hosts/settings/input_names.hpp"

#include <utility>

#include "runtime/base/text.hpp"

namespace mote {
namespace {

// Each list names keys whose numbers follow one another.
constexpr std::pair<Key, std::string_view> key_names[] = {
    {Key::a,
     "a|b|c|d|e|f|g|h|i|j|k|l|m|n|o|p|q|r|s|t|u|v|w|x|y|z|1|2|3|4|5|6|7|8|9|0|enter|escape|backspace|tab|"
     "space|"
     "-|=|[|]|\\|#|;|'|`|,|.|/|caps lock|f1|f2|f3|f4|f5|f6|f7|f8|f9|f10|f11|f12|print screen|scroll "
     "lock|pause|"
     "insert|home|page up|delete|end|page down|right|left|down|up|num lock|keypad /|keypad *|keypad -|keypad "
     "+|"
     "keypad enter|keypad 1|keypad 2|keypad 3|keypad 4|keypad 5|keypad 6|keypad 7|keypad 8|keypad 9|keypad 0|"
     "keypad .|<|menu"},
    {Key::left_control,
     "left ctrl|left shift|left alt|left command|right ctrl|right shift|right alt|right command"},
};

constexpr std::string_view pad_button_names =
    "a|b|x|y|select|guide|start|l3|r3|l1|r1|up|down|left|right|share|paddle 1|paddle 2|paddle 3|paddle "
    "4|l2|r2|"
    "left stick left|left stick right|left stick up|left stick down|"
    "right stick left|right stick right|right stick up|right stick down";

template <class Input>
std::optional<Input> named(std::string_view name, size_t first, size_t end) {
    const std::string wanted = lower_case(name);
    for (size_t number = first; number < end; ++number) {
        if (name_of(static_cast<Input>(number)) == wanted) return static_cast<Input>(number);
    }
    return std::nullopt;
}

}  // namespace

std::string name_of(Key key) {
    static const auto names = [] {
        std::array<std::string_view, UINT8_MAX + 1> all;
        for (const auto& [first, list] : key_names) {
            auto number = static_cast<size_t>(first);
            for (const std::string_view name : split_at(list, '|')) all.at(number++) = name;
        }
        return all;
    }();
    const auto number = static_cast<size_t>(key);
    return names[number].empty() ? "key " + std::to_string(number) : std::string(names[number]);
}

std::string name_of(PadButton button) {
    static const auto names = split_at(pad_button_names, '|');
    return std::string(names.at(static_cast<size_t>(button)));
}

std::optional<Key> key_named(std::string_view name) {
    return named<Key>(name, 1, UINT8_MAX + 1);
}

std::optional<PadButton> pad_button_named(std::string_view name) {
    return named<PadButton>(name, 0, pad_button_count);
}

std::string short_name(const std::string& name) {
    constexpr std::pair<std::string_view, std::string_view> shortenings[] = {
        {"left stick ", "l-"}, {"right stick ", "r-"}, {"left ", "l"},   {"right ", "r"},
        {"keypad ", "kp"},     {"page ", "pg"},        {"paddle ", "p"}, {" lock", ""},
        {"backspace", "bksp"}, {"escape", "esc"},      {"key ", "#"},    {" screen", ""},
    };
    std::string shorter = name;
    for (const auto& [from, to] : shortenings) shorter = replace_all(shorter, from, to);
    return shorter;
}

}  // namespace mote
