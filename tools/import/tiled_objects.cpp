// An imported object has the property `x-tiled`, with its layer and its id in Tiled, as in x-tiled=things:12.
// The next import replaces the objects that have one. If two have the same, the second is the user's copy.
#include "tools/import/tiled_objects.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "runtime/cart/sections.hpp"
#include "tools/import/tiled_marks.hpp"

namespace mote::tiled {
namespace {

using Property = MapObject::Property;

// It goes by way of text, so that 0.1 from Tiled equals 0.1 in the cart's code.
std::optional<Fixed> to_fixed(double number) {
    const bool is_in_range = number >= INT16_MIN && number < INT16_MAX + 0.99999;
    return is_in_range ? parse_number(fmt::format("{:.9f}", number)) : std::nullopt;
}

bool is_mark(const Property& property) {
    return lower_case(property.key) == mark_key;
}

std::string mark_on(const MapObject& object) {
    const auto mark = std::ranges::find_if(object.properties, is_mark);
    return mark == object.properties.end() ? "" : mark->text;
}

// The fresh objects take the places of the imported ones, so that the user's own stay on their lines.
std::vector<MapObject> merged(const std::vector<MapObject>& old, const std::vector<MapObject>& fresh) {
    std::vector<MapObject> objects;
    std::set<std::string> marks;
    std::optional<ptrdiff_t> after_imported;
    auto next = fresh.begin();
    for (const MapObject& object : old) {
        if (const std::string mark = mark_on(object); mark.empty() || !marks.insert(mark).second) {
            std::erase_if(objects.emplace_back(object).properties, is_mark);
        } else if (next != fresh.end()) {
            objects.push_back(*next++);
            after_imported = std::ssize(objects);
        }
    }
    objects.insert(objects.begin() + after_imported.value_or(std::ssize(objects)), next, fresh.end());
    return objects;
}

class ObjectImporter {
public:
    ObjectImporter(const Map& map, Point corner) : map_(map), corner_(corner) {
        for (const ObjectLayer& layer : map.object_layers) {
            for (const Object& object : layer.objects) {
                for (const auto& [key, value] : object.properties)
                    if (const auto* link = std::get_if<ObjectLink>(&value)) linked_ids_.insert(link->id);
            }
        }
    }

    // A hidden layer that the cart has is kept up to date, since the game may use it.
    std::vector<MapObject> convert_layers(const std::vector<MapObject>& old) {
        std::set<std::string> known;
        for (const MapObject& object : old) known.emplace(split_at(mark_on(object), ':').front());
        std::vector<MapObject> objects;
        std::map<std::string, int> keys, marks;
        for (const ObjectLayer& layer : map_.object_layers) {
            const std::string key = take_name(valid_name(layer.name), keys);
            if (!layer.is_visible && !known.contains(key)) {
                notes_.push_back(fmt::format("left out the layer {}, which is hidden", quote(layer.name)));
                continue;
            }
            for (const Object& object : layer.objects) {
                if (auto made = convert(object, take_name(fmt::format("{}:{}", key, object.id), marks)))
                    objects.push_back(std::move(*made));
            }
        }
        return objects;
    }

    const std::vector<std::string>& notes() const { return notes_; }

private:
    std::optional<MapObject> convert(const Object& object, const std::string& mark) {
        const auto x = to_fixed(object.left - corner_.x), y = to_fixed(object.top - corner_.y);
        const auto width = to_fixed(object.width), height = to_fixed(object.height);
        if (!x || !y || !width || !height) {
            notes_.push_back(
                fmt::format("left out object {}, whose box is past the console's numbers, which end at 32767",
                            object.id));
            return std::nullopt;
        }
        MapObject made{object.name, object.class_name, *x, *y, *width, *height};
        Properties properties = object.properties;
        if (linked_ids_.contains(object.id)) properties.try_emplace("id", ObjectLink{object.id});
        for (const auto& [key, value] : properties) {
            const char* obstacle = add_field(made, key, value);
            // Many objects may have it from one tile.
            if (obstacle != nullptr && told_.emplace(key, obstacle).second)
                notes_.push_back(fmt::format("left out the property {}, first on object {}: {}", quote(key),
                                             object.id, obstacle));
        }
        made.properties.push_back({.key = std::string(mark_key), .text = mark});
        map_.check(limit::object_properties, made.properties.size());
        return made;
    }

    // Returns why it cannot, or null.
    static const char* add_field(MapObject& object, const std::string& key,
                                 const Properties::mapped_type& value) {
        if (is_object_field(key)) return "every object has a field of that name; rename it in Tiled";
        if (is_extension(key)) return "a game does not see a name that starts with x-; rename it in Tiled";
        if (const auto* text = std::get_if<std::string>(&value)) {
            if (!limit::object_text.allows(text->size())) return "its text is longer than 4096 bytes";
            object.properties.push_back({.key = key, .text = *text});
        } else if (const auto* flag = std::get_if<bool>(&value)) {
            object.properties.push_back({key, Property::Type::boolean, Fixed::whole(*flag ? 1 : 0)});
        } else {
            const auto* link = std::get_if<ObjectLink>(&value);
            const auto number = to_fixed(link != nullptr ? link->id : std::get<double>(value));
            if (!number) return "the console's numbers are from -32768 to 32767; make it a string in Tiled";
            object.properties.push_back({key, Property::Type::number, *number});
        }
        return nullptr;
    }

    const Map& map_;
    Point corner_;
    std::set<int> linked_ids_;
    std::set<std::pair<std::string, std::string>> told_;
    std::vector<std::string> notes_;
};

}  // namespace

std::vector<std::string> import_objects(Document& cart, const Map& map, const std::string& name,
                                        Point corner) {
    const Section* section = cart.find("objects", name);
    const ObjectList old = section != nullptr ? read_objects(*section) : ObjectList{name};
    ObjectImporter importer(map, corner);
    const std::vector<MapObject> fresh = importer.convert_layers(old.objects);
    const ObjectList list{name, merged(old.objects, fresh)};
    map.check(limit::map_objects, list.objects.size());
    if (list != old)
        section != nullptr ? cart.replace(*section, revise_objects(*section, list))
                           : cart.put(write_objects(list));

    std::vector<std::string> done = importer.notes();
    if (!fresh.empty() || list != old)
        done.insert(done.begin(),
                    fmt::format("wrote {} for the map {}", counted(fresh.size(), "object"), name));
    return done;
}

}  // namespace mote::tiled
