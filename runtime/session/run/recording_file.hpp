// Input files on disk. They may be larger than other files, since Mote writes them for plays of any length.
#pragma once

#include <string>

#include "runtime/replay/recording.hpp"

namespace mote {

// Throws FileError or CartError.
Recording load_recording(const std::string& path);

// The text for the file at `path`. Throws FileError if Mote could not read it back.
std::string recording_text(Recording recording, const std::string& path);

}  // namespace mote
