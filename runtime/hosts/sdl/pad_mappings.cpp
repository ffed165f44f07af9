#include "runtime/hosts/sdl/pad_mappings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "runtime/base/text.hpp"
#include "runtime/platform/files.hpp"
#include "runtime/platform/streams.hpp"

namespace mote {
namespace {

constexpr std::string_view plain_name = "Plain joystick";

// SDL's own reader of such files passes over every line that names no platform, as PICO-8's need not.
bool is_for_this_platform(std::string_view line) {
    const size_t field = line.find("platform:");
    if (field == std::string_view::npos) return true;
    return lower_case(trim(split_at(line.substr(line.find(':', field) + 1), ',').front())) ==
           lower_case(SDL_GetPlatform());
}

// The third and fourth bytes of a joystick's id are a checksum of its name. SDL 2.26 may not find a mapping
// that has them, and every version finds one that has zeros there. An id in the old form of Windows ends in
// "PIDVID".
bool add_mapping(std::string mapping) {
    constexpr size_t id_length = 32;
    if (mapping.find(',') == id_length && !mapping.substr(0, id_length).ends_with("504944564944"))
        mapping.replace(4, 4, "0000");
    return SDL_GameControllerAddMapping(mapping.c_str()) >= 0;
}

void read_mappings_in(const std::string& path) try {
    const std::string text = is_stream(path) ? "" : decode_text(read_file_if_present(path).value_or(""));
    int number = 0;
    for (std::string_view line : split_at(text, '\n')) {
        ++number;
        line = trim(line);
        if (line.empty() || line.starts_with('#') || line.starts_with("//") || !is_for_this_platform(line))
            continue;
        if (!add_mapping(std::string(line)))
            write_error(fmt::format("{}:{}: this is not a mapping of a pad", path, number));
    }
} catch (const FileError& error) {
    write_error(error.what());
}

}  // namespace

void read_pad_mappings(const std::string& folder) {
    read_mappings_in(folder + "/gamecontrollerdb.txt");
    read_mappings_in(folder + "/sdl_controllers.txt");
}

void give_plain_mapping(int device_index) {
    const sdl::Owned<SDL_Joystick> joystick(SDL_JoystickOpen(device_index));
    if (!joystick) return;
    std::array<char, 33> guid{};
    SDL_JoystickGetGUIDString(SDL_JoystickGetGUID(joystick.get()), guid.data(),
                              static_cast<int>(guid.size()));
    std::string mapping = fmt::format(
        "{},{},leftx:a0,lefty:a1,dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8", guid.data(), plain_name);
    // Further axes may be triggers or throttles, so they only become a stick on a pad that has just two more.
    if (SDL_JoystickNumAxes(joystick.get()) == 4) mapping += ",rightx:a2,righty:a3";

    std::vector<std::string_view> buttons = split_at(
        "a b x y leftshoulder rightshoulder lefttrigger righttrigger back start leftstick rightstick guide "
        "misc1 paddle1 paddle2 paddle3 paddle4",
        ' ');
    const auto count = static_cast<size_t>(std::max(0, SDL_JoystickNumButtons(joystick.get())));
    buttons.resize(std::min(count, buttons.size()));
    if (count > 2 && count < 10) buttons[count - 1] = "start";
    if (count > 3 && count < 10) buttons[count - 2] = "back";
    for (size_t button = 0; button < buttons.size(); ++button)
        mapping += fmt::format(",{}:b{}", buttons[button], button);
    add_mapping(mapping);
}

bool has_plain_mapping(SDL_GameController* controller) {
    const char* name = SDL_GameControllerName(controller);
    return name != nullptr && name == plain_name;
}

}  // namespace mote
