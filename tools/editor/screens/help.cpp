#include "tools/editor/screens/help.hpp"

#include <algorithm>

namespace mote::editor {
namespace {

HelpLines general_help() {
    return {{"", "everywhere"},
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
            {"wheel", "too; shift: by 8"}};
}

// The lines under a heading are kept in one column, unless they are too many for any.
std::vector<HelpLines> in_columns(const HelpLines& lines, int rows) {
    std::vector<HelpLines> columns(1);
    const auto is_heading = [](const HelpLine& line) { return line.keys.empty(); };
    for (auto line = lines.begin(); line != lines.end(); ++line) {
        const auto together = is_heading(*line) ? std::find_if(line + 1, lines.end(), is_heading) - line : 1;
        if (!columns.back().empty() && std::ssize(columns.back()) + together > rows) columns.emplace_back();
        columns.back().push_back(*line);
    }
    return columns;
}

}  // namespace

Dialog help(const std::vector<HelpLines>& parts) {
    HelpLines lines = general_help();
    for (const HelpLines& part : parts) lines.insert(lines.end(), part.begin(), part.end());
    return [lines, page = 0](Ui& ui) mutable {
        constexpr int top = 11, pitch = 7;
        const Rect area = ui.bounds();
        const std::vector<HelpLines> columns = in_columns(lines, (area.bottom - top - pitch) / pitch);
        const int count = static_cast<int>(columns.size()), across = area.right / screen_side;
        const int pages = (count + across - 1) / across;
        page = std::min(page, pages - 1);
        ui.fill({0, 8, area.right, area.bottom}, ink::black);
        for (int i = page * across; i < std::min(count, (page + 1) * across); ++i) {
            Point place{i % across * (area.right / across) + 2, top};
            for (const auto& [keys, effect] : columns[i]) {
                ui.text(keys, place, ink::green);
                ui.text(effect, place + Point{keys.empty() ? 0 : 40, 0},
                        keys.empty() ? ink::yellow : ink::white);
                place.y += pitch;
            }
        }
        ui.hint = std::to_string(page + 1) + "/" + std::to_string(pages) + "  space: more  esc: back";
        if (ui.arrows().x < 0 && page > 0) --page;
        if (ui.clicked(area) || ui.typed(' ') || ui.arrows().x > 0) ++page;
        return page == pages || ui.typed('\x1b') || ui.pressed(Key::f1);
    };
}

}  // namespace mote::editor
