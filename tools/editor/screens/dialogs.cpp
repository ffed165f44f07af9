#include "tools/editor/screens/dialogs.hpp"

#include <utility>

#include "runtime/base/text.hpp"
#include "runtime/machine/font.hpp"
#include "tools/editor/screens/text_field.hpp"

namespace mote::editor {
namespace {

constexpr char escape = '\x1b';

void draw_box(Ui& ui, Rect area) {
    ui.fill(area, ink::black);
    ui.outline(area, ink::silver);
}

}  // namespace

int panel_width(const Ui& ui) {
    return std::min(ui.bounds().right - 12, 200);
}

Rect panel(Ui& ui, int height) {
    const int width = panel_width(ui);
    const Rect area =
        Rect::sized({(ui.bounds().right - width) / 2, (ui.bounds().bottom - height) / 2}, width, height);
    draw_box(ui, area);
    return area;
}

Reply ok_or_cancel(Ui& ui, Rect row) {
    const bool is_ok = ui.label_button({row.left - 1, row.top, row.left + 20, row.bottom}, "ok", "enter");
    if (ui.label_button({row.right - 26, row.top, row.right, row.bottom}, "cancel", "escape") ||
        ui.typed(escape))
        return Reply::cancel;
    return is_ok || ui.typed('\r') ? Reply::ok : Reply::none;
}

Dialog question(std::string text, std::vector<Answer> answers) {
    return [text = std::move(text), answers = std::move(answers)](Ui& ui) {
        const int columns = panel_width(ui) / glyph_width - 2;
        const Rect area =
            panel(ui, Ui::paragraph_height(text, columns) + static_cast<int>(answers.size()) * 8 + 12);
        int y = ui.paragraph(text, area.corner() + Point{4, 4}, columns, ink::white) + 4;
        for (const auto& [label, action] : answers) {
            ui.text(label.substr(0, 1), {area.left + 4, y + 1}, ink::green);
            if (ui.label_button({area.left + 11, y, area.right - 4, y + 8}, label,
                                "click, or type the letter") ||
                ui.typed(label[0]) || (!action && ui.typed(escape))) {
                if (action) action();
                return true;
            }
            y += 8;
        }
        return false;
    };
}

Dialog prompt(std::string title, const std::string& entry, std::function<void(const std::string&)> accept,
              Typing typing) {
    TextField field(entry);
    if (typing == Typing::replaces) field.select_all();
    return [title = std::move(title), field, accept = std::move(accept)](Ui& ui) mutable {
        for (const char code : ui.typed().substr(0, ui.typed().find('\r'))) field.type(code);
        field.take_keys(ui);

        const Rect area = grown(panel(ui, 40), -4);
        ui.text(title, area.corner(), ink::white);
        field.draw(ui, Rect::sized(area.corner() + Point{0, 9}, area.width(), 7), true);
        const Reply reply = ok_or_cancel(ui, {area.left, area.top + 21, area.right, area.top + 29});
        if (reply == Reply::ok) accept(lower_case(field.text()));
        return reply != Reply::none;
    };
}

Dialog menu(std::vector<std::string> items, int current, std::function<void(int)> choose, PictureOf picture) {
    static constexpr int row_height = 10;
    return [items = std::move(items), current, choose = std::move(choose), picture = std::move(picture),
            first = 0, is_new = true](Ui& ui) mutable {
        const int rows = (ui.bounds().bottom - 28) / row_height;
        if (std::exchange(is_new, false)) first = current - rows / 2;
        const int count = static_cast<int>(items.size()), shown = std::min(rows, count);
        const Rect area = Rect::sized({6, 16}, panel_width(ui), shown * row_height + 4);
        if (const int step = ui.arrows().y + ui.arrows().x * rows; step != 0) {
            current = std::clamp(current + step, 0, count - 1);
            first = std::clamp(first, current - rows + 1, current);
        }
        const Rect bar{area.right - 6, area.top + 2, area.right - 2, area.bottom - 2};
        if (ui.dragged(bar)) first = (ui.pointer().y - bar.top) * count / bar.height() - rows / 2;
        first = std::clamp(first - ui.wheel(area), 0, count - shown);

        draw_box(ui, area);
        if (count > rows)
            ui.fill({bar.left, bar.top + first * bar.height() / count, bar.right,
                     bar.top + (first + rows) * bar.height() / count},
                    ink::lavender);
        bool is_chosen = ui.typed('\r');
        for (int i = first; i < first + shown; ++i) {
            const Rect row =
                Rect::sized({8, area.top + 2 + (i - first) * row_height}, area.width() - 9, row_height);
            if (i == current) ui.fill(row, ink::navy);
            if (picture) ui.thumbnail(picture(i), Rect::sized(row.corner() + Point{1, 1}, 8, 8));
            ui.text(items[i].substr(0, (row.width() - 12) / glyph_width),
                    row.corner() + Point{picture ? 12 : 2, 3},
                    ui.hover(row, items[i]) ? ink::yellow : ink::white);
            if (!ui.clicked(row)) continue;
            current = i;
            is_chosen = true;
        }
        if (is_chosen) choose(current);
        return is_chosen || ui.typed(escape) || (ui.clicked(ui.bounds()) && !area.contains(ui.pointer()));
    };
}

}  // namespace mote::editor
