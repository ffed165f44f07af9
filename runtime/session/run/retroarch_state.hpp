// The files in which RetroArch saves a core's states. Their numbers have the lowest byte first.
//
// A file is "RASTATE", a version byte, and blocks. Each block has a name of four letters and a 32-bit size,
// and is padded to eight bytes; the one named "MEM " is the core's. RetroArch may then compress all that:
// "#RZIPv", a version byte, "#", the 32-bit size of a chunk and the 64-bit size of the whole are followed by
// the chunks, each as its 32-bit packed size and a zlib stream.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace mote {

// What the core gave RetroArch, or nothing if this is not such a file. Throws StateError.
std::optional<std::string> unwrap_retroarch_state(std::string_view file);

}  // namespace mote
