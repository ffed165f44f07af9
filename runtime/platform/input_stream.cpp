#include "runtime/platform/input_stream.hpp"

#include <cerrno>
#include <cstdlib>

#include "runtime/platform/paths.hpp"
#include "runtime/platform/windows.hpp"

namespace mote {

std::ifstream open_input_stream(const std::string& path, std::ios::openmode mode) {
    std::ifstream file;
    const auto open = [&] { file.open(to_path(path), mode | std::ios::binary); };
#ifdef _WIN32
    errno = retry_while_busy([&] {
        open();
        return file.is_open() ? 0 : errno_of(_doserrno);
    });
#else
    open();
#endif
    return file;
}

}  // namespace mote
