#include "runtime/session/disk/standard_input.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "runtime/platform/signals.hpp"

namespace mote {

std::string StandardInput::read_input(size_t offset, size_t count) {
    if (!can_go_back_ || !start_) {
        kept_.clear();
        start_ = offset;
    }
    offset -= std::min(offset, *start_);
    // Waiting for someone to type would hang the window. A signal to quit also ends a wait.
    while (kept_.size() < offset + count && isatty(STDIN_FILENO) == 0 && !is_asked_to_quit()) {
        const int byte = std::getchar();
        if (byte == EOF) break;
        kept_ += static_cast<char>(byte);
    }
    return kept_.substr(std::min(offset, kept_.size()), count);
}

std::string StandardInput::read_input_file(size_t offset, size_t count) {
    return file_.substr(std::min(offset, file_.size()), count);
}

}  // namespace mote
