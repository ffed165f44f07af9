#include "runtime/session/run/recording_file.hpp"

#include "runtime/base/limits.hpp"
#include "runtime/platform/files.hpp"

namespace mote {

Recording load_recording(const std::string& path) {
    return parse_recording(read_file(path, limit::input_file_size), path);
}

std::string recording_text(const Recording& recording, const std::string& path) {
    const auto check = [&](const Limit& limit, size_t amount) {
        if (!limit.allows(amount))
            throw FileError(path, "cannot write the recording: " + limit.excess(amount));
    };
    check(limit::input_changes, recording.inputs.changes().size());
    std::string text = to_text(recording);
    check(limit::input_file_size, text.size());
    return text;
}

}  // namespace mote
