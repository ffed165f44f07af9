// How a map's objects look, and where they are on the canvas.
#pragma once

#include <set>

#include "runtime/cart/names.hpp"
#include "tools/editor/screens/grid_editor.hpp"

namespace mote::editor {

Rect box_of(const MapObject& object);  // In whole pixels of the map.
int class_colour(const MapObject& object);

// It lasts for one frame.
class ObjectView {
public:
    ObjectView(EditorContext& context, const GridView& view);

    Point map_pixel(Point on_canvas) const;
    // An object with no size takes up that of its sprite, or else a few pixels, so that it can be clicked.
    Rect on_canvas(const MapObject& object) const;
    // The smallest object under a point of the canvas, so that one inside another can be reached.
    std::optional<int> object_at(std::span<const MapObject> objects, Point point) const;

    void draw(const MapObject& object, int colour) const;
    // A label that would cover another is left out. Those of the chosen objects come first.
    void draw_labels(std::span<const MapObject> objects, const std::set<int>& chosen) const;

private:
    const Sprite* sprite_of(const MapObject& object) const;
    Rect to_canvas(Rect box) const;

    EditorContext& context_;
    const GridView& view_;
    NameIndex sprites_;
};

}  // namespace mote::editor
