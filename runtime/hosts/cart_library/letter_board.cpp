#include "runtime/hosts/cart_library/letter_board.hpp"

#include <algorithm>
#include <string_view>

#include "runtime/hosts/menu/overlay.hpp"

namespace mote {
namespace {

constexpr std::string_view board_letters = "abcdefghijklmnopqrstuvwxyz0123456789 \b\r";
constexpr int board_size = board_letters.size();
constexpr int board_columns = 13;

Rect key_area(int key) {
    return Rect::sized(
        LetterBoard::area.corner() + Point{6 + key % board_columns * 9, 3 + key / board_columns * 10}, 8, 9);
}

}  // namespace

std::optional<char> LetterBoard::feed(const MenuPresses& presses) {
    const int row = selected_ / board_columns + presses.down();
    if (row < 0 && presses.repeats == 0) return '\r';  // What was found is above it.
    const int column = (selected_ % board_columns + presses.across() + board_columns) % board_columns;
    selected_ = (std::max(row, 0) * board_columns + column) % board_size;

    for (int key = 0; key < board_size && presses.pointer; ++key) {
        if (!key_area(key).contains(*presses.pointer)) continue;
        selected_ = key;
        if (presses.is_click) return board_letters[key];
    }
    if (presses.has(Button::o)) return board_letters[selected_];
    if (presses.has(Button::x) || presses.is_right_click) return '\b';
    if (presses.has(Button::pause)) return '\r';
    return std::nullopt;
}

void LetterBoard::draw(Picture& picture) const {
    fill_area(picture, area, colour::navy);
    fill_area(picture, {area.left, area.top, area.right, area.top + 1}, colour::lavender);
    for (int key = 0; key < board_size; ++key) {
        const Point corner = key_area(key).corner();
        const char letter = board_letters[key];
        const uint8_t ink = key == selected_ ? colour::white
                            : letter == '\r' ? colour::green
                                             : colour::silver;
        fill_rounded(picture, key_area(key), key == selected_ ? colour::red : colour::night);
        if (letter > ' ') draw_text(picture, {&letter, 1}, corner + Point{3, 2}, ink);
        if (letter == ' ') draw_icon(picture, "#..#|####", corner + Point{2, 5}, ink);
        if (letter == '\b') draw_icon(picture, "..#|.#|######|.#|..#", corner + Point{1, 2}, ink);
        if (letter == '\r') draw_icon(picture, ".....#|....#|#..#|.##", corner + Point{1, 2}, ink);
    }
}

}  // namespace mote
