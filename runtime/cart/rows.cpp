#include "runtime/cart/rows.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/cart_error.hpp"
#include "runtime/base/text.hpp"
#include "runtime/cart/note.hpp"
#include "runtime/cart/revision.hpp"

namespace mote {
namespace {

using Layout = Region::Layout;
using Digits = std::vector<uint8_t>;

// An sfx has its header after its notes in memory, and before them in text.
constexpr int notes_size = 2 * sfx_layout::notes;

int base_of(const Region& region) {
    return region.layout == Layout::label ? 32 : 16;
}

Digits to_digits(const Region& region, const uint8_t* row) {
    Digits digits;
    const auto put = [&](int digit) { digits.push_back(static_cast<uint8_t>(digit)); };
    const auto put_byte = [&](int byte) {
        put(byte >> 4);
        put(byte & 15);
    };
    switch (region.layout) {
        case Layout::label:
            for (int i = 0; i < region.row_size; ++i) put(row[i] & 31);
            break;
        case Layout::pixels:
            for (int i = 0; i < region.digits; ++i) put(row[i / 2] >> i % 2 * 4 & 15);
            break;
        case Layout::bytes: std::for_each_n(row, region.row_size, put_byte); break;
        case Layout::sfx:
            std::for_each(row + notes_size, row + region.row_size, put_byte);
            for (int i = 0; i < notes_size; i += 2) {
                const WrittenNote note = WrittenNote::unpack(row[i] | row[i + 1] << 8);
                put_byte(note.pitch);
                for (const int digit : {note.wave, note.volume, note.effect}) put(digit);
            }
            break;
        case Layout::music:
            put_byte(row[0] >> 7 | row[1] >> 7 << 1 | row[2] >> 7 << 2 | row[3] >> 7 << 3);
            for (int i = 0; i < region.row_size; ++i) put_byte(row[i] & 0x7f);
            break;
    }
    return digits;
}

void from_digits(const Region& region, const Digits& digits, uint8_t* row) {
    const auto byte_at = [&](int i) { return digits[i] << 4 | digits[i + 1]; };
    switch (region.layout) {
        case Layout::label: std::copy(digits.begin(), digits.end(), row); break;
        case Layout::pixels:
            for (int i = 0; i < region.row_size; ++i) row[i] = digits[2 * i] | digits[2 * i + 1] << 4;
            break;
        case Layout::bytes:
            for (int i = 0; i < region.row_size; ++i) row[i] = byte_at(2 * i);
            break;
        case Layout::sfx:
            for (int i = 0; i < 4; ++i) row[notes_size + i] = byte_at(2 * i);
            for (int i = 0, d = 8; i < notes_size; i += 2, d += 5) {
                const int word = WrittenNote{byte_at(d), digits[d + 2], digits[d + 3], digits[d + 4]}.pack();
                row[i] = word & 0xff;
                row[i + 1] = word >> 8;
            }
            break;
        case Layout::music:
            for (int i = 0; i < region.row_size; ++i) row[i] = byte_at(2 + 2 * i) | (digits[1] >> i & 1) << 7;
            break;
    }
}

void read_row(const Region& region, const Line& line, Surplus surplus, uint8_t* row) {
    const int base = base_of(region);
    Digits digits = to_digits(region, row);
    int count = 0;
    for (std::string_view rest = trim(line.text); !rest.empty();) {
        const std::string_view character = take_character(rest).text;
        if (character == " " || character == "\t") continue;
        if (count == region.digits) {
            if (surplus == Surplus::ignore) break;
            line.fail(character, fmt::format("a row here has room for {} digits", region.digits));
        }
        const std::optional<int> digit = digit_value(character[0], base);
        if (!digit)
            line.fail(character,
                      fmt::format("{} is not a digit from 0 to {}", quote(character), digit_text(base - 1)));
        digits[count++] = static_cast<uint8_t>(*digit);
    }
    from_digits(region, digits, row);
}

// The oldest carts repeat the map's lower half, which they also hold as part of the sheet.
void read_shared_map_row(const Region& region, const Line& line, int row, Rom& rom) {
    Digits bytes(region.row_size);
    read_row(region, line, Surplus::ignore, bytes.data());
    for (int i = 0; i < region.row_size; ++i) rom[at::shared_rows + row * region.row_size + i] |= bytes[i];
}

bool is_row(const Region& region, const Line& line, Surplus surplus) {
    const bool has_digits = std::any_of(line.text.begin(), line.text.end(),
                                        [&](char c) { return digit_value(c, base_of(region)).has_value(); });
    return !line.is_blank() && !line.is_comment() && (has_digits || surplus == Surplus::refuse);
}

std::vector<Line> rows_in(const Region& region, const Section& section) {
    std::vector<Line> lines;
    for (const Line& line : section.body)
        if (is_row(region, line, Surplus::ignore)) lines.push_back(line);
    return lines;
}

std::string write_row(const Region& region, const uint8_t* bytes) {
    std::string row;
    for (const uint8_t digit : to_digits(region, bytes)) row += digit_text(digit);
    if (region.layout == Layout::music) row.insert(2, 1, ' ');
    return row;
}

}  // namespace

void read_rows(const Region& region, Lines lines, Surplus surplus, Cart& cart) {
    const bool is_label = region.layout == Layout::label;
    uint8_t* const start = is_label ? cart.label.emplace().data() : cart.rom.data() + region.address;
    int row = 0;
    for (const Line& line : lines) {
        if (!is_row(region, line, surplus)) continue;
        if (row < region.rows) {
            read_row(region, line, surplus, start + row * region.row_size);
        } else if (surplus == Surplus::refuse) {
            line.fail(line.text, fmt::format("this section has room for {} rows", region.rows));
        } else if (region.address == at::map && row < 2 * region.rows) {
            read_shared_map_row(region, line, row - region.rows, cart.rom);
        }
        ++row;
    }
}

void check_last_row(const Region& region, Lines lines, std::string_view file) {
    // People type short rows too. A row counts as cut off only if it is the only short one in its section,
    // and has no line end.
    const size_t full = region.digits + (region.layout == Layout::music ? 1 : 0);
    const auto is_row = [](const Line& line) { return !line.is_blank() && !line.is_comment(); };
    const auto is_short = [&](const Line& line) { return is_row(line) && trim(line.text).size() < full; };
    if (std::count_if(lines.begin(), lines.end(), is_row) < 2 ||
        std::count_if(lines.begin(), lines.end(), is_short) != 1)
        return;
    const Line& last = lines.back();
    if (is_short(last) && last.text.data() + last.text.size() == file.data() + file.size())
        throw CartError(CartError::Kind::unreadable, std::string(last.file), last.number, 0,
                        "the cart is cut off: it ends within a row of data");
}

std::string write_rows(const Region& region, const Cart& cart) {
    const bool is_label = region.layout == Layout::label;
    if (is_label && !cart.label) return "";
    const uint8_t* const start = is_label ? cart.label->data() : cart.rom.data() + region.address;

    const Rom blank = blank_rom();
    int size = region.rows * region.row_size;
    while (!is_label && size > 0 && start[size - 1] == blank[region.address + size - 1]) --size;

    std::string text;
    for (int offset = 0; offset < size; offset += region.row_size)
        text.append(write_row(region, start + offset)).append("\n");
    return text;
}

bool differ(const Rom& a, const Rom& b, int address, int size) {
    return !std::equal(a.begin() + address, a.begin() + address + size, b.begin() + address);
}

bool differ(const Rom& a, const Rom& b, const Region& region) {
    return region.layout != Layout::label && differ(a, b, region.address, region.rows * region.row_size);
}

std::string revise_rows(const Region& region, const Section& section, const Rom& old, const Rom& rom) {
    const std::vector<Line> lines = rows_in(region, section);
    Revision revision(section);
    for (int row = 0; row < region.rows; ++row) {
        const int address = region.address + row * region.row_size;
        if (row < std::ssize(lines)) {
            if (differ(old, rom, address, region.row_size))
                revision[trim(lines[row].text)] = write_row(region, &rom[address]);
        } else if (differ(old, rom, address, (region.rows - row) * region.row_size)) {
            revision.add_line_after(lines.empty() ? section.opener : lines.back(),
                                    write_row(region, &rom[address]));
        }
    }
    // An old cart's extra map rows repeat the lower half of the sheet. They must go when that half changes,
    // or reading would mix the old bytes back in.
    if (region.address == at::map && differ(old, rom, at::shared_rows, at::map - at::shared_rows))
        for (size_t row = region.rows; row < lines.size(); ++row) revision[lines[row].text].clear();

    // Without a line end, a short last row could now look cut off.
    std::string text = revision.text();
    if (const std::string_view line_end = line_end_of(text);
        text != section.text && !text.ends_with(line_end.back()))
        text += line_end;
    return text;
}

std::string revise_label(const Section& section, const Picture& label) {
    const Region& region = regions[label_index];
    const std::vector<Line> lines = rows_in(region, section);
    Revision revision(section);
    for (int row = 0; row < region.rows; ++row) {
        const std::string digits = write_row(region, &label[row * region.row_size]);
        if (row >= std::ssize(lines)) {
            revision.add_line_after(lines.empty() ? section.opener : lines.back(), digits);
        } else if (const std::string_view old = trim(lines[row].text); lower_case(old) != digits) {
            revision[old] = digits;
        }
    }
    return revision.text();
}

}  // namespace mote
