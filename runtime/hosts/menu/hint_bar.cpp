#include "runtime/hosts/menu/hint_bar.hpp"

#include "runtime/hosts/menu/overlay.hpp"

namespace mote {
namespace {

constexpr int cap_margin = 2;

std::string name_in(const HintBar& bar, Button button) {
    return one_line(button == Button::o   ? bar.names.o
                    : button == Button::x ? bar.names.x
                                          : bar.names.pause,
                    6);
}

// The hints are spread evenly.
std::vector<Rect> places_in(const HintBar& bar) {
    std::vector<Rect> places;
    int spare = screen_side;
    for (const auto& [button, what] : bar.hints) {
        const int width = text_width(name_in(bar, button)) + text_width(what) + 2 * cap_margin;
        places.push_back(Rect::sized(HintBar::area.corner(), width, HintBar::area.height()));
        spare -= width;
    }
    const int gap = spare / (static_cast<int>(places.size()) + 1);
    for (int left = gap + 1; Rect & place : places) {
        place = place - Point{-left, 0};
        left = place.right + gap;
    }
    return places;
}

}  // namespace

void HintBar::draw(Picture& picture) const {
    fill_area(picture, area, colour::black);
    const std::vector<Rect> places = places_in(*this);
    for (size_t i = 0; i < hints.size(); ++i) {
        const std::string name = name_in(*this, hints[i].button);
        const Rect cap =
            Rect::sized(places[i].corner() + Point{0, 1}, text_width(name) + 2 * cap_margin - 1, 7);
        fill_rounded(picture, cap, colour::plum);
        draw_text(picture, name, cap.corner() + Point{cap_margin, 1}, colour::pink);
        draw_text(picture, hints[i].what, {cap.right + 2, cap.top + 1}, colour::silver);
    }
}

void HintBar::follow_click(MenuPresses& presses) const {
    if (!presses.is_click || !presses.pointer || !area.contains(*presses.pointer)) return;
    const std::vector<Rect> places = places_in(*this);
    MenuPresses pressed;
    for (size_t i = 0; i < hints.size(); ++i) {
        if (grown(places[i], 2).contains(*presses.pointer)) pressed.buttons = bit(hints[i].button);
    }
    presses = pressed;
}

}  // namespace mote
