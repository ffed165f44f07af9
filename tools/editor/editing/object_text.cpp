#include "tools/editor/editing/object_text.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "runtime/base/cart_error.hpp"
#include "runtime/cart/sections.hpp"
#include "tools/editor/editing/content.hpp"

namespace mote::editor {
namespace {

using Property = MapObject::Property;

constexpr std::string_view before_value = "x=0 y=0 v=";

// What a cart would make of the text as a value, if anything.
std::optional<Property> as_in_a_cart(const std::string& value) try {
    const MapObject object = read_object({.text = std::string(before_value) + value});
    return object.properties.size() == 1 && trim(value) == value ? std::optional(object.properties[0])
                                                                 : std::nullopt;
} catch (const CartError&) {
    return std::nullopt;
}

bool is_long_number(const std::string& text) {
    return text.find_first_not_of("0123456789.+-") == text.npos && !text.empty() && !as_in_a_cart(text);
}

bool needs_quotes(const std::string& text) {
    const std::optional<Property> bare = as_in_a_cart(text);
    return text.find_first_of("\n\r\t") != text.npos || is_long_number(text) ||
           (bare && bare->type != Property::Type::text);
}

}  // namespace

std::string typed_value(const Property& property) {
    if (property.type == Property::Type::text && (is_extension(property.key) || !needs_quotes(property.text)))
        return property.text;
    return write_object({.properties = {{"v", property.type, property.number, property.text}}})
        .substr(before_value.size());
}

Property read_typed(const std::string& key, const std::string& value) {
    if (is_extension(key)) return {.key = key, .text = value};
    if (is_long_number(value)) throw Refusal(key + " is too large for a number; quotes make it a text");
    const std::optional<Property> read = as_in_a_cart(value);
    if (!read || (read->type == Property::Type::text && !needs_quotes(read->text)))
        return {.key = key, .text = value};
    return {key, read->type, read->number, read->text};
}

void check_object(const MapObject& object) {
    check_limit(limit::object_properties, object.properties.size());
    check_limit(limit::object_text, std::max(object.name.size(), object.class_name.size()));
    std::set<std::string> keys;
    for (const Property& property : object.properties) {
        check_limit(limit::object_text, std::max(property.key.size(), property.text.size()));
        if (is_object_field(property.key) || !keys.insert(property.key).second)
            throw Refusal("the object has " + quote(property.key) + " already");
    }
}

std::string objects_as_lines(std::span<const MapObject> objects) {
    std::string text;
    for (const MapObject& object : objects) text.append(write_object(object)).append("\n");
    return text;
}

std::vector<MapObject> objects_in_lines(std::string_view text) {
    std::vector<MapObject> objects;
    for (const Line& line : split_lines("the clipboard", text))
        if (!line.is_blank() && !line.is_comment() && !is_opener(line.text))
            objects.push_back(read_object(line));
    if (objects.empty()) throw Refusal("no objects to paste");
    return objects;
}

}  // namespace mote::editor
