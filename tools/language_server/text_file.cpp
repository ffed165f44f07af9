#include "tools/language_server/text_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "runtime/base/text.hpp"
#include "runtime/platform/paths.hpp"

namespace mote::lsp {
namespace {

size_t utf16_units(const Character& character) {
    return character.text.size() == 4 ? 2 : 1;
}

size_t count_in(const Json& json) {
    if (!json.is_number_unsigned())
        throw std::invalid_argument("a line or a character must be a count from 0");
    return json.get<size_t>();
}

}  // namespace

void to_json(Json& json, const Position& position) {
    json = {{"line", position.line}, {"character", position.character}};
}

void to_json(Json& json, const Range& range) {
    json = {{"start", range.start}, {"end", range.end}};
}

void from_json(const Json& json, Position& position) {
    position = {count_in(json.at("line")), count_in(json.at("character"))};
}

void from_json(const Json& json, Range& range) {
    range = {json.at("start").get<Position>(), json.at("end").get<Position>()};
    if (range.end < range.start) throw std::invalid_argument("a range must not end before it starts");
}

size_t utf16_size(std::string_view utf8) {
    size_t size = take_ascii(utf8).size();
    while (!utf8.empty()) {
        size += utf16_units(take_character(utf8));
        size += take_ascii(utf8).size();
    }
    return size;
}

TextFile::TextFile(std::string path, std::string utf8) : path_(std::move(path)), text_(std::move(utf8)) {
    for (size_t at = 0; at < text_.size(); ++at) {
        if (text_[at] == '\n' || (text_[at] == '\r' && text_[at + 1] != '\n')) starts_.push_back(at + 1);
    }
    std::string_view rest = text_;
    for (take_ascii(rest); !rest.empty(); take_ascii(rest)) {
        const Character character = take_character(rest);
        wide_.push_back({text_.size() - rest.size(),
                         wide_.back().surplus + character.text.size() - utf16_units(character)});
    }
}

size_t TextFile::units_before(size_t offset) const {
    return offset - (std::ranges::upper_bound(wide_, offset, {}, &Wide::end) - 1)->surplus;
}

std::string_view TextFile::line(size_t number) const {
    if (number >= starts_.size()) return {};
    const size_t end = number + 1 < starts_.size() ? starts_[number + 1] : text_.size();
    std::string_view text = std::string_view(text_).substr(starts_[number], end - starts_[number]);
    while (text.ends_with('\n') || text.ends_with('\r')) text.remove_suffix(1);
    return text;
}

size_t TextFile::byte_at(Position position) const {
    const std::string_view whole = line(position.line);
    std::string_view rest = whole;
    for (size_t units = 0; units < position.character && !rest.empty();)
        units += utf16_units(take_character(rest));
    return whole.size() - rest.size();
}

Position TextFile::position_at(size_t line_number, size_t byte) const {
    if (line_number >= starts_.size()) return {line_number, 0};
    const size_t start = starts_[line_number];
    return {line_number,
            units_before(start + std::min(byte, line(line_number).size())) - units_before(start)};
}

Range TextFile::range_of_line(size_t number) const {
    const size_t end = trim_end(line(number)).size();
    return {position_at(number, end - trim(line(number)).size()), position_at(number, end)};
}

std::string TextFile::with_replaced(Range range, std::string_view replacement) const {
    const auto offset = [&](Position position) {
        return position.line < starts_.size() ? starts_[position.line] + byte_at(position) : text_.size();
    };
    return std::string(text_).replace(offset(range.start), offset(range.end) - offset(range.start),
                                      replacement);
}

std::optional<std::string> path_of_uri(std::string_view uri) {
    constexpr std::string_view scheme = "file://";
    if (lower_case(uri.substr(0, scheme.size())) != scheme) return std::nullopt;
    uri.remove_prefix(scheme.size());
    if (uri.starts_with("localhost/")) uri.remove_prefix(uri.find('/'));
    // A Windows share is named as in file://server/share.
    std::string path = uri.starts_with('/') ? "" : "//";
    if (!path.empty() && network_share_of(path + std::string(uri)).empty()) return std::nullopt;
    for (size_t at = 0; at < uri.size(); ++at) {
        const bool is_escape = uri[at] == '%' && at + 2 < uri.size() && digit_value(uri[at + 1], 16) &&
                               digit_value(uri[at + 2], 16);
        path += is_escape
                    ? static_cast<char>(*digit_value(uri[at + 1], 16) * 16 + *digit_value(uri[at + 2], 16))
                    : uri[at];
        if (is_escape) at += 2;
    }
    if (path.find('\0') != std::string::npos) return std::nullopt;
    // A Windows drive comes after a slash, as in file:///c:/games.
    return with_slashes(to_path(path.substr(1)).has_root_name() ? path.substr(1) : path);
}

std::string uri_of_path(std::string_view path) {
    const bool has_server = !network_share_of(std::string(path)).empty();
    std::string uri = has_server ? "file:" : path.starts_with('/') ? "file://" : "file:///";
    for (const char c : path) {
        const bool is_plain =
            digit_value(c, 36) || std::string_view("/-._~").find(c) != std::string_view::npos;
        uri += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<uint8_t>(c));
    }
    return uri;
}

}  // namespace mote::lsp
