#include "tools/editor/screens/layer_list.hpp"

#include <algorithm>
#include <utility>

#include "tools/editor/screens/asset_bar.hpp"

namespace mote::editor {
namespace {

// The chosen map's layers from the bottom up, and which of them is chosen.
struct LayerStack {
    explicit LayerStack(EditorContext& context)
        : maps(context.content().layers(context.chosen(Kind::map))),
          count(static_cast<int>(maps.size())),
          level(static_cast<int>(std::ranges::find(maps, context.chosen(Kind::map)) - maps.begin())) {}

    std::vector<int> maps;
    int count;
    int level;
};

void ask_for_layer(EditorContext& context) {
    const Content& content = context.content();
    const std::string& base = content.assets.maps[content.base_of(context.chosen(Kind::map))].name;
    context.dialog = prompt("name of the new layer", content.free_name(Kind::map, base + "_front"),
                            [&context](const std::string& name) {
                                context.chosen(Kind::map) =
                                    context.draft.edit().add_layer(context.chosen(Kind::map), name);
                            });
}

void choose_layer(EditorContext& context, int step) {
    const LayerStack stack(context);
    context.chosen(Kind::map) = stack.maps[std::clamp(stack.level + step, 0, stack.count - 1)];
}

void move_layer(EditorContext& context, int step) {
    const LayerStack stack(context);
    const int level = stack.level + step;
    if (step == 0 || level < 0 || level == stack.count) return;
    if (level == 0 || stack.level == 0) return context.tell("the map itself stays at the bottom");
    std::vector<TileMap>& maps = context.draft.edit().assets.maps;
    std::swap(maps[stack.maps[stack.level]], maps[stack.maps[level]]);
    context.chosen(Kind::map) = stack.maps[level];
}

void remove_layer(EditorContext& context) {
    const LayerStack stack(context);
    if (stack.level == 0) return context.tell("this is the map itself; the x beside its name deletes it");
    const int removed = stack.maps[stack.level], below = stack.maps[stack.level - 1];
    context.draft.edit().remove(Kind::map, removed);
    context.chosen(Kind::map) = below - (below > removed ? 1 : 0);
    context.tell("deleted; ctrl+z brings it back");
}

}  // namespace

void LayerList::toggle(const TileMap& layer) {
    if (hidden_.erase(layer.name) == 0) hidden_.insert(layer.name);
}

void LayerList::take_keys(EditorContext& context) {
    const Ui& ui = context.ui;
    if (ui.typed('n')) ask_for_layer(context);
    choose_layer(context, ui.typed('.') - ui.typed(','));
    move_layer(context, ui.typed('>') - ui.typed('<'));
    if (ui.typed('t')) toggle(context.content().assets.maps[context.chosen(Kind::map)]);
}

int LayerList::show(EditorContext& context, Rect area) {
    constexpr int pitch = 8;
    Ui& ui = context.ui;
    const std::vector<TileMap>& maps = context.content().assets.maps;
    int& chosen = context.chosen(Kind::map);
    ui.text("layers", area.corner() + Point{1, 1}, ink::lavender);
    const auto place = [&](int from_right) { return Point{area.right - 8 * from_right, area.top}; };
    if (ui.button(place(5), Icon::add, "new layer (n)")) ask_for_layer(context);
    move_layer(context, ui.button(place(4), Icon::up, "move the layer up (>)") -
                            ui.button(place(3), Icon::down, "move the layer down (<)"));
    if (ui.button(place(2), Icon::rename, "rename the layer")) ask_new_name(context, Kind::map, chosen);
    if (ui.button(place(1), Icon::remove, "delete the layer")) remove_layer(context);

    const int most_rows = area.height() / 2 / pitch - 1;
    choose_layer(context,
                 ui.wheel(Rect::sized(area.corner(), area.width(),
                                      pitch * (1 + std::min(LayerStack(context).count, most_rows)))));
    const LayerStack stack(context);
    const int rows = std::min(stack.count, most_rows),
              lowest = std::clamp(stack.level - rows / 2, 0, stack.count - rows);
    int y = area.top + pitch;
    ui.fill({area.left, y, area.right, y + rows * pitch}, ink::black);
    for (int level = lowest + rows - 1; level >= lowest; --level, y += pitch) {
        const TileMap& layer = maps[stack.maps[level]];
        if (ui.button({area.left, y}, is_shown(layer) ? Icon::eye : Icon::shut_eye,
                      "show or hide the layer (t)"))
            toggle(layer);
        if (ui.label_button({area.left + 8, y, area.right, y + 7}, layer.name, layer.name + " (, .)",
                            level == stack.level))
            chosen = stack.maps[level];
    }
    return y;
}

}  // namespace mote::editor
