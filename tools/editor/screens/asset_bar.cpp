#include "tools/editor/screens/asset_bar.hpp"

#include <numeric>

#include "runtime/base/text.hpp"

namespace mote::editor {
namespace {

constexpr int bar_top = 9;

// The buttons follow the name, which has more room on a wide canvas.
Point bar_button(const Ui& ui, int index) {
    return {std::min(ui.bounds().right - 40, 152) + 8 * index, bar_top};
}

// The assets that the bar steps through. A layer is reached through its base, which the bar shows in its
// place.
std::vector<int> listed(const Content& content, Kind kind) {
    if (kind == Kind::map) return content.bases();
    std::vector<int> all(content.count(kind));
    std::iota(all.begin(), all.end(), 0);
    return all;
}

int shown_asset(EditorContext& context, Kind kind) {
    return kind == Kind::map ? context.content().base_of(context.chosen(kind)) : context.chosen(kind);
}

void open_list(EditorContext& context, Kind kind, const std::vector<int>& assets, int place) {
    const PictureOf picture = [&context](int sprite) {
        const Grid grid = context.content().picture({sprite});
        return Bitmap{grid.width, grid.height, {grid.cells.begin(), grid.cells.end()}};
    };
    const std::vector<std::string> all = context.content().names(kind);
    std::vector<std::string> names(assets.size());
    std::ranges::transform(assets, names.begin(), [&](int asset) { return all[asset]; });
    context.dialog = menu(
        names, place, [&context, kind, assets](int item) { context.chosen(kind) = assets[item]; },
        kind == Kind::sprite ? picture : nullptr);
}

void ask_size(EditorContext& context, Kind kind) {
    const bool is_flat = kind == Kind::sound || kind == Kind::music;
    const Point size = context.content().size(kind, shown_asset(context, kind));
    const std::string title = !is_flat              ? "width x height"
                              : kind == Kind::sound ? "how many notes?"
                                                    : "how many patterns?";
    std::string entry = std::to_string(size.x);
    if (!is_flat) entry.append("x").append(std::to_string(size.y));
    context.dialog = prompt(title, entry, [&context, kind, is_flat](const std::string& text) {
        const std::vector<std::string_view> parts = split_at(text, 'x');
        const auto width = parse_count(trim(parts.front())), height = parse_count(trim(parts.back()));
        if (!width || !height || parts.size() > 2)
            throw Refusal(is_flat ? "type a number" : "type a size such as 16x8");
        context.draft.edit().resize(kind, shown_asset(context, kind), {*width, *height});
    });
}

void show_changes(EditorContext& context, Kind kind, const std::string& name) {
    Ui& ui = context.ui;
    if (ui.button(bar_button(ui, 1), Icon::duplicate, "duplicate (ctrl+d)", ctrl('d')))
        context.dialog = prompt("name of the copy", context.content().free_name(kind, name),
                                [&context, kind](const std::string& text) {
                                    context.chosen(kind) = context.draft.edit().duplicate(
                                        kind, shown_asset(context, kind), text);
                                });
    if (ui.button(bar_button(ui, 2), Icon::rename, "rename (f2)") || ui.pressed(Key::f2))
        ask_new_name(context, kind, shown_asset(context, kind));
    if (ui.button(bar_button(ui, 3), Icon::resize, "resize (ctrl+e)", ctrl('e'))) ask_size(context, kind);
    if (ui.button(bar_button(ui, 4), Icon::remove, "delete this " + name_of(kind))) {
        context.dialog = nullptr;
        context.sound_preview.stop();
        context.draft.edit().remove(kind, shown_asset(context, kind));
        context.tell("deleted; ctrl+z brings it back");
    }
}

}  // namespace

void ask_new_name(EditorContext& context, Kind kind, int index) {
    context.dialog = prompt(
        "new name (not in the code)", context.content().names(kind)[index],
        [&context, kind, index](const std::string& text) { context.draft.edit().rename(kind, index, text); });
}

bool show_asset_bar(EditorContext& context, Kind kind) {
    Ui& ui = context.ui;
    const Content& content = context.content();
    int& chosen = context.chosen(kind);
    if (!content.is_numbered &&
        ui.button(bar_button(ui, 0), Icon::add, "new " + name_of(kind) + " (ctrl+n)", ctrl('n')))
        context.dialog = prompt("name of the new " + name_of(kind), content.free_name(kind, name_of(kind)),
                                [&context, kind](const std::string& text) {
                                    context.chosen(kind) = context.draft.edit().add(kind, text);
                                });

    const std::vector<std::string> names = content.names(kind);
    const int count = static_cast<int>(names.size());
    if (count == 0) {
        ui.text("no " + name_of(kind) + " yet", {8, 56}, ink::white);
        ui.text("click + or press ctrl+n", {8, 64}, ink::lavender);
        return false;
    }
    const Rect label{17, bar_top, bar_button(ui, 0).x - 1, bar_top + 7};
    const int step = ui.button({8, bar_top}, Icon::right, "next " + name_of(kind) + " (])", ']') -
                     ui.button({0, bar_top}, Icon::left, "previous " + name_of(kind) + " ([)", '[') -
                     ui.wheel(label);
    chosen = std::clamp(chosen, 0, count - 1);
    const std::vector<int> assets = listed(content, kind);
    const int old_place =
        static_cast<int>(std::ranges::find(assets, shown_asset(context, kind)) - assets.begin());
    const int place = std::clamp(old_place + step, 0, static_cast<int>(assets.size()) - 1);
    if (place != old_place) chosen = assets[place];
    ui.fill(label, ink::black);
    if (ui.label_button(label, names[assets[place]], "list them all (ctrl+o)") || ui.typed(ctrl('o')))
        open_list(context, kind, assets, place);
    if (!content.is_numbered && (kind != Kind::sound || !content.is_sample(chosen)))
        show_changes(context, kind, names[assets[place]]);
    chosen = std::max(0, std::min(chosen, content.count(kind) - 1));
    return content.count(kind) > 0;
}

}  // namespace mote::editor
