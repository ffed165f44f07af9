#include "runtime/cart/compression.hpp"
#include "runtime/cart/pxa.hpp"

namespace mote {
namespace {

constexpr std::string_view old_signature{":c:\0", 4};

// Reads bits, the lowest first. Past the end it returns zeros, which `overran` then reports.
class BitReader {
public:
    explicit BitReader(std::string_view bytes) : bytes_(bytes) {}

    int take(int count) {
        int value = 0;
        for (int i = 0; i < count; ++i, ++position_)
            if (position_ / 8 < bytes_.size()) value |= (bytes_[position_ / 8] >> position_ % 8 & 1) << i;
        return value;
    }
    bool overran() const { return position_ > 8 * bytes_.size(); }

private:
    std::string_view bytes_;
    size_t position_ = 0;
};

size_t header_field(std::string_view area, int offset) {
    return static_cast<uint8_t>(area[offset]) << 8 | static_cast<uint8_t>(area[offset + 1]);
}

bool copy_back(std::string& code, size_t distance, int length) {
    if (distance == 0 || distance > code.size()) return false;
    for (int i = 0; i < length; ++i) code += code[code.size() - distance];
    return true;
}

std::optional<std::string> unpack_old(std::string_view area) {
    constexpr std::string_view common = "\n 0123456789abcdefghijklmnopqrstuvwxyz!#%(){}[]<>+=/*:;.,~_";
    constexpr int first_copy = common.size() + 1;

    const size_t size = header_field(area, 4);
    BitReader bits(area.substr(pxa::header_size));
    std::string code;
    while (code.size() < size) {
        const int byte = bits.take(8);
        if (byte < first_copy) {
            code += byte == 0 ? static_cast<char>(bits.take(8)) : common[byte - 1];
        } else {
            const int next = bits.take(8);
            if (!copy_back(code, 16 * (byte - first_copy) + next % 16, next / 16 + 2)) return std::nullopt;
        }
        if (bits.overran()) return std::nullopt;
    }
    code.resize(std::min(size, code.find('\0')));

    // Old releases of PICO-8 appended one of these lines, so that still older ones could run a 60 fps cart.
    for (const std::string_view addition :
         {"if(_update60)_update=function()_update60()_update60()end",
          "if(_update60)_update=function()_update60()_update_buttons()_update60()end"})
        if (code.ends_with(addition)) return code.substr(0, code.size() - addition.size());
    return code;
}

bool unpack_character(BitReader& bits, pxa::RecentBytes& recent, std::string& code) {
    int group = 0;
    while (bits.take(1) == 1)
        if (pxa::first_rank(++group) > 255) return false;
    const int rank = pxa::first_rank(group) + bits.take(pxa::rank_bits + group);
    if (rank > 255) return false;
    code += static_cast<char>(recent.use(rank));
    return true;
}

bool unpack_copy_or_run(BitReader& bits, size_t size, std::string& code) {
    const int width = pxa::reaches[bits.take(1) == 0 ? 2 : bits.take(1) == 0 ? 1 : 0].bits;
    const int field = bits.take(width);
    if (width == pxa::raw_reach.bits && field == 0) {
        for (int byte = 0; code.size() < size && (byte = bits.take(8)) != 0;) code += static_cast<char>(byte);
        return true;
    }
    int length = pxa::shortest_copy;
    for (int step = pxa::length_step; step == pxa::length_step; length += step)
        step = bits.take(pxa::length_bits);
    return copy_back(code, field + 1, length);
}

std::optional<std::string> unpack_pxa(std::string_view area) {
    const size_t size = header_field(area, 4), packed_size = header_field(area, 6);
    if (packed_size < pxa::header_size || packed_size > area.size()) return std::nullopt;

    BitReader bits(area.substr(pxa::header_size, packed_size - pxa::header_size));
    pxa::RecentBytes recent;
    std::string code;
    while (code.size() < size) {
        const bool is_valid =
            bits.take(1) == 1 ? unpack_character(bits, recent, code) : unpack_copy_or_run(bits, size, code);
        if (!is_valid || bits.overran()) return std::nullopt;
    }
    code.resize(size);
    return code;
}

}  // namespace

bool is_compressed(std::string_view area) {
    return area.starts_with(pxa::signature) || area.starts_with(old_signature);
}

std::optional<std::string> unpack_code(std::string_view area) {
    if (!is_compressed(area)) return std::string(area.substr(0, area.find('\0')));
    if (area.size() < pxa::header_size) return std::nullopt;
    return area.starts_with(pxa::signature) ? unpack_pxa(area) : unpack_old(area);
}

}  // namespace mote
