#include "tools/import/tiled_object_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "runtime/base/text.hpp"

namespace mote::tiled {
namespace {

// Each object gets a copy of what its template and its tile have.
constexpr Limit copied_bytes{32 << 20, "bytes that objects take from their templates and tiles"};

struct Offset {
    double x = 0;
    double y = 0;
};

void add_properties(const Json& members, const std::string& prefix, Properties& properties);

// JSON gives the members of a class no type, and their values tell it.
void add_property(const std::string& name, const std::string& type, const Json& value,
                  Properties& properties) {
    if (value.is_structured()) {
        if (!limit::name_length.allows(name.size())) refuse(limit::name_length.excess(name.size()));
        return add_properties(value, name + "_", properties);
    }
    if (type == "class" || type == "list") return;
    const std::string text = value.is_string() ? value.get<std::string>()
                             : value.is_null() ? ""
                                               : value.dump();
    if (type == "object") {
        if (const int id = parse_count(text).value_or(0); id > 0) properties[name] = ObjectLink{id};
    } else if (type == "bool" || value.is_boolean()) {
        properties[name] = text == "true";
    } else if (type == "int" || type == "float" || value.is_number()) {
        properties[name] = std::strtod(text.c_str(), nullptr);
    } else {
        properties[name] = text;
    }
}

// `members` is a list of properties, a list of a list's items, or an object of values by their names.
void add_properties(const Json& members, const std::string& prefix, Properties& properties) {
    static const Json no_value;
    for (int number = 1; const auto& item : members.items()) {
        const Json& member = item.value();
        if (members.is_object()) {
            add_property(prefix + item.key(), "", member, properties);
            continue;
        }
        const std::string name = member.contains("name") ? text_in(member, "name") : std::to_string(number++);
        const auto value = member.find(member.contains("properties") ? "properties" : "value");
        add_property(prefix + name, text_in(member, "type"), value != member.end() ? *value : no_value,
                     properties);
    }
}

size_t bytes_in(const Tile& tile) {
    constexpr size_t for_each_property = 32;
    size_t bytes = tile.class_name.size();
    for (const auto& [name, value] : tile.properties) {
        const auto* text = std::get_if<std::string>(&value);
        bytes += for_each_property + name.size() + (text != nullptr ? text->size() : 0);
    }
    return bytes;
}

// Where an object's own x and y are in its tile, as parts of its width and height.
Offset anchor_of(std::string_view alignment) {
    if (alignment.empty() || alignment == "unspecified") return {0, 1};
    return {alignment.ends_with("left")    ? 0
            : alignment.ends_with("right") ? 1
                                           : 0.5,
            alignment.starts_with("top")      ? 0
            : alignment.starts_with("bottom") ? 1
                                              : 0.5};
}

std::vector<Offset> corners_of(Offset corner, Offset size) {
    const Offset end{corner.x + size.x, corner.y + size.y};
    return {corner, {end.x, corner.y}, end, {corner.x, end.y}};
}

// The tile may be stretched, and its tileset's offset is stretched with it.
std::vector<Offset> outline_of_tile(const Tileset& tileset, const Tile& tile, Offset size) {
    const Point pixels = tile.size == Point{} ? tileset.tile_size : tile.size;
    const Offset own{std::max(pixels.x, 1) * 1.0, std::max(pixels.y, 1) * 1.0};
    if (size.x == 0 || size.y == 0) size = own;
    const Offset anchor = anchor_of(tileset.object_alignment);
    return corners_of(
        {size.x * (tileset.offset.x / own.x - anchor.x), size.y * (tileset.offset.y / own.y - anchor.y)},
        size);
}

std::vector<Offset> outline_of_shape(const Json& fields, Offset size) {
    std::vector<Offset> points;
    for (const Json& point : list_in(fields, fields.contains("polygon") ? "polygon" : "polyline"))
        points.push_back({decimal_in(point, "x", 0), decimal_in(point, "y", 0)});
    return points.empty() ? corners_of({}, size) : points;
}

// `outline` is from the object's own x and y, around which it is turned clockwise.
void set_box(Object& object, Offset place, std::vector<Offset> outline, double degrees, bool is_ellipse) {
    const double angle = degrees * std::numbers::pi / 180, cosine = std::cos(angle), sine = std::sin(angle);
    const Offset size = outline.size() > 2 ? outline[2] : Offset{};
    for (Offset& point : outline)
        point = {place.x + point.x * cosine - point.y * sine, place.y + point.x * sine + point.y * cosine};
    const auto [left, right] = std::ranges::minmax(outline, {}, &Offset::x);
    const auto [top, bottom] = std::ranges::minmax(outline, {}, &Offset::y);
    // An ellipse that is turned does not reach the corners of its box.
    object.width = is_ellipse ? std::hypot(size.x * cosine, size.y * sine) : right.x - left.x;
    object.height = is_ellipse ? std::hypot(size.x * sine, size.y * cosine) : bottom.y - top.y;
    object.left = (left.x + right.x - object.width) / 2;
    object.top = (top.y + bottom.y - object.height) / 2;
}

}  // namespace

// Only Tiled 1.9 calls it "class".
std::string class_in(const Json& owner) {
    const std::string type = text_in(owner, "type");
    return type.empty() ? text_in(owner, "class") : type;
}

Properties read_properties(const Json& owner) {
    Properties properties;
    if (const auto list = owner.find("properties"); list != owner.end() && list->is_structured())
        add_properties(*list, "", properties);
    return properties;
}

Object ObjectReader::read(const Json& entry, double offset_x, double offset_y) {
    static const Template none{Json::object()};
    const Template& base =
        entry.contains("template") ? template_at(path_in(entry, "template", map_.path)) : none;
    count_bytes(base.size);
    Json fields = base.object;
    fields.update(entry);

    // `merge` adds only what is not there yet.
    Object object{.id = static_cast<int>(
                      entry.contains("id") ? number_from(text_in(entry, "id"), "id", 0, INT32_MAX) : 0),
                  .name = text_in(fields, "name"),
                  .class_name = class_in(class_in(entry).empty() ? base.object : entry),
                  .properties = read_properties(entry)};
    object.properties.merge(read_properties(base.object));
    if (fields.contains("text")) object.properties.try_emplace("text", text_in(fields["text"], "text"));

    const Offset size{decimal_in(fields, "width", 0), decimal_in(fields, "height", 0)};
    std::vector<Offset> outline = outline_of_shape(fields, size);
    const auto number = static_cast<uint32_t>(
        fields.contains("gid") ? number_from(text_in(fields, "gid"), "tile", 0, UINT32_MAX) & number_mask
                               : 0);
    if (number != 0) {
        const bool is_templates = !entry.contains("gid") && base.tileset != nullptr;
        const Tileset& tileset = is_templates ? *base.tileset : map_.tileset_of(number);
        const Tile& tile = tileset.tile(
            static_cast<int>(number - (is_templates ? base.first_number : tileset.first_number)));
        count_bytes(bytes_in(tile));
        object.properties.insert(tile.properties.begin(), tile.properties.end());
        if (object.class_name.empty()) object.class_name = tile.class_name;
        outline = outline_of_tile(tileset, tile, size);
    }
    set_box(object, {offset_x + decimal_in(fields, "x", 0), offset_y + decimal_in(fields, "y", 0)}, outline,
            decimal_in(fields, "rotation", 0), number == 0 && flag_in(fields, "ellipse", false));
    return object;
}

const ObjectReader::Template& ObjectReader::template_at(const std::string& path) {
    if (const auto known = templates_.find(path); known != templates_.end()) return known->second;
    return templates_[path] = reading(path, [&] {
               const std::string text = decode_text(map_.read(path));
               const Json root = parse(text);
               if (!root.contains("object") || !root["object"].is_object())
                   refuse("this is not a Tiled template");
               Template made{root["object"], text.size()};
               if (const auto entry = root.find("tileset"); entry != root.end()) {
                   const auto [tileset, is_new] = tilesets_.try_emplace(path_in(*entry, "source", path));
                   if (is_new) tileset->second = read_tileset_(*entry, path);
                   made.tileset = &tileset->second;
                   made.first_number = number_in(*entry, "firstgid");
               }
               return made;
           });
}

void ObjectReader::count_bytes(size_t more) {
    map_.check(copied_bytes, bytes_ += more);
}

}  // namespace mote::tiled
