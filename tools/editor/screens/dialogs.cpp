#include "tools/editor/screens/dialogs.hpp"

#include <utility>

#include "runtime/machine/font.hpp"

namespace mote::editor {
namespace {

constexpr char escape = '\x1b';
constexpr int dialog_columns = 27;

void panel(Ui& ui, Rect area) {
    ui.fill(area, ink::black);
    ui.outline(area, ink::silver);
}

struct HelpLine {
    std::string_view keys;
    std::string_view effect;
};

const std::vector<std::vector<HelpLine>> help_pages = {
    {{"", "everywhere"},
     {"tab", "next editor"},
     {"[ ]", "previous, next asset"},
     {"ctrl+o", "list the assets"},
     {"ctrl+n", "new asset"},
     {"ctrl+d", "duplicate it"},
     {"f2", "rename it"},
     {"ctrl+e", "resize it"},
     {"ctrl+z y", "undo, redo"},
     {"ctrl+s", "save"},
     {"ctrl+r", "play, and come back"},
     {"ctrl+q", "quit"},
     {"", "numbers"},
     {"click", "more; right: less"},
     {"wheel", "too; shift: by 8"}},
    {{"", "sprites and maps"},
     {"b e g", "pencil, eraser, fill"},
     {"l r c", "line, box, circle"},
     {"shift", "makes shapes solid"},
     {"i, right", "pick from the picture"},
     {"s", "select; esc: nothing"},
     {"ctrl+c x", "copy, cut; del clears"},
     {"ctrl+v", "paste"},
     {"h v", "flip across, down"},
     {"arrows", "pan; or space+drag"},
     {"+shift", "shift the picture"},
     {"- = wheel", "zoom"},
     {"q w", "colour or tile"},
     {", . n t", "frame, new one, tags"},
     {"< > o", "reorder, onion skin"}},
    {{"", "sounds"},
     {"space", "play, stop"},
     {"drag", "draw notes, volumes"},
     {"right", "take a note's voice"},
     {"z to m", "piano; s d g h j too"},
     {"q to i", "an octave higher"},
     {"- =", "octave"},
     {". del", "rest"},
     {"arrows", "move, transpose"},
     {"enter", "give it the voice"},
     {"", "music"},
     {"space", "play from this row"},
     {"enter", "choose a sound"},
     {"del right", "silence"},
     {"n", "new pattern"}},
};

}  // namespace

Dialog question(std::string text, std::vector<Answer> answers) {
    return [text = std::move(text), answers = std::move(answers)](Ui& ui) {
        const int lines = ui.paragraph(text, {screen_side, 0}, dialog_columns, ink::white) / glyph_height;
        const int height = lines * glyph_height + static_cast<int>(answers.size()) * 8 + 12;
        const Rect area = Rect::sized({6, (screen_side - height) / 2}, 116, height);
        panel(ui, area);
        int y = ui.paragraph(text, area.corner() + Point{4, 4}, dialog_columns, ink::white) + 4;
        for (const auto& [label, action] : answers) {
            ui.text(label.substr(0, 1), {10, y + 1}, ink::green);
            if (ui.label_button({17, y, 118, y + 8}, label, "click, or type the letter") ||
                ui.typed(label[0]) || (!action && ui.typed(escape))) {
                if (action) action();
                return true;
            }
            y += 8;
        }
        return false;
    };
}

Dialog prompt(std::string title, std::string entry, std::function<void(const std::string&)> accept,
              Typing typing) {
    return [title = std::move(title), entry = std::move(entry), accept = std::move(accept),
            is_selected = typing == Typing::replaces](Ui& ui) mutable {
        bool is_accepted = false;
        for (const uint8_t code : ui.typed()) {
            is_accepted = code == '\r';
            if (is_accepted) break;
            if (code < ' ' && code != '\b') continue;
            if (std::exchange(is_selected, false)) entry.clear();
            if (code == '\b' && !entry.empty()) entry.pop_back();
            // With Shift, a letter arrives as its glyph.
            if (code != '\b')
                entry += static_cast<char>(code >= first_wide_glyph ? code - first_wide_glyph + 'a' : code);
        }
        if (ui.arrows().x != 0) is_selected = false;

        panel(ui, {6, 44, 122, 80});
        ui.text(title, {10, 48}, ink::white);
        const std::string shown =
            entry.substr(entry.size() - std::min<size_t>(entry.size(), dialog_columns - 1));
        const int end = 11 + glyph_width * static_cast<int>(shown.size());
        ui.fill({10, 57, 118, 64}, ink::navy);
        ui.fill({is_selected ? 10 : end, 57, is_selected ? end : end + 3, 64}, ink::plum);
        ui.text(shown, {11, 58}, ink::white);
        is_accepted |= ui.label_button({9, 69, 30, 77}, "ok", "enter");
        if (ui.label_button({92, 69, 118, 77}, "cancel", "escape") || ui.typed(escape)) return true;
        if (is_accepted) accept(entry);
        return is_accepted;
    };
}

Dialog menu(std::vector<std::string> items, int current, std::function<void(int)> choose, PictureOf picture) {
    static constexpr int rows = 10, row_height = 10;
    return [items = std::move(items), current, choose = std::move(choose), picture = std::move(picture),
            first = current - rows / 2](Ui& ui) mutable {
        const int count = static_cast<int>(items.size()), shown = std::min(rows, count);
        const Rect area = Rect::sized({6, 16}, 116, shown * row_height + 4);
        if (const int step = ui.arrows().y + ui.arrows().x * rows; step != 0) {
            current = std::clamp(current + step, 0, count - 1);
            first = std::clamp(first, current - rows + 1, current);
        }
        const Rect bar{area.right - 6, area.top + 2, area.right - 2, area.bottom - 2};
        if (ui.dragged(bar)) first = (ui.pointer().y - bar.top) * count / bar.height() - rows / 2;
        first = std::clamp(first - ui.wheel(area), 0, count - shown);

        panel(ui, area);
        if (count > rows)
            ui.fill({bar.left, bar.top + first * bar.height() / count, bar.right,
                     bar.top + (first + rows) * bar.height() / count},
                    ink::lavender);
        bool is_chosen = ui.typed('\r');
        for (int i = first; i < first + shown; ++i) {
            const Rect row = Rect::sized({8, area.top + 2 + (i - first) * row_height}, 107, row_height);
            if (i == current) ui.fill(row, ink::navy);
            if (picture) ui.thumbnail(picture(i), Rect::sized(row.corner() + Point{1, 1}, 8, 8));
            ui.text(items[i].substr(0, 23), row.corner() + Point{picture ? 12 : 2, 3},
                    ui.hover(row, items[i]) ? ink::yellow : ink::white);
            if (!ui.clicked(row)) continue;
            current = i;
            is_chosen = true;
        }
        if (is_chosen) choose(current);
        return is_chosen || ui.typed(escape) || (ui.clicked(whole_screen) && !area.contains(ui.pointer()));
    };
}

Dialog help() {
    return [page = size_t{0}](Ui& ui) mutable {
        ui.fill({0, 8, screen_side, screen_side}, ink::black);
        int y = 11;
        for (const auto& [keys, effect] : help_pages[page]) {
            ui.text(keys, {2, y}, ink::green);
            ui.text(effect, {keys.empty() ? 2 : 42, y}, keys.empty() ? ink::yellow : ink::white);
            y += 7;
        }
        ui.hint = std::to_string(page + 1) + "/3  space: more  esc: back";
        if (ui.arrows().x < 0 && page > 0) --page;
        if (ui.clicked(whole_screen) || ui.typed(' ') || ui.arrows().x > 0) ++page;
        return page == help_pages.size() || ui.typed(escape) || ui.pressed(Key::f1);
    };
}

}  // namespace mote::editor
