#include "tools/editor/screens/asset_bar.hpp"

#include "runtime/base/text.hpp"

namespace mote::editor {
namespace {

constexpr int bar_top = 9;

void open_list(Desk& desk, Kind kind) {
    const PictureOf picture = [&desk](int sprite) {
        const Grid grid = desk.content().picture({sprite});
        return Bitmap{grid.width, grid.height, {grid.cells.begin(), grid.cells.end()}};
    };
    desk.dialog = menu(
        desk.content().names(kind), desk.chosen(kind), [&desk, kind](int item) { desk.chosen(kind) = item; },
        kind == Kind::sprite ? picture : nullptr);
}

void ask_size(Desk& desk, Kind kind) {
    const bool is_flat = kind == Kind::sound || kind == Kind::music;
    const Point size = desk.content().size(kind, desk.chosen(kind));
    const std::string title = !is_flat              ? "width x height"
                              : kind == Kind::sound ? "how many notes?"
                                                    : "how many patterns?";
    std::string entry = std::to_string(size.x);
    if (!is_flat) entry.append("x").append(std::to_string(size.y));
    desk.dialog = prompt(title, entry, [&desk, kind, is_flat](const std::string& text) {
        const std::vector<std::string_view> parts = split_at(text, 'x');
        const auto width = parse_count(trim(parts.front())), height = parse_count(trim(parts.back()));
        if (!width || !height || parts.size() > 2)
            throw Refusal(is_flat ? "type a number" : "type a size such as 16x8");
        desk.draft.edit().resize(kind, desk.chosen(kind), {*width, *height});
    });
}

void show_changes(Desk& desk, Kind kind, const std::string& name) {
    Ui& ui = desk.ui;
    if (ui.button({96, bar_top}, Icon::duplicate, "duplicate (ctrl+d)", ctrl('d')))
        desk.dialog = prompt(
            "name of the copy", desk.content().free_name(kind, name), [&desk, kind](const std::string& text) {
                desk.chosen(kind) = desk.draft.edit().duplicate(kind, desk.chosen(kind), text);
            });
    if (ui.button({104, bar_top}, Icon::rename, "rename (f2)") || ui.pressed(Key::f2))
        desk.dialog = prompt("new name (not in the code)", name, [&desk, kind](const std::string& text) {
            desk.draft.edit().rename(kind, desk.chosen(kind), text);
        });
    if (ui.button({112, bar_top}, Icon::resize, "resize (ctrl+e)", ctrl('e'))) ask_size(desk, kind);
    if (ui.button({120, bar_top}, Icon::remove, "delete this " + name_of(kind))) {
        desk.dialog = nullptr;
        desk.jukebox.stop();
        desk.draft.edit().remove(kind, desk.chosen(kind));
        desk.tell("deleted; ctrl+z brings it back");
    }
}

}  // namespace

bool show_asset_bar(Desk& desk, Kind kind) {
    Ui& ui = desk.ui;
    const Content& content = desk.content();
    int& chosen = desk.chosen(kind);
    if (!content.is_numbered &&
        ui.button({88, bar_top}, Icon::add, "new " + name_of(kind) + " (ctrl+n)", ctrl('n')))
        desk.dialog = prompt("name of the new " + name_of(kind), content.free_name(kind, name_of(kind)),
                             [&desk, kind](const std::string& text) {
                                 desk.chosen(kind) = desk.draft.edit().add(kind, text);
                             });

    const std::vector<std::string> names = content.names(kind);
    const int count = static_cast<int>(names.size());
    if (count == 0) {
        ui.text("no " + name_of(kind) + " yet", {8, 56}, ink::white);
        ui.text("click + or press ctrl+n", {8, 64}, ink::lavender);
        return false;
    }
    const Rect label{17, bar_top, 87, bar_top + 7};
    const int step = ui.button({8, bar_top}, Icon::right, "next " + name_of(kind) + " (])", ']') -
                     ui.button({0, bar_top}, Icon::left, "previous " + name_of(kind) + " ([)", '[') -
                     ui.wheel(label);
    chosen = std::clamp(chosen + step, 0, count - 1);
    ui.fill(label, ink::black);
    if (ui.label_button(label, names[chosen], "list them all (ctrl+o)") || ui.typed(ctrl('o')))
        open_list(desk, kind);
    if (!content.is_numbered && (kind != Kind::sound || !content.is_sample(chosen)))
        show_changes(desk, kind, names[chosen]);
    chosen = std::max(0, std::min(chosen, content.count(kind) - 1));
    return content.count(kind) > 0;
}

}  // namespace mote::editor
