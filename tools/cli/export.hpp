// What mote export can write. Its arguments have been checked, and name a cart, not a zip. Each of these
// throws std::length_error if the result would be too large.
#pragma once

#include "tools/cli/commands.hpp"

namespace mote {

// export_asset.cpp
void export_sound(const ExportArguments& arguments);
void export_picture(const ExportArguments& arguments);

// export_game.cpp
void export_page(const ExportArguments& arguments);
void export_zip(const ExportArguments& arguments);
void export_for_linux(const ExportArguments& arguments);
void export_for_windows(const ExportArguments& arguments);

}  // namespace mote
