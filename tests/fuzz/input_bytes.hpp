#pragma once

#include <cstdint>
#include <iterator>
#include <string_view>

namespace mote::fuzz {

// Hands out the bytes of an input, and zeros after its end.
class Bytes {
public:
    explicit Bytes(std::string_view bytes) : rest_(bytes) {}

    bool empty() const { return rest_.empty(); }
    std::string_view take(size_t count) {
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(taken.size());
        return taken;
    }
    uint32_t number(size_t size) {
        uint32_t value = 0;
        for (const char byte : take(size)) value = value << 8 | static_cast<uint8_t>(byte);
        return value;
    }
    template <class List>
    const auto& one_of(const List& list) {
        return list[number(1) % std::size(list)];
    }

private:
    std::string_view rest_;
};

// Where the number that a ByteWriter wrote at `start` ends.
inline size_t end_of_number(std::string_view bytes, size_t start) {
    while (start < bytes.size()) {
        if (static_cast<uint8_t>(bytes[start++]) < 0x80) break;
    }
    return start;
}

}  // namespace mote::fuzz
