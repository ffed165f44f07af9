#include "tools/editor/screens/text_field.hpp"

#include <algorithm>
#include <utility>

#include "runtime/base/text.hpp"
#include "runtime/cart/p8scii.hpp"
#include "runtime/machine/font.hpp"

namespace mote::editor {

std::string to_glyphs(std::string_view utf8) {
    std::string glyphs;
    while (!utf8.empty()) {
        const std::string glyph = to_p8scii(take_character(utf8).text);
        glyphs += glyph.size() == 1 ? glyph[0] : '?';
    }
    return glyphs;
}

std::string TextField::text() const {
    std::string whole;
    for (const std::string& character : characters_) whole += character;
    return whole;
}

void TextField::select_all() {
    cursor_ = static_cast<int>(characters_.size());
    is_selected_ = cursor_ > 0;
}

bool TextField::erase_selection() {
    if (!std::exchange(is_selected_, false)) return false;
    characters_.clear();
    cursor_ = 0;
    return true;
}

void TextField::insert(std::string_view utf8) {
    erase_selection();
    std::vector<std::string> added;
    while (!utf8.empty()) added.emplace_back(take_character(utf8).text);
    characters_.insert(characters_.begin() + cursor_, added.begin(), added.end());
    cursor_ += static_cast<int>(added.size());
}

void TextField::type(char code) {
    const int byte = static_cast<uint8_t>(code), shifted = byte - first_wide_glyph;
    if (code == ctrl('a')) select_all();
    if (code == '\b' && !erase_selection() && cursor_ > 0) characters_.erase(characters_.begin() + --cursor_);
    if (byte >= ' ')
        insert(shifted >= 0 && shifted < 26 ? std::string(1, static_cast<char>('A' + shifted))
                                            : to_utf8({&code, 1}));
}

void TextField::take_keys(const Ui& ui) {
    if (!ui.pasted().empty()) insert(first_written_line(readable(ui.pasted())));
    if (ui.pressed(Key::erase) && !erase_selection() && cursor_ < std::ssize(characters_))
        characters_.erase(characters_.begin() + cursor_);
    const int count = static_cast<int>(characters_.size());
    const int leap = count * (ui.pressed(Key::end) - ui.pressed(Key::home));
    if (ui.arrows().x == 0 && leap == 0) return;
    // An arrow first lets go of the selection.
    cursor_ = std::clamp(cursor_ + leap + (std::exchange(is_selected_, false) ? 0 : ui.arrows().x), 0, count);
}

void TextField::draw(Ui& ui, Rect area, bool has_focus, int colour) const {
    const auto width_of = [&](int i) {
        return static_cast<uint8_t>(to_glyphs(characters_[i])[0]) >= first_wide_glyph ? 2 * glyph_width
                                                                                      : glyph_width;
    };
    // The text is scrolled just enough to show the cursor.
    int first = has_focus ? cursor_ : 0, x = area.left + 1;
    while (first > 0 && x + width_of(first - 1) + glyph_width <= area.right) x += width_of(--first);

    ui.clip(area);
    ui.fill(area, ink::navy);
    if (has_focus)
        ui.fill({is_selected_ ? area.left : x - 1, area.top, x, area.bottom},
                is_selected_ ? ink::plum : ink::yellow);
    x = area.left + 1;
    for (int i = first; i < std::ssize(characters_) && x < area.right; ++i)
        x = ui.glyphs(to_glyphs(characters_[i]), {x, area.top + 1}, colour);
    ui.clip(ui.bounds());
}

}  // namespace mote::editor
