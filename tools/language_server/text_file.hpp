// The text of one file, and places in it as the protocol counts them: by lines, and in units of UTF-16.
#pragma once

#include <compare>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mote::lsp {

using Json = nlohmann::json;

// Both count from 0.
struct Position {
    size_t line = 0;
    size_t character = 0;

    auto operator<=>(const Position&) const = default;
};

struct Range {
    Position start;
    Position end;

    auto operator<=>(const Range&) const = default;
};

struct Location {
    std::string path;
    Range range;

    auto operator<=>(const Location&) const = default;
};

void to_json(Json& json, const Position& position);
void to_json(Json& json, const Range& range);
// These throw Json::exception or std::invalid_argument.
void from_json(const Json& json, Position& position);
void from_json(const Json& json, Range& range);

size_t utf16_size(std::string_view utf8);

class TextFile {
public:
    TextFile(std::string path, std::string utf8);

    const std::string& path() const { return path_; }
    const std::string& text() const { return text_; }
    size_t line_count() const { return starts_.size(); }

    // Without its line end. A line past the last is empty.
    std::string_view line(size_t number) const;

    // Convert between a position and a count of bytes into its line. Neither goes past the end of the line.
    size_t byte_at(Position position) const;
    Position position_at(size_t line, size_t byte) const;

    Range range_of_line(size_t number) const;  // Without the blanks at its ends.
    std::string with_replaced(Range range, std::string_view replacement) const;

private:
    // A character that is not ASCII. With a list of these, a column costs no more on a long line.
    struct Wide {
        size_t end;
        size_t surplus;  // How many more bytes than units of UTF-16 the text has, up to `end`.
    };

    size_t units_before(size_t offset) const;

    std::string path_;
    std::string text_;
    std::vector<size_t> starts_{0};
    std::vector<Wide> wide_{{0, 0}};
};

// Nothing for a URI that names no file, such as that of an editor's untitled text.
std::optional<std::string> path_of_uri(std::string_view uri);
std::string uri_of_path(std::string_view path);

}  // namespace mote::lsp
