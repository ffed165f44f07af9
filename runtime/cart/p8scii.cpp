#include "runtime/cart/p8scii.hpp"

#include <cstdint>

#include "runtime/base/text.hpp"

namespace mote {
namespace {

using namespace std::string_view_literals;

constexpr std::u32string_view below_ascii = U"\0¹²³⁴⁵⁶⁷⁸\t\nᵇᶜ\rᵉᶠ▮■□⁙⁘‖◀▶「」¥•、。゛゜"sv;
constexpr std::u32string_view above_ascii =
    U"○█▒🐱⬇░✽●♥☉웃⌂⬅😐♪🅾◆…➡★⧗⬆ˇ∧❎▤▥"
    U"あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわをんっゃゅょ"
    U"アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲンッャュョ"
    U"◜◝";
constexpr int first_above_ascii = 127;
static_assert(below_ascii.size() == ' ' && first_above_ascii + above_ascii.size() == 256);

// PICO-8's editor puts its small letters on the clipboard as sans-serif italics.
constexpr char32_t italic_a = 0x1d622;

// The arrows and the O button are a symbol followed by U+FE0F. PICO-8 does not recognise the symbol alone.
bool has_emoji_style(int byte) {
    return byte == 131 || byte == 139 || byte == 142 || byte == 145 || byte == 148;
}

bool take_emoji_style(std::string_view& utf8) {
    std::string_view rest = utf8;
    if (rest.empty() || take_character(rest).code != Character::emoji_style) return false;
    utf8 = rest;
    return true;
}

std::optional<int> byte_of(char32_t code) {
    if (code >= italic_a && code < italic_a + 26) return 'A' + code - italic_a;
    if (const size_t i = above_ascii.find(code); i != above_ascii.npos) return first_above_ascii + i;
    if (const size_t i = below_ascii.find(code); i != below_ascii.npos) return i;
    return std::nullopt;
}

char32_t code_of(uint8_t byte) {
    if (byte < ' ') return below_ascii[byte];
    return byte < first_above_ascii ? byte : above_ascii[byte - first_above_ascii];
}

}  // namespace

std::string to_p8scii(std::string_view utf8) {
    std::string p8scii;
    for (p8scii += take_ascii(utf8); !utf8.empty(); p8scii += take_ascii(utf8)) {
        const Character character = take_character(utf8);
        const std::optional<int> byte = byte_of(character.code);
        if (byte && (!has_emoji_style(*byte) || take_emoji_style(utf8))) {
            p8scii += static_cast<char>(*byte);
        } else {
            p8scii += character.text;
        }
    }
    return p8scii;
}

bool needs_emoji_style(char32_t code) {
    return code >= 0x80 && has_emoji_style(byte_of(code).value_or(0));
}

std::string to_utf8(std::string_view p8scii) {
    std::string utf8;
    for (const uint8_t byte : p8scii) {
        append_character(utf8, code_of(byte));
        if (has_emoji_style(byte)) append_character(utf8, Character::emoji_style);
    }
    return utf8;
}

std::string readable(std::string_view p8scii) {
    std::string text;
    while (!p8scii.empty()) {
        const auto [code, bytes] = take_character(p8scii);
        if (code == 0 || code == '\r') {
            text += ' ';
        } else {
            text += bytes.size() > 1 && code >= 0xa0 ? std::string(bytes) : to_utf8(bytes);
        }
    }
    return text;
}

}  // namespace mote
