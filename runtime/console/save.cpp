#include "runtime/console/save.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "runtime/base/file_names.hpp"
#include "runtime/base/text.hpp"
#include "runtime/base/words.hpp"
#include "runtime/machine/fixed.hpp"

namespace mote {
namespace {

constexpr size_t cartdata_size = 256;
constexpr size_t slot_size = 4;
constexpr std::string_view cstore_signature = "mote cstore ";
constexpr int cstore_version = 1;

std::string to_hex(std::string_view bytes) {
    std::string digits;
    for (const uint8_t byte : bytes) digits += {digit_text(byte >> 4), digit_text(byte & 15)};
    return digits;
}

std::optional<std::string> from_hex(std::string_view digits) {
    if (digits.size() % 2 != 0 || std::ranges::any_of(digits, [](char c) { return hex_digit(c) < 0; }))
        return std::nullopt;
    std::string bytes;
    for (size_t i = 0; i < digits.size(); i += 2)
        bytes += static_cast<char>(hex_digit(digits[i]) << 4 | hex_digit(digits[i + 1]));
    return bytes;
}

// Memory has the lowest byte of a slot first, and the text has the highest.
std::string with_slots_reversed(std::string bytes) {
    for (auto slot = bytes.begin(); slot != bytes.end(); slot += slot_size)
        std::reverse(slot, slot + slot_size);
    return bytes;
}

// This text is PICO-8's own, so that saves can be exchanged with it.
std::string cartdata_text(const Save& save) {
    constexpr size_t digits_per_line = 64;
    const std::string digits = to_hex(with_slots_reversed(save.bytes));
    std::string text;
    for (size_t i = 0; i < digits.size(); i += digits_per_line)
        text += digits.substr(i, digits_per_line) + "\n";
    return text;
}

std::optional<ParsedSave> parse_cartdata(const SaveId& id, std::string digits) {
    std::erase_if(digits, [](char c) { return c == '\n' || blanks.find(c) != blanks.npos; });
    const auto bytes = from_hex(digits);
    if (!bytes || bytes->size() != cartdata_size) return std::nullopt;
    Save save(id);
    save.store(0, with_slots_reversed(*bytes));
    return ParsedSave{save};
}

std::string cstore_text(const Save& save) {
    std::string text = fmt::format("{}{}\n", cstore_signature, cstore_version);
    for (const auto [start, size] : save.ranges()) {
        text += fmt::format("range {:04x} {} {}\n", start, to_hex(save.bytes.substr(start, size)),
                            to_hex(save.original.substr(start, size)));
    }
    return text + "end\n";
}

// Takes what follows the word "range". False if it is damaged.
bool parse_range(std::string_view line, ParsedSave& parsed) {
    const auto address = from_hex(words::take_word(line));
    const auto stored = from_hex(words::take_word(line));
    const auto original = from_hex(words::take_word(line));
    if (!address || !stored || !original || address->size() != 2 || stored->size() != original->size())
        return false;
    const size_t start = static_cast<uint8_t>((*address)[0]) << 8 | static_cast<uint8_t>((*address)[1]);
    if (start + stored->size() > rom_size) return false;

    if (parsed.save.original.compare(start, original->size(), *original) == 0) {
        parsed.save.store(start, *stored);
    } else {
        parsed.has_lost_ranges = true;
    }
    return true;
}

std::optional<ParsedSave> parse_cstore(const SaveId& id, std::string_view text) {
    if (!text.starts_with(cstore_signature)) return std::nullopt;
    const auto version = parse_count(trim(words::take_until(text, "\n").substr(cstore_signature.size())));
    if (!version) return std::nullopt;
    if (*version > cstore_version) {
        throw std::runtime_error(fmt::format(
            "the cstore save of {} is of version {}, and this Mote reads up to version {}; update Mote",
            id.cart_path(), *version, cstore_version));
    }
    ParsedSave parsed{Save(id)};
    while (!text.empty()) {
        std::string_view line = words::take_until(text, "\n");
        const std::string_view key = words::take_word(line);
        if (key == "end") return parsed;
        if (key.empty() || key == "owner") continue;
        if (key != "range" || !parse_range(line, parsed)) break;
    }
    return std::nullopt;
}

}  // namespace

std::string SaveId::cart_path() const {
    return is_of_first_cart() ? without_folder(game->path) : name.substr(cstore_prefix.size());
}

Save::Save(const SaveId& id) {
    if (id.is_cstore()) {
        const Rom rom = id.cart ? id.cart->rom : blank_rom();
        original.assign(rom.begin(), rom.end());
    } else {
        original.resize(cartdata_size);
    }
    bytes = original;
    marks.resize(original.size());
}

void Save::store(size_t start, std::string_view stored) {
    if (stored.empty()) return;
    bytes.replace(start, stored.size(), stored);
    marks[start] = std::max(marks[start], Mark::starts_range);
    std::fill_n(&marks[start] + 1, stored.size() - 1, Mark::continues_range);
}

std::vector<Save::Range> Save::ranges() const {
    std::vector<Range> list;
    for (size_t i = 0; i < marks.size(); ++i) {
        if (marks[i] == Mark::starts_range) list.push_back({i, 0});
        if (marks[i] != Mark::not_stored) ++list.back().size;
    }
    return list;
}

bool Save::is_empty() const {
    return std::ranges::find(marks, Mark::starts_range) == marks.end();
}

Save Save::laid_over(const SaveId& id) const {
    Save moved(id);
    for (const auto [start, size] : ranges()) {
        if (moved.original.compare(start, size, original, start, size) == 0)
            moved.store(start, std::string_view(bytes).substr(start, size));
    }
    return moved;
}

std::optional<ParsedSave> parse_save(const SaveId& id, std::string_view text) {
    return id.is_cstore() ? parse_cstore(id, decode_text(text)) : parse_cartdata(id, decode_text(text));
}

std::string to_text(const SaveId& id, const Save& save) {
    return id.is_cstore() ? cstore_text(save) : cartdata_text(save);
}

}  // namespace mote
