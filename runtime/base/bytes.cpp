#include "runtime/base/bytes.hpp"

#include <algorithm>
#include <utility>

namespace mote {

void ByteWriter::long_number(uint64_t value, int least_size) {
    constexpr size_t longest = 10;
    char* next = make_room(longest);
    for (; value >= 0x80 || least_size > 1; value >>= 7, --least_size)
        *next++ = static_cast<char>(value | 0x80);
    *next++ = static_cast<char>(value);
    next_ = next;
}

void ByteWriter::grow(size_t more) {
    constexpr size_t least = 256;
    const std::string_view written = bytes();
    const size_t capacity = std::max(least, 2 * written.size() + more);
    std::unique_ptr<char[]> larger(new char[capacity]);
    start_ = larger.get();
    next_ = std::ranges::copy(written, start_).out;
    end_ = start_ + capacity;
    own_ = std::move(larger);
}

}  // namespace mote
