#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace mote {

// A sound file of any rate, depth and number of channels, as the console's samples. Empty if the bytes are
// in no format that libsndfile knows. Throws FileError.
std::optional<std::vector<int16_t>> read_sound_file(const std::string& path, std::string_view bytes);

}  // namespace mote
