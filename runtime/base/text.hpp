// Text files, as editors on any system save them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mote {

// The text of a file as UTF-8 with \n between lines, whatever its byte-order mark and line ends.
// Bytes that are not valid UTF-8 pass through.
std::string decode_text(std::string_view bytes);

// Told by the byte-order mark.
enum class Encoding { utf8, marked_utf8, utf16_little, utf16_big };
Encoding encoding_of(std::string_view bytes);

// To UTF-8 with no mark, and back. Both leave line ends alone.
std::string from_encoding(std::string_view bytes);
std::string to_encoding(std::string_view utf8, Encoding encoding);

// The way the first line of a text ends; \n if it has only one.
std::string_view line_end_of(std::string_view text);

struct Character {
    static constexpr char32_t invalid = 0xffffffff;  // A byte that starts no UTF-8 character.
    static constexpr char32_t emoji_style = 0xfe0f;  // Follows a symbol, to have it drawn in colour.

    char32_t code = invalid;
    std::string_view text;
};

// What pasted text brings with it, and a reader cannot see.
bool is_invisible(char32_t code);
bool is_unusual_space(char32_t code);

// Removes the first character of a text that is not empty.
Character take_character(std::string_view& utf8);
// Removes all the ASCII that a text starts with, which is far quicker.
std::string_view take_ascii(std::string_view& utf8);
void append_character(std::string& utf8, char32_t code);
// Where the first byte that is not UTF-8 is, if there is one.
std::optional<std::size_t> find_invalid_utf8(std::string_view text);

constexpr std::string_view blanks = " \t\r";
std::string_view trim(std::string_view text);
std::string_view trim_end(std::string_view text);
// The first line that is not blank, trimmed.
std::string_view first_written_line(std::string_view text);
// Always gives one part more than there are separators.
std::vector<std::string_view> split_at(std::string_view text, char separator);
std::string lower_case(std::string_view text);  // ASCII letters only.
std::string upper_case(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

// Digits go on past 9 with letters, in either case.
std::optional<int> digit_value(char c, int base);
char digit_text(int value);
// The whole text as a decimal number with no sign.
std::optional<int> parse_count(std::string_view text);

// In quotes for a message: short, and with nothing that a terminal would act on.
std::string quote(std::string_view text);
// As one word of a shell command, in quotes only if it needs them.
std::string for_shell(std::string_view word);

}  // namespace mote
