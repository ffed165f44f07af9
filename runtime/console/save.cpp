#include "runtime/console/save.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "runtime/base/file_names.hpp"
#include "runtime/base/text.hpp"
#include "runtime/base/words.hpp"
#include "runtime/console/saved_value.hpp"
#include "runtime/machine/fixed.hpp"

namespace mote {
namespace {

constexpr size_t cartdata_size = 256;
constexpr size_t slot_size = 4;
constexpr std::string_view cstore_signature = "mote cstore ";
constexpr std::string_view values_signature = "mote data ";
constexpr int save_version = 1;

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
    std::string text = fmt::format("{}{}\n", cstore_signature, save_version);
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

// Takes a save's first line. False if that is damaged. `what` names the save in the message for a newer one.
bool take_signature(std::string_view& text, std::string_view signature, const std::string& what) {
    if (!text.starts_with(signature)) return false;
    const auto version = parse_count(trim(words::take_until(text, "\n").substr(signature.size())));
    if (version && *version > save_version) {
        throw std::runtime_error(
            fmt::format("{} is of version {}, and this Mote reads up to version {}; update Mote", what,
                        *version, save_version));
    }
    return version.has_value();
}

std::optional<ParsedSave> parse_cstore(const SaveId& id, std::string_view text) {
    if (!take_signature(text, cstore_signature, "the cstore save of " + id.cart_path())) return std::nullopt;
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

std::string values_text(const Save& save) {
    std::string text = fmt::format("{}{}\n", values_signature, save_version);
    for (const auto& [key, value] : save.values) text += fmt::format("{} = {}\n", key_text(key), value);
    return text + "end\n";
}

std::optional<ParsedSave> parse_values(const SaveId& id, std::string_view text) {
    if (!take_signature(text, values_signature, "the save " + id.name)) return std::nullopt;
    if (text.size() > largest_values_file) return std::nullopt;
    Save save;
    while (!text.empty()) {
        const std::string_view line = trim(words::take_until(text, "\n"));
        if (line == "end") return ParsedSave{save};
        if (line.empty()) continue;
        const std::optional<SavedValue> pair = parse_saved_value(fmt::format("{{{}}}", line), 1);
        if (!pair || pair->entries.size() != 1 || pair->entries[0].key.type != SavedValue::Type::string)
            break;
        save.set_value(pair->entries[0].key.text, to_text(pair->entries[0].value));
    }
    return std::nullopt;
}

}  // namespace

bool is_cartdata_id(std::string_view id) {
    return !id.empty() && id.size() <= 64 &&
           lower_case(id).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string::npos;
}

std::string cartdata_name(std::string_view id, std::string_view ending) {
    return fmt::format("cdata/{}{}", id, ending);
}

bool is_cartdata_name(std::string_view name) {
    const std::string file = without_folder(name);
    const std::string id = file.substr(0, file.find('.'));
    return is_cartdata_id(id) &&
           (name == cartdata_name(id) || name == cartdata_name(id, SaveId::values_ending));
}

std::string SaveId::cart_path() const {
    return is_of_first_cart() ? without_folder(game->path) : name.substr(cstore_prefix.size());
}

Save::Save(const SaveId& id) {
    if (id.is_cstore()) {
        const Rom rom = id.cart ? id.cart->rom : blank_rom();
        original.assign(rom.begin(), rom.end());
    } else if (!id.is_of_values()) {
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
    return std::ranges::find(marks, Mark::starts_range) == marks.end() && values.empty();
}

std::string_view Save::value(const std::string& key) const {
    const auto found = values.find(key);
    return found == values.end() ? std::string_view() : found->second;
}

void Save::set_value(const std::string& key, std::string_view text) {
    if (text.empty()) {
        values.erase(key);
    } else {
        values[key] = text;
    }
}

size_t Save::size_of_values() const {
    size_t size = 0;
    for (const auto& [key, text] : values) size += key.size() + text.size();
    return size;
}

Save Save::laid_over(const SaveId& id) const {
    Save moved(id);
    moved.values = values;
    for (const auto [start, size] : ranges()) {
        if (moved.original.compare(start, size, original, start, size) == 0)
            moved.store(start, std::string_view(bytes).substr(start, size));
    }
    return moved;
}

std::optional<ParsedSave> parse_save(const SaveId& id, std::string_view text) {
    if (id.is_of_values()) return parse_values(id, decode_text(text));
    return id.is_cstore() ? parse_cstore(id, decode_text(text)) : parse_cartdata(id, decode_text(text));
}

std::string to_text(const SaveId& id, const Save& save) {
    if (id.is_of_values()) return values_text(save);
    return id.is_cstore() ? cstore_text(save) : cartdata_text(save);
}

}  // namespace mote
