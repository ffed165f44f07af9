// The constants of PXA, PICO-8's newer code compression, which compress.cpp and unpack.cpp share.
//
// The data is a stream of bits with three kinds of item. A copy repeats earlier text, given a distance and a
// length. A raw run holds plain bytes, up to a zero. A single character is given by its rank: its position in
// a list of all bytes, which has the most recently used first.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <numeric>
#include <string_view>

namespace mote::pxa {

constexpr std::string_view signature{"\0pxa", 4};
constexpr int header_size = 8;

constexpr int shortest_copy = 3;
constexpr int length_bits = 3;
constexpr int length_step = (1 << length_bits) - 1;  // A length field of this value is followed by another.

// A copy's distance is written in one of three widths, `bits`. A prefix before it says which.
struct Reach {
    int bits;
    int prefix;
    int prefix_bits;
};
constexpr std::array<Reach, 3> reaches = {{{5, 0b11, 2}, {10, 0b01, 2}, {15, 0b0, 1}}};
constexpr Reach raw_reach = reaches[1];  // A distance field of 0 in this width starts a raw run.

// A rank is written as the number of a group, in unary, and then a position in that group. The first group
// has 16 ranks, and each is twice as large as the one before.
constexpr int rank_bits = 4;
constexpr int first_rank(int group) {
    return ((1 << group) - 1) << rank_bits;
}

// Every byte, the most recently used first.
class RecentBytes {
public:
    RecentBytes() { std::iota(bytes_.begin(), bytes_.end(), 0); }

    int rank_of(uint8_t byte) const {
        return static_cast<int>(static_cast<const uint8_t*>(std::memchr(bytes_.data(), byte, bytes_.size())) -
                                bytes_.data());
    }
    uint8_t use(int rank) {
        const uint8_t byte = bytes_[rank];
        std::copy_backward(bytes_.begin(), bytes_.begin() + rank, bytes_.begin() + rank + 1);
        return bytes_[0] = byte;
    }

private:
    std::array<uint8_t, 256> bytes_;
};

}  // namespace mote::pxa
