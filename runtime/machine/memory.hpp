// The console's 64 KiB of memory, and the address of everything in it. The pen, the palettes and other such
// state are kept only here, as registers, so a poke acts like the matching call.
#pragma once

#include <array>
#include <cstdint>

#include "runtime/machine/fixed.hpp"

namespace mote {

constexpr int screen_side = 128;
constexpr int row_bytes = screen_side / 2;
constexpr int screen_bytes = row_bytes * screen_side;
constexpr int memory_size = 0x10000;

// Where things are in memory.
namespace at {
constexpr int sheet = 0x0000;
constexpr int shared_rows = 0x1000;  // The sheet's lower half, and the map's.
constexpr int map = 0x2000;
constexpr int flags = 0x3000;
constexpr int music = 0x3100;
constexpr int sfx = 0x3200;
constexpr int user = 0x4300;
constexpr int font = 0x5600;
constexpr int cartdata = 0x5e00;

constexpr int draw_palette = 0x5f00;
constexpr int display_palette = 0x5f10;
constexpr int clip = 0x5f20;  // Left, top, right, bottom.
constexpr int margin = 0x5f24;
constexpr int pen = 0x5f25;
constexpr int cursor = 0x5f26;
constexpr int camera = 0x5f28;
constexpr int screen_mode = 0x5f2c;
constexpr int devkit = 0x5f2d;
constexpr int audio_pause = 0x5f2f;
constexpr int suppress_pause = 0x5f30;
constexpr int fill_pattern = 0x5f31;
constexpr int fill_flags = 0x5f33;
constexpr int colour_flags = 0x5f34;
constexpr int no_line_end = 0x5f35;
constexpr int features = 0x5f36;
constexpr int tline_wrap = 0x5f38;
constexpr int tline_offset = 0x5f3a;
constexpr int line_end = 0x5f3c;

constexpr int audio_clock = 0x5f40;
constexpr int audio_reverb = 0x5f41;
constexpr int audio_distortion = 0x5f42;
constexpr int audio_dampen = 0x5f43;
constexpr int random = 0x5f44;
constexpr int buttons = 0x5f4c;
constexpr int sheet_page = 0x5f54;
constexpr int target_page = 0x5f55;
constexpr int map_page = 0x5f56;
constexpr int map_width = 0x5f57;
constexpr int print_modes = 0x5f58;
constexpr int print_sizes = 0x5f59;  // Also what sget, mget and pget give out of range.
constexpr int repeat_delay = 0x5f5c;
constexpr int repeat_interval = 0x5f5d;
constexpr int bitplanes = 0x5f5e;
constexpr int scanline_mode = 0x5f5f;
constexpr int secondary_palette = 0x5f60;
constexpr int scanline_bits = 0x5f70;
constexpr int gpio = 0x5f80;

constexpr int screen = 0x6000;
constexpr int upper = 0x8000;
}  // namespace at

// The part of memory that a cart brings with it.
constexpr int rom_size = at::user;
using Rom = std::array<uint8_t, rom_size>;

// The switches in the byte at::features.
enum class Feature : uint8_t {
    even_circles = 0x02,
    no_final_newline = 0x04,
    draw_sprite_zero = 0x08,
    custom_out_of_range = 0x10,
    raw_pcm = 0x20,
    no_scroll = 0x40,
    wrap_text = 0x80,
};

struct Memory {
    // The real bytes. Carts see them through peek and poke, which follow a moved sheet or screen.
    alignas(32) std::array<uint8_t, memory_size> bytes{};

    uint8_t& operator[](int address) { return bytes[address]; }
    const uint8_t& operator[](int address) const { return bytes[address]; }

    bool has(Feature feature) const { return (bytes[at::features] & static_cast<uint8_t>(feature)) != 0; }

    // Little-endian registers.
    int16_t get16(int address) const {
        return static_cast<int16_t>(bytes[address] | bytes[address + 1] << 8);
    }
    uint32_t get32(int address) const {
        return static_cast<uint16_t>(get16(address)) | static_cast<uint32_t>(get16(address + 2)) << 16;
    }
    void set16(int address, uint32_t value) {
        bytes[address] = static_cast<uint8_t>(value);
        bytes[address + 1] = static_cast<uint8_t>(value >> 8);
    }
    void set32(int address, uint32_t value) {
        set16(address, value);
        set16(address + 2, value >> 16);
    }

    // Where sprites are really read from, and where drawing really goes.
    int sheet_start() const { return block_start(at::sheet_page, at::sheet); }
    int target_start() const { return block_start(at::target_page, at::screen); }

    // The byte that a cart reaches through an address.
    int resolve(int address) const {
        address &= memory_size - 1;
        const int offset = address % screen_bytes;
        if (address - offset == at::sheet) return sheet_start() + offset;
        if (address - offset == at::screen) return target_start() + offset;
        return address;
    }
    uint8_t peek(int address) const { return bytes[resolve(address)]; }
    void poke(int address, int value) { bytes[resolve(address)] = static_cast<uint8_t>(value); }

    // These take `size` bytes, 2 or 4, and wrap at the end of memory.
    uint32_t peek_wide(int address, int size) const;
    void poke_wide(int address, int size, uint32_t value);

    // Reads a number as peek, peek2 and peek4 do. Four bytes hold all of it, and fewer only its whole part.
    Fixed peek_number(int address, int size) const {
        if (size == 1) return Fixed::whole(peek(address));
        return size == 2 ? Fixed::whole(peek_wide(address, 2)) : Fixed::bits(peek_wide(address, 4));
    }

    // These return how many bytes they wrote. At the end of memory, copy stops and fill goes on from address
    // 0.
    int copy(int to, int from, int length);
    int fill(int to, int value, int length);

    // Gives 0x5f00 to 0x5f7f their defaults, except for the text cursor and the random generator.
    void reset_registers();
    void reset_draw_palette();
    void reset_display_palette();
    void reset_secondary_palette();

private:
    int block_start(int page_register, int usual) const {
        const int start = bytes[page_register] << 8;
        return start == usual ? usual : moved_block_start(start, usual);
    }
    int moved_block_start(int start, int usual) const;
};

}  // namespace mote
