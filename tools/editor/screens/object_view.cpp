#include "tools/editor/screens/object_view.hpp"

#include <algorithm>

#include "runtime/machine/font.hpp"
#include "runtime/machine/sprites.hpp"
#include "tools/editor/screens/text_field.hpp"

namespace mote::editor {

Rect box_of(const MapObject& object) {
    return Rect::sized({object.x.floor(), object.y.floor()}, std::max(0, object.w.floor()),
                       std::max(0, object.h.floor()));
}

int class_colour(const MapObject& object) {
    constexpr int colours[] = {ink::blue, ink::pink, ink::green, ink::orange, ink::red, ink::silver};
    size_t sum = 0;
    for (const uint8_t byte : object.class_name) sum += byte;
    return colours[sum % std::size(colours)];
}

ObjectView::ObjectView(EditorContext& context, const GridView& view)
    : context_(context), view_(view), sprites_(context.content().names(Kind::sprite)) {}

const Sprite* ObjectView::sprite_of(const MapObject& object) const {
    const std::optional<int> index = sprites_.find(object.class_name);
    return index ? &context_.content().assets.sprites[*index] : nullptr;
}

Point ObjectView::map_pixel(Point on_canvas) const {
    const Point reach = on_canvas - view_.origin;
    return {floor_quotient(reach.x * tile_side, view_.zoom), floor_quotient(reach.y * tile_side, view_.zoom)};
}

Rect ObjectView::to_canvas(Rect box) const {
    const auto scaled = [&](int pixels) { return floor_quotient(pixels * view_.zoom, tile_side); };
    return Rect::sized(view_.origin + Point{scaled(box.left), scaled(box.top)}, scaled(box.width()),
                       scaled(box.height()));
}

Rect ObjectView::on_canvas(const MapObject& object) const {
    constexpr int least = 3;
    Rect box = box_of(object);
    if (const Sprite* const sprite = sprite_of(object); sprite && box.width() == 0 && box.height() == 0)
        box = Rect::sized(box.corner(), sprite->frames[0].width, sprite->frames[0].height);
    box = to_canvas(box);
    return Rect::sized(box.corner(), std::max(least, box.width()), std::max(least, box.height()));
}

std::optional<int> ObjectView::object_at(std::span<const MapObject> objects, Point point) const {
    std::optional<int> found;
    int64_t least = INT64_MAX;
    for (int i = 0; i < std::ssize(objects); ++i) {
        const Rect area = on_canvas(objects[i]);
        const int64_t size = int64_t{area.width()} * area.height();
        if (!area.contains(point) || size > least) continue;
        found = i;
        least = size;
    }
    return found;
}

void ObjectView::draw(const MapObject& object, int colour) const {
    if (const Sprite* const sprite = sprite_of(object)) {
        const Bitmap& frame = current_frame(*sprite, context_.frame / context_.frames_per_update);
        context_.ui.stretch(frame, {0, 0, frame.width, frame.height},
                            to_canvas(Rect::sized(box_of(object).corner(), frame.width, frame.height)));
    }
    // The black keeps the box in view on tiles of its own colour.
    context_.ui.outline(grown(on_canvas(object), 2), ink::black);
    context_.ui.outline(grown(on_canvas(object), 1), colour);
}

void ObjectView::draw_labels(std::span<const MapObject> objects, const std::set<int>& chosen) const {
    constexpr size_t longest = 16;
    std::vector<Rect> taken;
    const auto label = [&](const MapObject& object, bool is_chosen) {
        const Rect box = on_canvas(object);
        if ((box & view_.area).empty()) return;
        const std::string words =
            to_glyphs(object.name.empty() ? object.class_name : object.name).substr(0, longest);
        const int width = glyph_width * static_cast<int>(words.size()) + 1, height = glyph_height + 1;
        const int top = box.top - height - 1 >= view_.area.top
                            ? box.top - height - 1
                            : std::min(box.bottom + 1, view_.area.bottom - height);
        const Rect area =
            Rect::sized({std::max(view_.area.left, std::min(box.left - 1, view_.area.right - width)), top},
                        width, height);
        const auto overlaps = [&](Rect other) { return !(other & area).empty(); };
        if (words.empty() || std::ranges::any_of(taken, overlaps)) return;
        taken.push_back(area);
        context_.ui.fill(area, ink::black);
        context_.ui.text(words, area.corner() + Point{1, 1}, is_chosen ? ink::yellow : class_colour(object));
    };
    for (const int i : chosen) label(objects[i], true);
    for (const MapObject& object : objects) label(object, false);
}

}  // namespace mote::editor
