// Numbers and text as bytes that are the same on every host, and back.
//
// A number takes seven bits to a byte, lowest first, with the top bit set in all bytes but the last (LEB128).
// A signed one first has its sign moved to the lowest bit. Text is its length and then its bytes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace mote {

// Bytes that are cut off, or that no writer could have written. what() says what is wrong with them.
class BadData : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// Something that this Mote does not know, and that a later one must have written.
class NewerData : public BadData {
public:
    using BadData::BadData;
};

inline void expect_data(bool is_right, const char* what_is_wrong) {
    if (!is_right) throw BadData(what_is_wrong);
}

// A state is tens of thousands of small numbers, and appending each byte to a std::string is slow.
class ByteWriter {
public:
    // With this `least_size`, a number that changes does not move what follows it. That keeps the differences
    // small which a libretro front end stores for its rewind.
    static constexpr int steady = 5;

    ByteWriter() = default;
    // Writes straight into `room`, and moves to memory of its own only if that is too small.
    explicit ByteWriter(std::span<char> room)
        : start_(room.data()), next_(start_), end_(start_ + room.size()) {}

    [[gnu::always_inline]] void number(uint64_t value, int least_size = 1) {
        if (value >= 0x80 || least_size > 1 || next_ == end_) return long_number(value, least_size);
        *next_++ = static_cast<char>(value);
    }
    [[gnu::always_inline]] void signed_number(int64_t value, int least_size = 1) {
        number(static_cast<uint64_t>(value) << 1 ^ (value >> 63), least_size);
    }
    void text(std::string_view value) {
        number(value.size());
        append(value);
    }
    void append(std::string_view bytes) {
        next_ = std::copy_n(bytes.data(), bytes.size(), make_room(bytes.size()));
    }

    // Returns where the next byte goes.
    char* make_room(size_t size) {
        if (static_cast<size_t>(end_ - next_) < size) [[unlikely]]
            grow(size);
        return next_;
    }

    // These two last until the next write.
    std::string_view bytes() const { return {start_, static_cast<size_t>(next_ - start_)}; }
    std::span<char> changeable_bytes() { return {start_, next_}; }

private:
    void long_number(uint64_t value, int least_size);
    void grow(size_t more);

    std::unique_ptr<char[]> own_;
    char* start_ = nullptr;
    char* next_ = nullptr;
    char* end_ = nullptr;
};

// Each function throws BadData.
struct ByteReader {
    std::string_view take(uint64_t size) {
        expect_data(size <= rest.size(), "the data ends too soon");
        const std::string_view taken = rest.substr(0, size);
        rest.remove_prefix(size);
        return taken;
    }

    uint64_t number(uint64_t most = UINT64_MAX) {
        uint64_t value = 0;
        for (int shift = 0, byte = 0x80; byte >= 0x80; shift += 7) {
            expect_data(shift < 64, "a number is too long");
            byte = static_cast<uint8_t>(take(1)[0]);
            value |= static_cast<uint64_t>(byte & 0x7f) << shift;
        }
        expect_data(value <= most, "a number is out of range");
        return value;
    }

    int64_t signed_number(int64_t least = INT64_MIN, int64_t most = INT64_MAX) {
        const uint64_t bits = number();
        const auto value = static_cast<int64_t>(bits >> 1 ^ -(bits & 1));
        expect_data(value >= least && value <= most, "a number is out of range");
        return value;
    }

    // These three are `number` with a bound: a number up to `most`, an index, and the length of a list whose
    // elements follow.
    int integer(int most) { return static_cast<int>(index(most + int64_t{1})); }
    size_t index(int64_t size) {
        expect_data(size > 0, "something is taken from an empty list");
        return number(size - 1);
    }
    size_t count() { return number(rest.size()); }

    bool flag() { return number(1) != 0; }
    std::string_view text() { return take(number()); }

    std::string_view rest;
};

}  // namespace mote
