#include "runtime/hosts/menu/host_menu.hpp"

#include <algorithm>
#include <utility>

namespace mote {

void HostMenu::open(MakePage page) {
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
    Level& level = stack_.back();
    level.selected = index;
    level.first_shown = std::clamp(level.first_shown, index + 1 - std::min(index + 1, rows_shown()), index);
    level.first_shown = std::min(level.first_shown, page_.entries.size() - rows_shown());
    card_ = has_cards() ? page_.entries[index].card() : Card{};
}

// Turns what the mouse does into presses of the buttons.
void HostMenu::follow_mouse(MenuPresses& presses) {
    hint_bar_.follow_click(presses);
    const Level& level = stack_.back();
    if (presses.wheel > 0 && level.selected > 0) presses.buttons |= bit(Button::up);
    if (presses.wheel < 0 && level.selected + 1 < page_.entries.size()) presses.buttons |= bit(Button::down);
    if (!presses.pointer) return;
    const Point at = *presses.pointer;
    if (presses.is_right_click || (presses.is_click && !panel().contains(at)))
        presses.buttons |= bit(Button::x);

    const size_t first = level.first_shown, end = first + rows_shown();
    for (size_t index = first; index < end; ++index) {
        const Rect row = row_area(index);
        if (!row.contains(at)) continue;
        if (index != level.selected) select(index);
        constexpr int half_of_level = 28;
        const bool lowers = selected_entry().level && at.x < row.right - half_of_level;
        if (presses.is_click) presses.buttons |= bit(lowers ? Button::left : Button::o);
        return;
    }
    const Rect bar = scroll_bar();
    if (presses.is_click && Rect{bar.left - 1, bar.top, bar.right + 2, bar.bottom}.contains(at))
        select((at.y - bar.top) * page_.entries.size() / bar.height());
}

MenuSound HostMenu::feed(MenuPresses presses) {
    if (!is_open()) return MenuSound::none;
    follow_mouse(presses);
    if (presses.down() != 0) {
        const size_t count = page_.entries.size();
        const size_t next = stack_.back().selected + presses.down();
        if (next >= count && presses.repeats > 0) return MenuSound::none;  // Only a new press goes round.
        select((next + count) % count);
        return MenuSound::move;
    }
    const Entry& entry = selected_entry();
    if (entry.adjust && presses.across() != 0)
        return presses.repeats == 0 || entry.level ? act(presses.across()) : MenuSound::none;
    if (presses.has(Button::o) || presses.has(Button::pause)) return act(entry.choose ? 0 : 1);
    if (!presses.has(Button::x) && (!presses.has(Button::left) || presses.repeats > 0))
        return MenuSound::none;
    go_back();
    return MenuSound::back;
}

// Adjusts the entry, or with 0 chooses it.
MenuSound HostMenu::act(int across) {
    const Entry entry = selected_entry();  // A copy, since it may replace the page that holds it.
    if (across != 0 && !entry.adjust) return MenuSound::refuse;
    across != 0 ? entry.adjust(across) : entry.choose();
    refresh();
    return across != 0 ? MenuSound::move : MenuSound::choose;
}

bool HostMenu::is_reachable_from(const PauseMenu& menu) {
    return menu.is_open && !PauseMenu(menu).press(bit(Button::right));
}

}  // namespace mote
