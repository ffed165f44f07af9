#include "tools/import/tiled_marks.hpp"
#include "runtime/platform/paths.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>

namespace mote::tiled {
namespace {

// The three fields of a section's mark, or none. Empty ones at the end are not written.
std::vector<std::string_view> fields_of(const Section& section) {
    for (const std::string_view option : section.options) {
        if (!option.starts_with(std::string(mark_key) + "=")) continue;
        std::vector<std::string_view> fields = split_at(option.substr(mark_key.size() + 1), ';');
        fields.resize(3);
        return fields;
    }
    return {};
}

int coordinate_from(std::string_view text) {
    constexpr int farthest = 1 << 28;
    const bool is_negative = text.starts_with('-');
    const int distance = std::min(parse_count(text.substr(is_negative ? 1 : 0)).value_or(0), farthest);
    return is_negative ? -distance : distance;
}

std::filesystem::path folder_of_cart(const std::string& cart_path) {
    return to_path(canonical_path(cart_path)).parent_path();
}

}  // namespace

std::optional<SpriteMark> SpriteMark::of(const Section& section) {
    const std::vector<std::string_view> fields = fields_of(section);
    if (fields.empty()) return std::nullopt;
    SpriteMark mark{std::string(fields[0]), parse_count(fields[1]).value_or(0)};
    for (const std::string_view tag : split_at(fields[2], ','))
        if (!tag.empty()) mark.tags.emplace_back(tag);
    return mark;
}

std::string SpriteMark::text() const {
    return fmt::format("{};{}{}{}", picture, id, tags.empty() ? "" : ";", fmt::join(tags, ","));
}

std::optional<MapMark> MapMark::of(const Section& section) {
    const std::vector<std::string_view> fields = fields_of(section);
    if (fields.empty()) return std::nullopt;
    std::vector<std::string_view> origin = split_at(fields[2], ',');
    origin.resize(2);
    return MapMark{std::string(fields[0]),
                   std::string(fields[1]),
                   {coordinate_from(origin[0]), coordinate_from(origin[1])}};
}

std::string MapMark::text() const {
    return import_name + ";" + layer + (origin == Point{} ? "" : fmt::format(";{},{}", origin.x, origin.y));
}

std::string mark_for_path(const std::string& path, const std::string& cart_path) {
    std::string word;
    for (const char c :
         path_text(to_path(canonical_path(path)).lexically_proximate(folder_of_cart(cart_path)))) {
        const bool is_plain = c > ' ' && c <= '~' && c != '%' && c != ';';
        word += is_plain ? std::string{c} : fmt::format("%{:02x}", static_cast<uint8_t>(c));
    }
    return word;
}

bool is_marked_file_gone(const std::string& word, const std::string& cart_path) {
    std::string path;
    for (size_t i = 0; i < word.size(); ++i) {
        const bool is_escape = word[i] == '%' && i + 2 < word.size();
        const auto digit = [&](size_t at) { return digit_value(word[at], 16).value_or(0); };
        path += is_escape ? static_cast<char>(16 * digit(i + 1) + digit(i + 2)) : word[i];
        if (is_escape) i += 2;
    }
    std::error_code ignored;
    return !std::filesystem::exists(folder_of_cart(cart_path) / to_path(path), ignored);
}

std::string with_mark(std::string section, const std::string& mark) {
    return section.insert(section.find(" ==\n"), fmt::format(" {}={}", mark_key, mark));
}

}  // namespace mote::tiled
