#include "runtime/media/deflate.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <new>

namespace mote {

std::string deflate_bytes(std::string_view bytes, Effort effort) {
    const int level = effort == Effort::quick ? 4 : Z_BEST_COMPRESSION;
    uLongf size = compressBound(bytes.size());
    std::string packed(size, '\0');
    if (compress2(reinterpret_cast<Bytef*>(packed.data()), &size,
                  reinterpret_cast<const Bytef*>(bytes.data()), bytes.size(), level) != Z_OK) {
        throw std::bad_alloc();
    }
    packed.resize(size);
    return packed;
}

uint32_t crc32_of(std::string_view bytes) {
    return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

Inflated inflate_start(std::string_view packed, size_t most_bytes) {
    constexpr int either_header = 32;
    std::string bytes(most_bytes, '\0');
    z_stream stream{.next_in = reinterpret_cast<const Bytef*>(packed.data()),
                    .avail_in = static_cast<uInt>(packed.size()),
                    .next_out = reinterpret_cast<Bytef*>(bytes.data()),
                    .avail_out = static_cast<uInt>(bytes.size())};
    if (inflateInit2(&stream, MAX_WBITS + either_header) != Z_OK) throw std::bad_alloc();
    const int result = inflate(&stream, Z_FINISH);
    bytes.resize(stream.total_out);
    inflateEnd(&stream);
    using enum Inflated::End;
    if (result == Z_STREAM_END) return {std::move(bytes), whole};
    return {std::move(bytes), result != Z_BUF_ERROR ? damaged : stream.avail_out == 0 ? has_more : cut_off};
}

std::string inflate_bytes(std::string_view packed, size_t most_bytes) {
    Inflated inflated = inflate_start(packed, most_bytes);
    return inflated.end == Inflated::End::whole ? std::move(inflated.bytes) : "";
}

}  // namespace mote
