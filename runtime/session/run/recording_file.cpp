#include "runtime/session/run/recording_file.hpp"

#include "runtime/base/limits.hpp"
#include "runtime/media/deflate.hpp"
#include "runtime/platform/files.hpp"
#include "runtime/session/run/open_state.hpp"
#include "runtime/session/run/state_files.hpp"

namespace mote {

Recording load_recording(const std::string& path) {
    Recording recording = parse_recording(read_file(path, limit::input_file_size), path);
    if (recording.has_state())
        recording.header->state =
            naming_state_file(path, [&] { return unpack_state(recording.header->state); });
    if (recording.header && recording.header->readings.shared_files) {
        std::string& files = *recording.header->readings.shared_files;
        Inflated inflated = inflate_start(files, 2 * limit::shared_files.most);  // Saves, and the rest.
        if (inflated.end != Inflated::End::whole) throw FileError(path, "the files in it are damaged");
        files = std::move(inflated.bytes);
    }
    return recording;
}

std::string recording_text(Recording recording, const std::string& path) {
    const auto check = [&](const Limit& limit, size_t amount) {
        if (!limit.allows(amount))
            throw FileError(path, "cannot write the recording: " + limit.excess(amount));
    };
    check(limit::input_changes, recording.inputs.changes().size());
    if (recording.has_state()) recording.header->state = pack_state(recording.header->state);
    if (recording.header && recording.header->readings.shared_files) {
        std::string& files = *recording.header->readings.shared_files;
        files = deflate_bytes(files, Effort::quick);
    }
    std::string text = to_text(recording);
    check(limit::input_file_size, text.size());
    return text;
}

}  // namespace mote
