#include "runtime/machine/memory.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <vector>

namespace mote {
namespace {

bool is_remapped(const Memory& memory) {
    return memory.sheet_start() != at::sheet || memory.target_start() != at::screen;
}

// How many bytes are left in the 8 KiB block of `address`. They lie together wherever the block is mapped.
int rest_of_block(int address) {
    return screen_bytes - address % screen_bytes;
}

}  // namespace

int Memory::moved_block_start(int start, int usual) const {
    // Published carts leave junk in the page registers, and rely on its being ignored.
    if (start % screen_bytes != 0 || (start != at::sheet && start < at::screen)) return usual;
    const int map_start = bytes[at::map_page] << 8;
    const bool under_map = map_start >= at::upper && start + screen_bytes > map_start;
    return under_map ? usual : start;
}

uint32_t Memory::peek_wide(int address, int size) const {
    uint32_t value = 0;
    for (int i = 0; i < size; ++i) value |= static_cast<uint32_t>(peek(address + i)) << (8 * i);
    return value;
}

void Memory::poke_wide(int address, int size, uint32_t value) {
    for (int i = 0; i < size; ++i) poke(address + i, static_cast<uint8_t>(value >> (8 * i)));
}

int Memory::copy(int to, int from, int length) {
    to &= memory_size - 1;
    from &= memory_size - 1;
    length = std::clamp(length, 0, memory_size - std::max(to, from));
    if (!is_remapped(*this)) {
        std::memmove(&bytes[to], &bytes[from], length);
        return length;
    }
    std::vector<uint8_t> spare(length);
    for (int done = 0, run = 0; done < length; done += run) {
        run = std::min(length - done, rest_of_block(from + done));
        std::memcpy(&spare[done], &bytes[resolve(from + done)], run);
    }
    for (int done = 0, run = 0; done < length; done += run) {
        run = std::min(length - done, rest_of_block(to + done));
        std::memcpy(&bytes[resolve(to + done)], &spare[done], run);
    }
    return length;
}

int Memory::fill(int to, int value, int length) {
    to &= memory_size - 1;
    length = std::clamp(length, 0, memory_size);
    for (int done = 0, run = 0; done < length; done += run) {
        run = std::min(length - done, rest_of_block(to + done));
        std::memset(&bytes[resolve(to + done)], value & 0xff, run);
    }
    return length;
}

void Memory::reset_registers() {
    for (int address = at::draw_palette; address < at::gpio; ++address) {
        const bool is_cursor = address == at::margin || address == at::cursor || address == at::cursor + 1;
        const bool is_random = address >= at::random && address < at::random + 8;
        if (!is_cursor && !is_random) bytes[address] = 0;
    }
    reset_draw_palette();
    reset_display_palette();
    reset_secondary_palette();
    bytes[at::clip + 2] = bytes[at::clip + 3] = screen_side;
    bytes[at::pen] = 6;
    bytes[at::target_page] = at::screen >> 8;
    bytes[at::map_page] = at::map >> 8;
    bytes[at::map_width] = 128;
    bytes[at::bitplanes] = 0xff;
}

void Memory::reset_draw_palette() {
    std::iota(&bytes[at::draw_palette], &bytes[at::draw_palette + 16], 0);
    bytes[at::draw_palette] = 0x10;  // Black is transparent.
}

void Memory::reset_display_palette() {
    std::iota(&bytes[at::display_palette], &bytes[at::display_palette + 16], 0);
}

void Memory::reset_secondary_palette() {
    constexpr std::array<uint8_t, 16> with_darker_partners = {0x00, 0x01, 0x12, 0x13, 0x24, 0x15, 0xd6, 0x67,
                                                              0x48, 0x49, 0x9a, 0x3b, 0xdc, 0x5d, 0x8e, 0xef};
    std::ranges::copy(with_darker_partners, &bytes[at::secondary_palette]);
}

}  // namespace mote
