// What a player has chosen, and its form in settings.toml. No cart can see any of it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "runtime/hosts/settings/bindings.hpp"
#include "runtime/hosts/settings/toml_text.hpp"

namespace mote {

// How the picture is enlarged: by a whole number, or as far as the window allows.
enum class Scaling { whole, fill };

struct WindowSettings {
    bool is_fullscreen = false;
    Scaling scaling = Scaling::whole;
    // As the player last left the window, in the desktop's points.
    std::optional<int> width;
    std::optional<int> height;
    std::optional<int> left;
    std::optional<int> top;

    bool operator==(const WindowSettings&) const = default;
};

struct PlayerSettings {
    static constexpr int full_volume = 100;

    int volume = full_volume;
    bool pauses_without_focus = true;
    WindowSettings window;
    Bindings controls;
    std::map<std::string, Bindings> games;  // Those with controls of their own, by id or else by path.

    const Bindings& controls_of(const std::string& game) const;

    bool operator==(const PlayerSettings&) const = default;
};

struct SettingsMistake {
    int line;
    std::string cause;
};

// An entry that is wrong is left out, and added to `mistakes`.
PlayerSettings read_settings(const std::vector<TomlEntry>& entries, std::vector<SettingsMistake>& mistakes);

// Every setting that has a value.
std::vector<TomlEntry> entries_of(const PlayerSettings& settings);

}  // namespace mote
