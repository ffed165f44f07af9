#include "runtime/replay/input_log.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/text.hpp"
#include "runtime/base/words.hpp"
#include "runtime/cart/names.hpp"

namespace mote {
namespace {

using namespace words;

constexpr std::array<std::string_view, button_count> button_names = {"left", "right", "up",   "down",
                                                                     "o",    "x",     "pause"};

constexpr std::pair<std::string_view, std::string Input::Moment::*> text_fields[] = {
    {"type", &Input::Moment::typed},
    {"paste", &Input::Moment::pasted},
    {"drop", &Input::Moment::dropped_file},
    {"drop-image", &Input::Moment::dropped_image},
};

int take_coordinate(std::string_view& list) {
    return static_cast<int>(number(take_until(list, ","), INT16_MIN, INT16_MAX, "a number"));
}

void read_button(std::string_view word, Pads& pads) {
    const bool names_player = word.find(':') != std::string_view::npos;
    const auto player = names_player ? number(take_until(word, ":"), 0, player_count - 1, "a player") : 0;
    const auto* name = std::ranges::find(button_names, word);
    if (name == button_names.end()) {
        const std::vector<std::string> known(button_names.begin(), button_names.end());
        throw std::invalid_argument(
            fmt::format("unknown button {}{}", quote(word), did_you_mean(word, known)));
    }
    pads[player] |= 1 << (name - button_names.begin());
}

void read_setting(std::string_view key, std::string_view value, Input& input) {
    if (key == "mouse") {
        input.held.mouse.x = take_coordinate(value);
        input.held.mouse.y = take_coordinate(value);
        if (!value.empty()) input.held.mouse.buttons = static_cast<int>(number(value, 0, 7, "mouse buttons"));
    } else if (key == "motion") {
        input.moment.motion_x = take_coordinate(value);
        input.moment.motion_y = take_coordinate(value);
    } else if (key == "wheel") {
        input.moment.wheel = take_coordinate(value);
    } else if (key == "clock") {
        ClockTime& clock = input.moment.clock.emplace(ClockTime{parse_date(take_until(value, ","))});
        if (!value.empty()) clock.utc_offset = parse_utc_offset(value);
    } else if (key == "key") {
        input.held.keys.set(number(value, 0, 255, "a scancode"));
    } else if (key == "controllers") {
        input.held.controllers = static_cast<int>(number(value, 0, 255, "a count"));
    } else {
        const auto* field = std::ranges::find(text_fields, key, [](const auto& pair) { return pair.first; });
        if (field == std::end(text_fields))
            throw std::invalid_argument("unknown input " + quote(std::string(key) + "="));
        input.moment.*field->second = unescape(value);
    }
}

}  // namespace

Input InputLog::at(int64_t frame) const {
    auto change = changes_.upper_bound(frame);
    if (change == changes_.begin()) return {};
    --change;
    return change->first == frame ? change->second : Input{.held = change->second.held};
}

void InputLog::note(int64_t frame, const Input& input) {
    forget_from(frame);
    if (input != at(frame)) changes_[frame] = input;
}

Input visible_input(Input input, const Memory& memory) {
    auto& [held, moment] = input;
    const bool is_devkit_on = (memory[at::devkit] & 0x1) != 0;
    for (int* value : {&held.mouse.x, &held.mouse.y, &moment.wheel, &moment.motion_x, &moment.motion_y})
        *value = is_devkit_on ? std::clamp<int>(*value, INT16_MIN, INT16_MAX) : 0;
    if (!is_devkit_on) {
        held.mouse.buttons = 0;
        held.keys.reset();
        moment.typed.clear();
    }
    return input;
}

int64_t parse_date(std::string_view text) {
    constexpr int64_t latest_date = 253402300799;  // The end of the year 9999.
    return number(text, 0, latest_date, "seconds since 1970");
}

int parse_utc_offset(std::string_view text) {
    constexpr int day_length = 24 * 60 * 60;
    return static_cast<int>(number(text, -day_length, day_length, "seconds"));
}

Input parse_input(std::string_view line) {
    Input input;
    for (std::string_view word = take_word(line); !word.empty(); word = take_word(line)) {
        const bool is_setting = word.find('=') != std::string_view::npos;
        const std::string key = lower_case(take_until(word, "="));
        if (is_setting) {
            read_setting(key, word, input);
        } else if (key != "-") {
            read_button(key, input.held.pads);
        }
    }
    return input;
}

std::string to_words(const Input& input) {
    const auto& [held, moment] = input;
    std::string line;
    for (int player = 0; player < player_count; ++player) {
        for (int button = 0; button < button_count; ++button) {
            if ((held.pads[player] >> button & 1) == 0) continue;
            line += fmt::format(" {}{}", player > 0 ? fmt::format("{}:", player) : "", button_names[button]);
        }
    }
    if (held.mouse != Mouse{})
        line += fmt::format(" mouse={},{},{}", held.mouse.x, held.mouse.y, held.mouse.buttons);
    for (size_t key = 0; key < held.keys.size(); ++key) {
        if (held.keys[key]) line += fmt::format(" key={}", key);
    }
    if (held.controllers != 0) line += fmt::format(" controllers={}", held.controllers);
    if (moment.wheel != 0) line += fmt::format(" wheel={}", moment.wheel);
    if (moment.motion_x != 0 || moment.motion_y != 0) {
        line += fmt::format(" motion={},{}", moment.motion_x, moment.motion_y);
    }
    if (moment.clock) line += fmt::format(" clock={},{}", moment.clock->date, moment.clock->utc_offset);
    for (const auto& [key, field] : text_fields) {
        if (!(moment.*field).empty()) line += fmt::format(" {}={}", key, escape(moment.*field));
    }
    return line.empty() ? "-" : line.substr(1);
}

}  // namespace mote
