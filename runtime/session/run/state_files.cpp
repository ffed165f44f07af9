#include "runtime/session/run/state_files.hpp"

#include "runtime/media/deflate.hpp"
#include "runtime/session/run/retroarch_state.hpp"

namespace mote {
namespace {

// Unpacks no more than `most` bytes. With `is_whole`, the stream must end within them.
std::string unpack_start(std::string_view bytes, size_t most, bool is_whole) {
    const std::string_view rest = StateStart::after_first_line(bytes);
    if (rest.starts_with('\0')) return std::string(bytes.substr(0, most));
    const Inflated inflated = inflate_start(rest, most);
    using enum Inflated::End;
    if (inflated.end == cut_off) throw StateError("the state is cut off");
    if (inflated.end == damaged || (is_whole && inflated.end != whole))
        throw StateError("the state is damaged: it cannot be unpacked");
    return std::string(bytes.substr(0, bytes.size() - rest.size())) + inflated.bytes;
}

}  // namespace

std::string pack_state(std::string_view plain) {
    const std::string_view rest = StateStart::after_first_line(plain);
    return std::string(plain.substr(0, plain.size() - rest.size())) + deflate_bytes(rest, Effort::quick);
}

std::string unpack_state(std::string_view bytes) {
    constexpr size_t enough_for_the_size = 64;
    const auto unwrapped = unwrap_retroarch_state(bytes);
    if (unwrapped) bytes = *unwrapped;
    return unpack_start(bytes, StateStart::size(unpack_start(bytes, enough_for_the_size, false)), true);
}

StateSummary summary_of_state(std::string_view bytes) {
    return StateStart::summary(unpack_start(bytes, StateStart::longest, false));
}

}  // namespace mote
