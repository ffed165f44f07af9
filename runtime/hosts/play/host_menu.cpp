#include "runtime/hosts/play/host_menu.hpp"

#include <algorithm>
#include <utility>

#include "runtime/cart/p8scii.hpp"
#include "runtime/hosts/play/overlay.hpp"
#include "runtime/machine/font.hpp"

namespace mote {
namespace {

namespace colour {
constexpr uint8_t black = 0, navy = 1, plum = 2, silver = 6, white = 7, red = 8, lavender = 13, pink = 14,
                  night = 17;
constexpr uint8_t yellow = 10;
}  // namespace colour

constexpr Rect panel{2, 10, 125, 108};
constexpr Point list_corner{5, 25};
constexpr Point card_corner{57, 26};
constexpr int card_side = screen_side / 2;
constexpr int row_height = 9;
constexpr size_t most_rows = 9;

std::string one_line(std::string_view utf8, size_t columns) {
    const auto lines = wrap_text(utf8, screen_side, 1);
    return lines.empty() ? "" : lines[0].substr(0, columns);
}

void draw_centred(Picture& picture, const std::string& text, Point middle, uint8_t shade) {
    draw_text(picture, text, {middle.x - static_cast<int>(text.size()) * glyph_width / 2, middle.y}, shade);
}

}  // namespace

void HostMenu::open(MakePage page) {
    if (!is_open()) ignored_ = 0;
    page_ = page();
    stack_.push_back({std::move(page)});
    select(page_.first_selected);
}

void HostMenu::go_back() {
    if (is_open()) stack_.pop_back();
    refresh();
}

void HostMenu::refresh() {
    if (!is_open()) return;
    page_ = stack_.back().make();
    select(std::min(stack_.back().selected, page_.entries.size() - 1));
}

void HostMenu::select(size_t index) {
    stack_.back().selected = index;
    card_ = page_.entries[index].card();
}

void HostMenu::feed(uint8_t buttons) {
    constexpr int first_repeat = 30, later_repeats = 6;
    constexpr uint8_t moving = bit(Button::up) | bit(Button::down);
    uint8_t pressed = buttons & ~std::exchange(ignored_, buttons);
    frames_held_ = (buttons & moving) != 0 && pressed == 0 ? frames_held_ + 1 : 0;
    if (frames_held_ >= first_repeat && frames_held_ % later_repeats == 0) pressed = buttons & moving;
    if (!is_open()) return;

    const size_t count = page_.entries.size();
    if ((pressed & bit(Button::up)) != 0) select((stack_.back().selected + count - 1) % count);
    if ((pressed & bit(Button::down)) != 0) select((stack_.back().selected + 1) % count);
    if ((pressed & (bit(Button::o) | bit(Button::pause))) != 0) {
        // It is copied, since it may replace the page that holds it.
        if (const auto choose = page_.entries[stack_.back().selected].choose) choose();
        refresh();
    } else if ((pressed & bit(Button::x)) != 0 || (pressed == bit(Button::left) && (buttons & moving) == 0)) {
        go_back();
    }
}

void HostMenu::draw(Picture& picture) const {
    constexpr int title_height = 11;
    darken(picture);
    fill_rounded(picture, {panel.left - 1, panel.top - 1, panel.right + 1, panel.bottom + 2}, colour::black);
    fill_rounded(picture, panel, colour::lavender);
    fill_area(picture, {panel.left + 1, panel.top + title_height, panel.right - 1, panel.bottom - 1},
              colour::navy);
    const std::string title = one_line(page_.title, (panel.right - panel.left) / glyph_width - 2);
    draw_centred(picture, title, {screen_side / 2, panel.top + 4}, colour::navy);
    draw_centred(picture, title, {screen_side / 2, panel.top + 3}, colour::white);
    draw_list(picture);
    draw_card(picture);

    const int y = panel.bottom + 5;
    draw_text(picture, to_p8scii("🅾️"), {26, y}, colour::pink);
    draw_text(picture, "choose", {36, y}, colour::silver);
    draw_text(picture, to_p8scii("❎"), {76, y}, colour::pink);
    draw_text(picture, "back", {86, y}, colour::silver);
}

void HostMenu::draw_list(Picture& picture) const {
    constexpr size_t longest_label = 10;
    const size_t selected = stack_.back().selected;
    const size_t first = selected < most_rows ? 0 : selected + 1 - most_rows;
    int y = list_corner.y;
    for (size_t i = first; i < std::min(page_.entries.size(), first + most_rows); ++i, y += row_height) {
        const Entry& entry = page_.entries[i];
        uint8_t shade = entry.choose ? colour::white : colour::lavender;
        if (i == selected) {
            fill_rounded(picture, {list_corner.x, y, card_corner.x - 4, y + row_height - 1},
                         entry.choose ? colour::red : colour::plum);
            shade = entry.choose ? colour::white : colour::lavender;
        }
        draw_text(picture, one_line(entry.label, longest_label),
                  {list_corner.x + (i == selected ? 5 : 4), y + 2}, shade);
        if (entry.has_mark)
            fill_area(picture, {card_corner.x - 9, y + 3, card_corner.x - 7, y + 5}, colour::yellow);
    }
}

void HostMenu::draw_card(Picture& picture) const {
    constexpr size_t columns = card_side / glyph_width;
    const auto [left, top] = card_corner;
    const int middle = left + card_side / 2;
    const bool is_lit = card_.picture && card_.message.empty();
    fill_rounded(picture, {left - 1, top - 1, left + card_side, top + card_side},
                 is_lit ? colour::white : colour::lavender);
    fill_area(picture, {left, top, left + card_side - 1, top + card_side - 1}, colour::night);
    if (auto shown = card_.picture) {
        if (!is_lit) darken(*shown);
        draw_half_size(picture, *shown, card_corner);
    }

    constexpr int line_height = glyph_height + 1;
    const auto lines = wrap_text(card_.message, columns - 1, card_side / line_height - 1);
    int y = top + (card_side - static_cast<int>(lines.size()) * line_height) / 2 + 1;
    for (const std::string& line : lines) {
        draw_centred(picture, line, {middle, y}, colour::silver);
        y += line_height;
    }
    draw_centred(picture, one_line(card_.caption, columns), {middle, top + card_side + 3}, colour::white);
    draw_centred(picture, one_line(card_.detail, columns), {middle, top + card_side + 10}, colour::lavender);
}

bool HostMenu::is_reachable_from(const PauseMenu& menu) {
    return menu.is_open && !PauseMenu(menu).press(bit(Button::right));
}

void HostMenu::draw_way_in(Picture& picture, const PauseMenu& menu, std::string_view label) {
    Rect box = menu.box();
    --box.right;  // The menu is drawn up to these edges, and not on them.
    --box.bottom;
    const bool is_lit = is_reachable_from(menu);
    const int y = box.bottom + 3;
    fill_area(picture, {box.left, box.bottom + 1, box.right, box.bottom + 10}, colour::black);
    fill_rounded(picture, {box.left + 1, box.bottom + 1, box.right - 1, box.bottom + 9}, colour::navy);
    draw_text(picture, label, {box.left + 4, y}, is_lit ? colour::silver : colour::lavender);
    if (is_lit) draw_text(picture, to_p8scii("➡️"), {box.right - 10, y}, colour::pink);
}

}  // namespace mote
