// Writes a zip. It holds no date, owner or other trace of the machine, so the same files give the same bytes.
// libzip does not promise the same bytes from each of its versions.
#pragma once

#include <string>
#include <vector>

namespace mote {

struct ZippedFile {
    std::string name;  // UTF-8, with forward slashes.
    std::string bytes;
};

// Throws std::length_error if Mote could not read a zip of so many files.
std::string make_zip(const std::vector<ZippedFile>& files);

}  // namespace mote
