// A file at the top of a zip that says how its game is played. `mote export` writes one.
#pragma once

#include <optional>
#include <string>

namespace mote {

class ZipFolder;

// Both paths are from the top of the zip.
struct ZipStart {
    static constexpr const char* file_name = "mote-start.txt";

    std::string cart;
    std::string root;
};

std::string to_text(const ZipStart& start);

// Nothing if the zip has no such file, or lacks the cart that it names.
std::optional<ZipStart> start_of(ZipFolder& zip);

}  // namespace mote
