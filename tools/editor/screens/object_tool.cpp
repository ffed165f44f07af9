#include "tools/editor/screens/object_tool.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "runtime/cart/p8scii.hpp"
#include "runtime/cart/sections.hpp"
#include "runtime/machine/map.hpp"
#include "tools/editor/editing/object_text.hpp"
#include "tools/editor/screens/object_form.hpp"
#include "tools/editor/screens/text_field.hpp"

namespace mote::editor {
namespace {

constexpr int list_pitch = 7;
constexpr int double_click_frames = 24;
constexpr int least_drag = 3;  // A hand that clicks moves a little too.

Fixed moved(Fixed value, int pixels) {
    const int64_t raw = value.raw + int64_t{pixels} * Fixed::whole(1).raw;
    return Fixed::bits(static_cast<int32_t>(std::clamp<int64_t>(raw, INT32_MIN, INT32_MAX)));
}

void move_object(MapObject& object, Point by) {
    object.x = moved(object.x, by.x);
    object.y = moved(object.y, by.y);
}

void set_box(MapObject& object, Rect box) {
    object.x = moved({}, box.left);
    object.y = moved({}, box.top);
    object.w = moved({}, box.width());
    object.h = moved({}, box.height());
}

int snap_step(const Ui& ui) {
    return ui.is_commanded() ? 1 : tile_side;
}

// Each is opposite the one that is as far from the other end.
std::array<Point, 4> corners_of(Rect box) {
    return {box.corner(), {box.right, box.top}, {box.left, box.bottom}, {box.right, box.bottom}};
}

// The handles lie on the corners of the outline.
Rect handle(Rect box, int corner) {
    return grown(Rect::sized(corners_of({box.left - 1, box.top - 1, box.right, box.bottom})[corner], 1, 1),
                 1);
}

}  // namespace

std::vector<MapObject> ObjectTool::copy_of_all(const EditorContext& context) const {
    const std::span<const MapObject> all = objects(context);
    return {all.begin(), all.end()};
}

std::vector<MapObject> ObjectTool::selected(const EditorContext& context) const {
    const std::span<const MapObject> all = objects(context);
    std::vector<MapObject> found;
    found.reserve(selection_.size());
    for (const int i : selection_) found.push_back(all[i]);
    return found;
}

MapObject ObjectTool::next_at(Point corner) const {
    MapObject object = next_;
    object.name.clear();
    object.x = moved({}, corner.x);
    object.y = moved({}, corner.y);
    std::erase_if(object.properties, [](const MapObject::Property& each) { return is_extension(each.key); });
    return object;
}

// The corner of the cell that a pixel is in, or the pixel itself if Ctrl is held. It is kept on the map.
Point ObjectTool::snapped(const Ui& ui, Point pixel) const {
    const int step = snap_step(ui);
    return {std::clamp(pixel.x, 0, map_pixels_.right - 1) / step * step,
            std::clamp(pixel.y, 0, map_pixels_.bottom - 1) / step * step};
}

std::optional<Point> ObjectTool::pointed_place(const Ui& ui, const GridView& view,
                                               const ObjectView& seen) const {
    const Point pixel = seen.map_pixel(ui.pointer());
    if (ui.ignores_input || !view.area.contains(ui.pointer()) || !map_pixels_.contains(pixel))
        return std::nullopt;
    return pixel;
}

void ObjectTool::follow(EditorContext& context, bool is_in_use) {
    const bool is_other_map = std::exchange(map_, context.chosen(Kind::map)) != map_;
    const TileMap& tiles = context.content().assets.maps[map_];
    map_pixels_ = {0, 0, tiles.width * tile_side, tiles.height * tile_side};
    const std::span<const MapObject> all = objects(context);
    if (std::exchange(count_, all.size()) != all.size() || is_other_map || !is_in_use) {
        selection_.clear();
        drag_.reset();
    }
    if (selection_.empty()) just_placed_ = -1;
    if (has_next_) return;
    const Fixed side = Fixed::whole(tile_side);
    next_ = all.empty() ? MapObject{.class_name = "object", .w = side, .h = side} : all.back();
}

void ObjectTool::choose_sprite(EditorContext& context, int sprite) {
    const Sprite& chosen = context.content().assets.sprites[sprite];
    next_ = {.class_name = chosen.name};
    set_box(next_, {0, 0, chosen.frames[0].width, chosen.frames[0].height});
    has_next_ = true;
    selection_.clear();
}

void ObjectTool::select(const EditorContext& context, int object) {
    if (object != just_placed_) just_placed_ = -1;
    selection_ = {object};
    next_ = objects(context)[object];
    has_next_ = true;
}

void ObjectTool::set(EditorContext& context, std::vector<MapObject> changed) {
    const size_t count = changed.size();
    context.draft.edit().set_objects(map_, std::move(changed));
    // A layer that loses its last object shows those of its base.
    count_ = objects(context).size();
    if (count != count_) selection_.clear();
}

// With a corner, the objects move together so that the first is there.
void ObjectTool::add(EditorContext& context, std::vector<MapObject> added, std::optional<Point> corner) {
    if (added.empty()) return;
    const Point by = corner ? *corner - box_of(added[0]).corner() : Point{};
    std::vector<MapObject> all = copy_of_all(context);
    const int first = static_cast<int>(all.size());
    for (MapObject& object : added) move_object(all.emplace_back(std::move(object)), by);
    set(context, std::move(all));
    select(context, first);
    for (size_t i = first; i < count_; ++i) selection_.insert(static_cast<int>(i));
}

void ObjectTool::place(EditorContext& context, Point corner) {
    add(context, {next_at(corner)}, {});
    just_placed_ = *selection_.begin();
}

void ObjectTool::duplicate(EditorContext& context, std::optional<Point> corner) {
    const std::vector<MapObject> copies = selected(context);
    if (copies.empty()) return;
    const Rect box = box_of(copies[0]);
    const bool is_beside = !corner || *corner == box.corner();
    add(context, copies, is_beside ? box.corner() + Point{std::max(tile_side, box.width()), 0} : *corner);
}

void ObjectTool::remove(EditorContext& context) {
    if (selection_.empty()) return;
    std::vector<MapObject> kept;
    for (int i = 0; const MapObject& object : objects(context))
        if (!selection_.contains(i++)) kept.push_back(object);
    selection_.clear();
    drag_.reset();
    set(context, std::move(kept));
}

void ObjectTool::edit(EditorContext& context) {
    if (selection_.size() != 1) return context.tell("select one object first");
    const int index = *selection_.begin();
    context.dialog = object_form(objects(context)[index], [this, &context, index](const MapObject& object) {
        std::vector<MapObject> all = copy_of_all(context);
        const MapObject before = std::exchange(all[index], object);
        // A new object has only borrowed its properties, and they mean nothing to another class.
        if (std::exchange(just_placed_, -1) == index && object.class_name != before.class_name) {
            std::erase_if(all[index].properties, [&](const MapObject::Property& each) {
                return std::ranges::count(before.properties, each) > 0;
            });
        }
        set(context, std::move(all));
        select(context, index);
    });
}

void ObjectTool::take_keys(EditorContext& context, std::optional<Point> pointed) {
    const Ui& ui = context.ui;
    // The Ctrl of Ctrl+V is no wish to go free of the grid.
    std::optional<Point> cell;
    if (pointed) cell = Point{pointed->x / tile_side * tile_side, pointed->y / tile_side * tile_side};
    if (ui.typed('\x1b')) selection_.clear();
    for (size_t i = 0; ui.typed(ctrl('a')) && i < count_; ++i) selection_.insert(static_cast<int>(i));
    if ((ui.typed(ctrl('c')) || ui.typed(ctrl('x'))) && !selection_.empty()) {
        context.copied = objects_as_lines(selected(context));
        context.tell(selection_.size() == 1 ? "copied the object"
                                            : "copied " + std::to_string(selection_.size()) + " objects");
    }
    if (ui.typed(ctrl('x')) || ui.pressed(Key::erase) || ui.typed('\b')) remove(context);
    if (!ui.pasted().empty()) add(context, objects_in_lines(readable(ui.pasted())), cell);
    if (ui.typed('d')) duplicate(context, cell);
    if (ui.typed('p') && cell) place(context, *cell);
    if (ui.is_shifted() && ui.arrows() != Point{} && !selection_.empty()) {
        std::vector<MapObject> all = copy_of_all(context);
        for (const int i : selection_) move_object(all[i], ui.arrows());
        set(context, std::move(all));
    }
    if (ui.typed('\r')) edit(context);
}

void ObjectTool::press(EditorContext& context, const ObjectView& seen, std::optional<Point> pointed) {
    const Ui& ui = context.ui;
    const auto begin = [&](Drag::Action action, int object, Point anchor) {
        drag_ = {action, object, ui.pointer(), anchor, copy_of_all(context)};
    };
    for (int corner = 0; selection_.size() == 1 && corner < 4; ++corner) {
        const MapObject& object = objects(context)[*selection_.begin()];
        if (handle(seen.on_canvas(object), corner).contains(ui.pointer()))
            return begin(Drag::Action::resize, *selection_.begin(), corners_of(box_of(object))[3 - corner]);
    }
    const std::optional<int> hit = seen.object_at(objects(context), ui.pointer());
    if (hit && ui.is_shifted()) {
        if (selection_.erase(*hit) == 0) selection_.insert(*hit);
    } else if (hit) {
        if (!selection_.contains(*hit)) select(context, *hit);
        begin(Drag::Action::move, *hit, seen.map_pixel(ui.pointer()));
    } else if (pointed && !ui.is_shifted()) {
        place(context, snapped(ui, *pointed));
        begin(Drag::Action::place, *selection_.begin(), *pointed);
    } else if (!ui.is_shifted()) {
        selection_.clear();
    }
}

void ObjectTool::go_on(EditorContext& context, const ObjectView& seen, Drag& drag) {
    const Ui& ui = context.ui;
    const Point reach = ui.pointer() - drag.press, pixel = seen.map_pixel(ui.pointer());
    const int step = snap_step(ui);
    drag.has_moved |= std::max(std::abs(reach.x), std::abs(reach.y)) >= std::min(step, least_drag);
    if (!drag.has_moved) return;

    std::vector<MapObject> all = drag.before;
    MapObject& object = all[drag.object];
    const Point half{step / 2, step / 2};
    if (drag.action == Drag::Action::move) {
        const Point corner = box_of(object).corner(),
                    by = snapped(ui, corner + pixel - drag.anchor + half) - corner;
        for (const int i : selection_) move_object(all[i], by);
    } else if (drag.action == Drag::Action::resize) {
        const auto edge = [&](int place, int most) {
            return std::clamp(place + step / 2, 0, most) / step * step;
        };
        const Rect box = Rect::spanning(
            drag.anchor, {edge(pixel.x, map_pixels_.right), edge(pixel.y, map_pixels_.bottom)});
        const auto side = [&](int spanned) { return spanned > 1 ? spanned - 1 : step; };
        set_box(object, Rect::sized(box.corner(), side(box.width()), side(box.height())));
    } else if (const Rect box = Rect::spanning(snapped(ui, drag.anchor), snapped(ui, pixel));
               box.area() > 1) {
        set_box(object, {box.left, box.top, box.right - 1 + step, box.bottom - 1 + step});
    }
    if (drag.action == Drag::Action::resize) next_ = object;
    set(context, std::move(all));
}

void ObjectTool::use(EditorContext& context, const GridView& view) {
    Ui& ui = context.ui;
    const ObjectView seen(context, view);
    const std::optional<Point> pointed = pointed_place(ui, view, seen);
    if (!ui.dragged(view.area) && !ui.released(view.area)) drag_.reset();
    if (!drag_) take_keys(context, pointed);
    if (ui.clicked(view.area) && !ui.held(Key::space)) press(context, seen, pointed);
    if (drag_) go_on(context, seen, *drag_);
    if (drag_ && ui.released(view.area)) {
        const int object = drag_->action == Drag::Action::move && !drag_->has_moved ? drag_->object : -1;
        drag_.reset();
        const bool is_soon =
            context.frame - std::exchange(clicked_frame_, context.frame) < double_click_frames;
        if (object >= 0) select(context, object);
        if (std::exchange(clicked_, object) == object && object >= 0 && is_soon) edit(context);
    }

    if (!ui.hover(view.area)) return;
    const std::optional<int> hit = drag_ ? drag_->object : seen.object_at(objects(context), ui.pointer());
    if (hit && ui.clicked(view.area, right_button)) {
        select(context, *hit);
        edit(context);
    }
    if (hit) ui.hint = write_object(objects(context)[*hit]);
    if (!hit && pointed) {
        const Point place = snapped(ui, *pointed);
        ui.hint = std::to_string(place.x) + "," + std::to_string(place.y) + " click or drag: new " +
                  next_.class_name + "; ctrl: off the grid";
    }
}

void ObjectTool::draw(EditorContext& context, const GridView& view, bool is_in_use) const {
    Ui& ui = context.ui;
    const ObjectView seen(context, view);
    const std::span<const MapObject> all = objects(context);
    for (const MapObject& object : all) seen.draw(object, class_colour(object));
    for (const int i : selection_) seen.draw(all[i], ink::yellow);
    const std::optional<Point> pointed = pointed_place(ui, view, seen);
    if (is_in_use && pointed && !ui.is_pointer_down() && !seen.object_at(all, ui.pointer()))
        seen.draw(next_at(snapped(ui, *pointed)), ink::white);
    // Labels would hide the tiles that are being painted.
    if (is_in_use || !ui.hover(view.area)) seen.draw_labels(all, selection_);
    for (int corner = 0; selection_.size() == 1 && corner < 4; ++corner)
        ui.fill(handle(seen.on_canvas(all[*selection_.begin()]), corner), ink::white);
}

// Lists the selected object's box and properties at the foot of the area, and returns the y of their top.
int ObjectTool::show_details(EditorContext& context, Rect area) {
    if (selection_.size() != 1) return area.bottom;
    Ui& ui = context.ui;
    const MapObject& object = objects(context)[*selection_.begin()];
    const int rows = std::min(1 + static_cast<int>(object.properties.size()), area.height() / 2 / list_pitch);
    area.top = area.bottom - rows * list_pitch;
    const Rect box = box_of(object);
    ui.clip(area);
    ui.text(fmt::format("{},{} {}x{}", box.left, box.top, box.width(), box.height()),
            area.corner() + Point{1, 2}, ink::lavender);
    for (int row = 1; row < rows; ++row) {
        const MapObject::Property& property = object.properties[row - 1];
        const int y = area.top + 2 + row * list_pitch,
                  x = ui.glyphs(to_glyphs(property.key + " "), {area.left + 1, y}, ink::green);
        ui.glyphs(to_glyphs(typed_value(property)), {x, y}, ink::white);
    }
    ui.clip(ui.bounds());
    ui.hover(area, "edit the object (enter)");
    if (ui.clicked(area)) edit(context);
    return area.top;
}

std::optional<Point> ObjectTool::show_list(EditorContext& context, Rect area) {
    Ui& ui = context.ui;
    if (!selection_.empty()) {
        if (ui.button({area.right - 24, area.top}, Icon::rename, "edit the object (enter)")) edit(context);
        if (ui.button({area.right - 16, area.top}, Icon::duplicate, "duplicate the object (d)"))
            duplicate(context, {});
        if (ui.button({area.right - 8, area.top}, Icon::remove, "delete the object (del)")) remove(context);
    }
    area.top += 8;
    area.bottom = show_details(context, area);
    ui.fill(area, ink::black);
    const std::span<const MapObject> all = objects(context);
    const int count = static_cast<int>(all.size()), rows = area.height() / list_pitch;
    const int choice = selection_.empty() ? -1 : *selection_.begin();
    if (std::exchange(last_listed_choice_, choice) != choice && choice >= 0)
        first_listed_ = std::clamp(first_listed_, choice - rows + 1, choice);
    first_listed_ = std::clamp(first_listed_ - ui.wheel(area), 0, std::max(0, count - rows));

    std::optional<Point> chosen;
    for (int i = first_listed_; i < std::min(count, first_listed_ + rows); ++i) {
        const Rect row = Rect::sized({area.left + 3, area.top + (i - first_listed_) * list_pitch},
                                     area.width() - 3, list_pitch);
        ui.fill({area.left, row.top + 1, area.left + 2, row.bottom - 1}, class_colour(all[i]));
        if (!ui.label_button(row, all[i].class_name + " " + all[i].name,
                             ui.hover(row) ? write_object(all[i]) : "", selection_.contains(i)))
            continue;
        if (choice == i && selection_.size() == 1) edit(context);
        select(context, i);
        chosen = Point{box_of(all[i]).left / tile_side, box_of(all[i]).top / tile_side};
    }
    return chosen;
}

}  // namespace mote::editor
