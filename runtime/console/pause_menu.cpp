#include "runtime/console/pause_menu.hpp"

#include <algorithm>

#include "runtime/machine/display.hpp"
#include "runtime/machine/shapes.hpp"
#include "runtime/machine/text.hpp"

namespace mote {
namespace {

constexpr int line_height = 8;
constexpr size_t longest_label = 16;

}  // namespace

std::vector<PauseMenu::Entry> PauseMenu::entries() const {
    std::vector<Entry> list = {{"continue", {Choice::Kind::resume}}};
    for (int slot = 1; slot <= slot_count; ++slot) {
        if (const auto& item = items[slot - 1]) list.push_back({item->label, {Choice::Kind::item, slot}});
    }
    list.push_back({"reset cart", {Choice::Kind::reset}});
    if (breadcrumb) list.push_back({*breadcrumb, {Choice::Kind::go_back}});
    return list;
}

void PauseMenu::open() {
    is_open = true;
    selected = 0;
}

std::optional<PauseMenu::Choice> PauseMenu::press(uint8_t buttons) {
    const std::vector<Entry> list = entries();
    const int count = static_cast<int>(list.size());
    selected = std::min(selected, count - 1);  // A callback may have removed items.
    if ((buttons & bit(Button::up)) != 0) selected = (selected + count - 1) % count;
    if ((buttons & bit(Button::down)) != 0) selected = (selected + 1) % count;

    constexpr int choosing = bit(Button::o) | bit(Button::x) | bit(Button::pause);
    Choice choice = list[selected].choice;
    const bool is_item = choice.kind == Choice::Kind::item;
    const int heard = is_item ? buttons & ~items[choice.slot - 1]->ignored_buttons : buttons & choosing;
    choice.buttons = (heard & choosing) != 0 ? choosing : heard & (bit(Button::left) | bit(Button::right));
    if (choice.buttons != 0) return choice;
    if ((buttons & choosing) != 0) return Choice{Choice::Kind::resume};
    return std::nullopt;
}

Rect PauseMenu::box() const {
    const int half_height = (static_cast<int>(entries().size()) * line_height + 10) / 2;
    return {23, screen_side / 2 - half_height, 105, screen_side / 2 + half_height};
}

void PauseMenu::draw(Picture& picture) const {
    // The menu is drawn on a scratch machine, so that it neither uses nor changes the cart's draw state and
    // screen.
    Machine scratch;
    const Rect area = box();
    const Rect border{area.left + 1, area.top + 1, area.right - 1, area.bottom - 1};
    scratch.memory[at::pen] = 7;
    draw_rect(scratch, border, Paint::outline);

    int y = area.top + 6;
    for (int index = 0; const Entry& entry : entries()) {
        const bool is_selected = index++ == selected;
        scratch.memory[at::pen] = is_selected ? 7 : 6;
        if (is_selected) print(scratch, "\x17", Point{area.left + 5, y});
        print(scratch, entry.label.substr(0, longest_label), Point{area.left + (is_selected ? 12 : 11), y});
        y += line_height;
    }

    overlay(scratch.memory, area, picture);
}

}  // namespace mote
