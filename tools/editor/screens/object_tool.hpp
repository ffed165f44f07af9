// Places, selects, moves and resizes the objects of the chosen map.
#pragma once

#include "tools/editor/screens/object_view.hpp"

namespace mote::editor {

class ObjectTool {
public:
    // Call first in each frame. It drops a selection that undo or another map has made meaningless.
    void follow(EditorContext& context, bool is_in_use);
    void use(EditorContext& context, const GridView& view);
    void draw(EditorContext& context, const GridView& view, bool is_in_use) const;
    // The list for the panel. Returns the cell of an object that the user has just chosen from it.
    std::optional<Point> show_list(EditorContext& context, Rect area);

    const std::string& next_class() const { return next_.class_name; }
    void choose_sprite(EditorContext& context, int sprite);  // New objects take its name and its size.

private:
    struct Drag {
        enum class Action { place, move, resize };

        Action action = Action::move;
        int object = 0;
        Point press;   // On the canvas.
        Point anchor;  // In the map: where the press was or, of a resize, the corner that stays.
        std::vector<MapObject> before;
        bool has_moved = false;
    };

    std::span<const MapObject> objects(const EditorContext& context) const {
        return context.content().objects(map_);
    }
    std::vector<MapObject> copy_of_all(const EditorContext& context) const;
    std::vector<MapObject> selected(const EditorContext& context) const;
    MapObject next_at(Point corner) const;
    Point snapped(const Ui& ui, Point pixel) const;
    std::optional<Point> pointed_place(const Ui& ui, const GridView& view, const ObjectView& seen) const;

    void select(const EditorContext& context, int object);
    void set(EditorContext& context, std::vector<MapObject> changed);
    void add(EditorContext& context, std::vector<MapObject> added, std::optional<Point> corner);
    void place(EditorContext& context, Point corner);
    void duplicate(EditorContext& context, std::optional<Point> corner);
    void remove(EditorContext& context);
    void edit(EditorContext& context);
    int show_details(EditorContext& context, Rect area);
    void take_keys(EditorContext& context, std::optional<Point> pointed);
    void press(EditorContext& context, const ObjectView& seen, std::optional<Point> pointed);
    void go_on(EditorContext& context, const ObjectView& seen, Drag& drag);

    int map_ = -1;
    Rect map_pixels_;
    size_t count_ = 0;  // Of the objects, when they were last seen.
    std::set<int> selection_;
    MapObject next_;  // What a click places.
    bool has_next_ = false;
    int just_placed_ = -1;  // The selected object, if it is new and its form has not been accepted yet.
    std::optional<Drag> drag_;
    int first_listed_ = 0;
    int last_listed_choice_ = -1;
    // A second click on this object, soon after the first, opens it.
    int clicked_ = -1;
    int64_t clicked_frame_ = 0;
};

}  // namespace mote::editor
