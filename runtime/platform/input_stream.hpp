#pragma once

#include <fstream>
#include <string>

namespace mote {

// Opens a file in binary, to read a part of it. On Windows it waits a moment for one that another program
// is holding. If it fails, so does the stream, and errno says why.
std::ifstream open_input_stream(const std::string& path, std::ios::openmode mode = std::ios::in);

}  // namespace mote
