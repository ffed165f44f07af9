#include "tools/import/tiled_json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <pugixml.hpp>

#include "runtime/base/text.hpp"
#include "runtime/base/words.hpp"
#include "runtime/platform/paths.hpp"

namespace mote::tiled {
namespace {

constexpr int deepest_nesting = 32;

// From "0,0 8,-4".
Json points_as_json(std::string_view text) {
    Json points = Json::array();
    for (std::string_view point; !(point = words::take_word(text)).empty();) {
        const std::string_view x = words::take_until(point, ",");
        points.push_back({{"x", x}, {"y", point}});
    }
    return points;
}

// XML is first put in the shape that Tiled gives its JSON, so that one reader serves both.
Json as_json(pugi::xml_node node, int depth) {
    if (depth > deepest_nesting) refuse("its elements are nested too deeply");
    Json object = Json::object();
    for (const pugi::xml_attribute attribute : node.attributes())
        object[attribute.name()] = attribute.value();
    const std::string_view kind = node.name();
    if (kind == "layer") object["type"] = "tilelayer";
    if (kind == "objectgroup") object["type"] = kind;
    // Text of several lines is inside its element, and not in an attribute.
    if ((kind == "property" || kind == "item") && !node.text().empty()) object["value"] = node.text().get();
    if (kind == "text") object["text"] = node.text().get();
    if (kind == "chunk" || kind == "data") {
        object["data"] = node.child("tile").empty() ? Json(node.child_value()) : Json::array();
        for (const pugi::xml_node tile : node.children("tile"))
            object["data"].push_back(tile.attribute("gid").as_uint());
    }
    for (const pugi::xml_node child : node.children()) {
        const std::string name = child.name();
        if (name.empty()) continue;
        if (name == "data" || name == "properties" || name == "animation") {
            object.update(as_json(child, depth + 1));
        } else if (name == "image") {
            object["image"] = child.attribute("source").value();
            object["transparentcolor"] = child.attribute("trans").value();
            object["imagewidth"] = child.attribute("width").as_int();
            object["imageheight"] = child.attribute("height").as_int();
        } else if (name == "polygon" || name == "polyline") {
            object[name] = points_as_json(child.attribute("points").value());
        } else if (name == "ellipse") {
            object[name] = true;
        } else if (name == "item") {
            object["value"].push_back(as_json(child, depth + 1));
        } else if (name == "tileoffset" || name == "text" || kind == "template") {
            object[name] = as_json(child, depth + 1);
        } else if (name == "layer" || name == "group" || name == "objectgroup" || name == "imagelayer") {
            object["layers"].push_back(as_json(child, depth + 1));
        } else if (name == "property" || name == "frame") {
            object[name == "frame" ? "animation" : "properties"].push_back(as_json(child, depth + 1));
        } else if (name == "tileset" || name == "chunk" || name == "object" ||
                   (name == "tile" && kind == "tileset")) {
            object[name + "s"].push_back(as_json(child, depth + 1));
        }
    }
    return object;
}

}  // namespace

void refuse(const std::string& cause) {
    throw std::invalid_argument(cause);
}

Json parse(std::string_view text) {
    if (!text.substr(std::min(text.find_first_not_of(" \t\n"), text.size())).starts_with('<')) {
        return Json::parse(text, [](int depth, Json::parse_event_t, Json&) {
            if (depth > 2 * deepest_nesting) refuse("its values are nested too deeply");
            return true;
        });
    }
    pugi::xml_document document;
    const pugi::xml_parse_result result =
        document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!result) {
        refuse(fmt::format("line {}: {}", 1 + std::ranges::count(text.substr(0, result.offset), '\n'),
                           result.description()));
    }
    return as_json(document.document_element(), 0);
}

std::string text_in(const Json& object, const char* key) {
    const auto value = object.find(key);
    return value == object.end() ? "" : value->is_string() ? value->get<std::string>() : value->dump();
}

int64_t number_from(std::string_view text, std::string_view what, int64_t least, int64_t most) {
    int64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error == std::errc() && end == text.data() + text.size() && number >= least && number <= most)
        return number;
    refuse(fmt::format("{} is not a possible {}", quote(text), what));
}

int number_in(const Json& object, const char* key, int least) {
    return object.contains(key)
               ? static_cast<int>(number_from(text_in(object, key), key, least, largest_number))
               : 0;
}

double decimal_in(const Json& object, const char* key, double if_missing) {
    if (!object.contains(key)) return if_missing;
    const std::string text = text_in(object, key);
    char* end = nullptr;
    const double number = std::strtod(text.c_str(), &end);
    if (text.empty() || *end != '\0' || std::isnan(number) || std::abs(number) > largest_number)
        refuse(fmt::format("{} is not a possible {}", quote(text), key));
    return number;
}

bool flag_in(const Json& object, const char* key, bool if_missing) {
    return object.contains(key) ? text_in(object, key) != "0" && text_in(object, key) != "false" : if_missing;
}

std::optional<uint32_t> colour_in(const Json& object, const char* key) {
    const std::string text = text_in(object, key);
    if (text.empty()) return std::nullopt;
    const std::string_view digits = std::string_view(text).substr(text.starts_with('#') ? 1 : 0);
    uint32_t colour = 0;
    const char* const end = digits.data() + digits.size();
    if (std::from_chars(digits.data(), end, colour, 16).ptr != end ||
        (digits.size() != 6 && digits.size() != 8))
        refuse(fmt::format("{} is not a possible {}", quote(text), key));
    return digits.size() == 6 ? 0xff000000 | colour : colour;
}

const Json& list_in(const Json& object, const char* key) {
    static const Json none = Json::array();
    return object.contains(key) && object[key].is_array() ? object[key] : none;
}

std::string path_in(const Json& object, const char* key, const std::string& from) {
    const std::string name = text_in(object, key);
    return name.empty() ? "" : tidy_path(to_path(from).parent_path() / to_path(name));
}

}  // namespace mote::tiled
