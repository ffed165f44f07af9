#include "runtime/session/run/retroarch_state.hpp"

#include "runtime/base/bytes.hpp"
#include "runtime/base/limits.hpp"
#include "runtime/media/deflate.hpp"
#include "runtime/replay/state_file.hpp"

namespace mote {
namespace {

constexpr std::string_view rzip_signature = "#RZIPv\1#";
constexpr std::string_view rastate_signature = "RASTATE\1";

uint64_t take_little_endian(ByteReader& in, int size) {
    uint64_t value = 0;
    for (int i = 0; i < size; ++i) value |= uint64_t{static_cast<uint8_t>(in.take(1)[0])} << 8 * i;
    return value;
}

std::string join_rzip_chunks(ByteReader in) {
    in.take(rzip_signature.size());
    const uint64_t chunk_size = take_little_endian(in, 4);
    const uint64_t size = take_little_endian(in, 8);
    if (!limit::state_size.allows(size))
        throw StateError("the state is too large: " + limit::state_size.excess(size));
    std::string whole;
    while (whole.size() < size) {
        const size_t expected = std::min(chunk_size, size - whole.size());
        const std::string chunk = inflate_bytes(in.take(take_little_endian(in, 4)), expected);
        if (chunk.empty() || chunk.size() != expected)
            throw StateError("the state is damaged: it cannot be unpacked");
        whole += chunk;
    }
    return whole;
}

std::string_view core_block_of(ByteReader in) {
    in.take(rastate_signature.size());
    for (;;) {
        const std::string_view name = in.take(4);
        const uint64_t size = take_little_endian(in, 4);
        if (name == "MEM ") return in.take(size);
        in.take((size + 7) / 8 * 8);
    }
}

}  // namespace

std::optional<std::string> unwrap_retroarch_state(std::string_view file) try {
    std::optional<std::string> unpacked;
    if (file.starts_with(rzip_signature)) file = unpacked.emplace(join_rzip_chunks({file}));
    if (file.starts_with(rastate_signature)) return std::string(core_block_of({file}));
    return unpacked;
} catch (const BadData&) {
    throw StateError("the state is cut off");
}

}  // namespace mote
