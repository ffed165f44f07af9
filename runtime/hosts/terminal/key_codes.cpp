#include "runtime/hosts/terminal/key_codes.hpp"

#include <span>

namespace mote {
namespace {

// What a US keyboard types, in the order of Key from Key::a on, without and with Shift. The backslash is
// there twice, to fill the place of a key that only other keyboards have.
constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyz1234567890\r\x1b\x7f\t -=[]\\\\;'`,./";
constexpr std::string_view shifted = "ABCDEFGHIJKLMNOPQRSTUVWXYZ!@#$%^&*()\r\x1b\x7f\t _+{}||:\"~<>?";

// What other alphabets have on the keys from A to Z. Without the kitty protocol, only the letter tells its
// key.
constexpr std::u32string_view alphabets[] = {
    U"фисвуапршолдьтщзйкыегмцчня",  // Russian.
    U"фисвуапршолдьтщзйкіегмцчня",  // Ukrainian.
    U"αβψδεφγηιξκλμνοπ;ρστθωςχυζ",  // Greek.
    (U"\u05e9\u05e0\u05d1\u05d2\u05e7\u05db\u05e2\u05d9\u05df\u05d7\u05dc\u05da\u05e6"
     U"\u05de\u05dd\u05e4/\u05e8\u05d3\u05d0\u05d5\u05d4'\u05e1\u05d8\u05d6"),  // Hebrew.
    (U"\u0634\ufefb\u0624\u064a\u062b\u0628\u0644\u0627\u0647\u062a\u0646\u0645\u0629"
     U"\u0649\u062e\u062d\u0636\u0642\u0633\u0641\u0639\u0631\u0635\u0621\u063a\u0626"),  // Arabic.
};

struct Code {
    int number;
    Key key;
};

Key find(std::span<const Code> codes, int number) {
    for (const Code& code : codes)
        if (code.number == number) return code.key;
    return Key::none;
}

Key find(std::string_view keyboard, char32_t character) {
    const size_t place = character < 0x80 ? keyboard.find(static_cast<char>(character)) : std::string::npos;
    return place != std::string::npos ? static_cast<Key>(static_cast<size_t>(Key::a) + place) : Key::none;
}

}  // namespace

KeyEvent key_typing(char32_t character) {
    if (character == '\b') character = 0x7f;
    if (character == '\n') character = '\r';
    if (const Key key = find(plain, character); key != Key::none) return {.key = key, .symbol = character};
    if (const Key key = find(shifted, character); key != Key::none) {
        const char symbol = plain[shifted.find(static_cast<char>(character))];
        return {.key = key, .symbol = static_cast<char32_t>(symbol), .shift = true};
    }
    for (const std::u32string_view alphabet : alphabets)
        if (const size_t place = alphabet.find(character); place != alphabet.npos)
            return key_typing('a' + place);
    if (character == 0x1f) return {.key = find(plain, '7'), .symbol = '7', .command = true};
    if (character >= ' ') return {.symbol = character};
    return {.key = find(plain, character | 0x60), .symbol = character | 0x60, .command = true};
}

Key key_numbered(int code) {
    static constexpr Code codes[] = {
        {57414, Key::keypad_enter},  {57441, Key::left_shift},   {57442, Key::left_control},
        {57443, Key::left_alt},      {57444, Key::left_command}, {57447, Key::right_shift},
        {57448, Key::right_control}, {57449, Key::right_alt},    {57450, Key::right_command},
    };
    return code < 0x80 ? find(plain, code) : find(codes, code);
}

Key key_with_tilde(int number) {
    static constexpr Code codes[] = {
        {1, Key::home},      {2, Key::insert}, {3, Key::erase}, {4, Key::end},  {5, Key::page_up},
        {6, Key::page_down}, {7, Key::home},   {8, Key::end},   {11, Key::f1},  {12, Key::f2},
        {13, Key::f3},       {14, Key::f4},    {15, Key::f5},   {17, Key::f6},  {18, Key::f7},
        {19, Key::f8},       {20, Key::f9},    {21, Key::f10},  {23, Key::f11}, {24, Key::f12},
    };
    return find(codes, number);
}

Key key_lettered(char last) {
    static constexpr Code codes[] = {
        {'A', Key::up},   {'B', Key::down}, {'C', Key::right}, {'D', Key::left}, {'F', Key::end},
        {'H', Key::home}, {'P', Key::f1},   {'Q', Key::f2},    {'R', Key::f3},   {'S', Key::f4},
    };
    return find(codes, last);
}

// The kitty protocol gives keys that type nothing codes in Unicode's private use area, which follows the
// surrogates.
bool is_printable(int code) {
    return (code >= ' ' && code < 0x7f) || (code >= 0xa0 && code < 0xd800) ||
           (code >= 0xf900 && code <= 0x10ffff);
}

}  // namespace mote
