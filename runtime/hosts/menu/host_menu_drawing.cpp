// The part of HostMenu that says how it looks.
#include <algorithm>
#include <cmath>
#include <utility>

#include "runtime/cart/p8scii.hpp"
#include "runtime/hosts/menu/host_menu.hpp"
#include "runtime/hosts/menu/overlay.hpp"
#include "runtime/machine/font.hpp"

namespace mote {
namespace {

constexpr Rect card_area = Rect::sized({58, 19}, screen_side / 2, screen_side / 2);
constexpr int first_row = 23;
constexpr int row_height = 9;
constexpr int help_top = 105;

// Where the values of a row with several start.
int column_left(size_t column) {
    return 52 + 39 * static_cast<int>(column);
}

}  // namespace

Rect HostMenu::panel() {
    return {2, 2, 126, 119};
}

size_t HostMenu::rows_shown() const {
    return std::min<size_t>(page_.entries.size(), has_cards() ? 10 : 9);
}

Rect HostMenu::row_area(size_t index) const {
    const int top =
        first_row - (has_cards() ? 5 : 1) + row_height * static_cast<int>(index - stack_.back().first_shown);
    return {panel().left + 3, top, has_cards() ? card_area.left - 3 : panel().right - 3, top + row_height};
}

Rect HostMenu::scroll_bar() const {
    const size_t first = stack_.back().first_shown;
    return {row_area(first).right + 1, row_area(first).top, row_area(first).right + 2,
            row_area(first + rows_shown() - 1).bottom};
}

void HostMenu::draw(Picture& picture) const {
    constexpr int title_height = 11;
    const Rect box = panel();
    darken(picture);
    fill_rounded(picture, grown(box, 1), colour::black);
    fill_rounded(picture, box, colour::lavender);
    fill_area(picture, {box.left + 1, box.top + title_height, box.right - 1, box.bottom - 1}, colour::navy);
    const std::string title = one_line(page_.title, box.width() / glyph_width - 2);
    draw_centred(picture, title, {screen_side / 2, box.top + 4}, colour::navy);
    draw_centred(picture, title, {screen_side / 2, box.top + 3}, colour::white);

    if (has_cards()) {
        draw_card(picture);
    } else {
        fill_area(picture, {box.left + 1, help_top - 1, box.right - 1, box.bottom - 1}, colour::night);
        int y = help_top;
        for (const std::string& line : wrap_text(selected_entry().help, 29, 2)) {
            draw_text(picture, line, {box.left + 4, y}, colour::lavender);
            y += glyph_height;
        }
    }
    const size_t first = stack_.back().first_shown, end = first + rows_shown();
    for (size_t index = first; index < end; ++index) draw_row(picture, index);
    for (size_t column = 0; column < page_.headings.size(); ++column)
        draw_text(picture, page_.headings[column], {column_left(column), first_row - 7}, colour::lavender);

    if (const int count = static_cast<int>(page_.entries.size()); std::cmp_greater(count, rows_shown())) {
        const Rect track = scroll_bar();
        const auto at_row = [&](size_t row) {
            return track.top + track.height() * static_cast<int>(row) / count;
        };
        fill_area(picture, track, colour::night);
        fill_area(picture, {track.left, at_row(first), track.right, at_row(end)}, colour::pink);
    }
    hint_bar_.draw(picture);
}

void HostMenu::draw_row(Picture& picture, size_t index) const {
    const Entry& entry = page_.entries[index];
    const Rect row = row_area(index);
    const bool is_selected = index == stack_.back().selected;
    const bool is_usable = entry.choose || entry.adjust;
    if (is_selected) fill_rounded(picture, row, is_usable && has_cards() ? colour::red : colour::plum);
    draw_text(picture, one_line(entry.label, (row.width() - 5) / glyph_width),
              row.corner() + Point{is_selected ? 4 : 3, 2}, is_usable ? colour::white : colour::lavender);
    if (entry.has_mark) fill_area(picture, Rect::sized({row.right - 6, row.top + 3}, 3, 3), colour::yellow);
    draw_values(picture, index);
}

void HostMenu::draw_values(Picture& picture, size_t index) const {
    const Entry& entry = page_.entries[index];
    const Rect row = row_area(index);
    const int y = row.top + 2, right = row.right - 8;
    int left = right;
    if (entry.level) {
        constexpr int bars = 10;
        for (int bar = bars; bar > 0; --bar, left -= glyph_width) {
            fill_area(picture, {left - 3, y + 4 - (bar - 1) / 2, left, y + 5},
                      bar <= std::ceil(*entry.level * bars - 0.01) ? colour::yellow : colour::lavender);
        }
    } else if (entry.values.size() == 1) {
        const std::string value = one_line(entry.values[0], 14);
        draw_from_right(picture, value, {right, y}, colour::yellow);
        left -= text_width(value);
    } else {
        for (size_t column = 0; column < entry.values.size(); ++column)
            draw_text(picture, one_line(entry.values[column], column == 0 ? 9 : 8), {column_left(column), y},
                      colour::yellow);
    }
    if (!entry.adjust || index != stack_.back().selected) return;
    draw_icon(picture, "..#|.##|###|.##|..#", {left - 4, y}, colour::pink);
    draw_icon(picture, "#..|##.|###|##.|#..", {right + 2, y}, colour::pink);
}

void HostMenu::draw_card(Picture& picture) const {
    constexpr size_t columns = card_area.width() / glyph_width;
    constexpr int middle = card_area.left + card_area.width() / 2;
    const bool is_lit = card_.picture && card_.message.empty() && card_.table.empty();
    fill_rounded(picture, grown(card_area, 1), is_lit ? colour::white : colour::lavender);
    fill_area(picture, card_area, colour::night);
    if (auto shown = card_.picture) {
        if (!is_lit) darken(*shown);
        draw_shrunk(picture, *shown, card_area);
    }

    const auto lines = wrap_text(card_.message, columns - 1, card_area.height() / line_pitch);
    int y = card_area.top +
            (card_area.height() - static_cast<int>(lines.size() + card_.table.size()) * line_pitch) / 2 + 1;
    for (const std::string& line : lines) {
        draw_centred(picture, line, {middle, y}, colour::silver);
        y += line_pitch;
    }
    for (const auto& [name, value] : card_.table) {
        draw_text(picture, name, {card_area.left + 2, y}, colour::silver);
        draw_from_right(picture, one_line(value, columns - 2 - name.size()), {card_area.right - 2, y},
                        colour::yellow);
        y += line_pitch;
    }
    draw_centred(picture, one_line(card_.caption, columns), {middle, card_area.bottom + 5}, colour::white);
    y = card_area.bottom + 13;
    for (const std::string& line : wrap_text(card_.detail, columns, 2)) {
        draw_centred(picture, line, {middle, y}, colour::lavender);
        y += line_pitch;
    }
}

void HostMenu::draw_way_in(Picture& picture, const PauseMenu& menu, std::string_view label) {
    const Rect box = menu.box();
    const Rect tab{box.left, box.bottom, box.right, box.bottom + 10};
    const bool is_lit = is_reachable_from(menu);
    fill_area(picture, tab, colour::black);
    fill_rounded(picture, {tab.left + 1, tab.top, tab.right - 1, tab.bottom - 1}, colour::navy);
    draw_text(picture, label, tab.corner() + Point{4, 2}, is_lit ? colour::silver : colour::lavender);
    if (is_lit) draw_text(picture, to_p8scii("➡️"), {tab.right - 11, tab.top + 2}, colour::pink);
}

}  // namespace mote
