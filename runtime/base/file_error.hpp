#pragma once

#include <stdexcept>
#include <string>

namespace mote {

// A file could not be read or written. what() is "path: cause".
class FileError : public std::runtime_error {
public:
    FileError(const std::string& path, const std::string& cause) : std::runtime_error(path + ": " + cause) {}
};

}  // namespace mote
