// Starting points for sound effects.
#pragma once

#include <array>
#include <string_view>

#include "runtime/machine/assets.hpp"

namespace mote::editor {

enum class Preset { jump, coin, hit, explosion, shot, power_up };
constexpr std::array<std::string_view, 6> preset_names = {"jump",      "coin", "hit",
                                                          "explosion", "shot", "power-up"};

// The same variation is the same sound on every machine. It has no name, and at most 16 notes.
Sound preset_sound(Preset preset, int variation);

}  // namespace mote::editor
