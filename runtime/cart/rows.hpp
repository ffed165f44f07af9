// A PICO-8 cart's data as rows of digits, the same in a .p8 and in the raw sections of a .cart.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "runtime/cart/cart.hpp"
#include "runtime/cart/document.hpp"

namespace mote {

// One area of the data, such as the sprite sheet: its section's name in each format, and its shape.
struct Region {
    enum class Layout { pixels, bytes, sfx, music, label };

    std::string_view p8_name;
    std::string_view cart_name;
    Layout layout;
    int address;
    int row_size;  // In bytes.
    int rows;
    int digits;  // In a row.
};

// The regions, in the order in which PICO-8 writes them.
constexpr std::array<Region, 6> regions = {{
    {"gfx", "raw sheet", Region::Layout::pixels, at::sheet, 64, 128, 128},
    {"label", "label", Region::Layout::label, 0, 128, 128, 128},
    {"gff", "raw flags", Region::Layout::bytes, at::flags, 128, 2, 256},
    {"map", "raw map", Region::Layout::bytes, at::map, 128, 32, 256},
    {"sfx", "raw sfx", Region::Layout::sfx, at::sfx, 68, 64, 168},
    {"music", "raw music", Region::Layout::music, at::music, 4, 64, 10},
}};

constexpr size_t label_index = 1;  // In `regions`.

// What to do with rows and digits that a region has no room for, and with lines that have no digits.
enum class Surplus { ignore, refuse };

// Reads a region into the cart. Bytes that short or missing rows leave out keep their values. Blank lines and
// comments are skipped.
void read_rows(const Region& region, Lines lines, Surplus surplus, Cart& cart);

// Throws CartError if `lines` end the text `file`, and the last of them looks like a row that was cut off.
void check_last_row(const Region& region, Lines lines, std::string_view file);

// Writes a region's rows, up to the last one that differs from a blank cart's.
std::string write_rows(const Region& region, const Cart& cart);

bool differ(const Rom& a, const Rom& b, int address, int size);
bool differ(const Rom& a, const Rom& b, const Region& region);

// Returns the section's text, with only those rows rewritten in which `rom` differs from `old`.
std::string revise_rows(const Region& region, const Section& section, const Rom& old, const Rom& rom);

// The same for a label's section.
std::string revise_label(const Section& section, const Picture& label);

}  // namespace mote
