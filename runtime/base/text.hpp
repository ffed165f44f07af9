// Helpers for text: the encodings and line ends that editors save, UTF-8 characters, trimming, splitting and
// quoting.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mote {

// The text of a file as UTF-8 with \n between lines, whatever its byte-order mark and line ends.
// Bytes that are not valid UTF-8 pass through.
std::string decode_text(std::string_view bytes);

// A file's encoding, as its byte-order mark gives it. A file with no mark is taken for UTF-8.
enum class Encoding { utf8, marked_utf8, utf16_little, utf16_big };
Encoding encoding_of(std::string_view bytes);

// Convert a file's bytes to UTF-8 with no byte-order mark, and back. Line ends are left alone.
std::string from_encoding(std::string_view bytes);
std::string to_encoding(std::string_view utf8, Encoding encoding);

// The line end that a text uses, judging by its first line. A text with no line end gives \n.
std::string_view line_end_of(std::string_view text);

struct Character {
    static constexpr char32_t invalid = 0xffffffff;  // A byte that starts no UTF-8 character.
    static constexpr char32_t emoji_style = 0xfe0f;  // Follows a symbol, to have it drawn in colour.

    char32_t code = invalid;
    std::string_view text;
};

// Characters that a reader cannot see, or cannot tell from a space. Pasted text often has them.
bool is_invisible(char32_t code);
bool is_unusual_space(char32_t code);

// Removes the first character of a text, and returns it. The text must not be empty.
Character take_character(std::string_view& utf8);
// Removes and returns the ASCII at the start of a text. This is far quicker than a loop of take_character.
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

// The value of a digit in a base up to 36, and the reverse. Letters of either case stand for 10 and above.
std::optional<int> digit_value(char c, int base);
char digit_text(int value);
// Reads the whole text as a decimal number with no sign, or returns nothing.
std::optional<int> parse_count(std::string_view text);

// Quotes a user's text for a message. Long text is cut short, and control codes are shown as \xNN.
std::string quote(std::string_view text);
// Writes text as one word of a shell command, in quotes only if it needs them.
std::string for_shell(std::string_view word);

}  // namespace mote
