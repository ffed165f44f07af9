// The list of keys that F1 shows. Each page's own file has its part.
#pragma once

#include "tools/editor/screens/dialogs.hpp"

namespace mote::editor {

// A line with no keys is a heading. There is room for 9 characters of keys, and 21 of effect.
struct HelpLine {
    std::string_view keys;
    std::string_view effect;
};
using HelpLines = std::vector<HelpLine>;

HelpLines drawing_help();
HelpLines sprite_help();
HelpLines map_help();
HelpLines sound_help();
HelpLines music_help();

// Shows the keys that work everywhere, and then `parts`.
Dialog help(const std::vector<HelpLines>& parts);

}  // namespace mote::editor
