#include "tools/import/tiled_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "runtime/base/base64.hpp"
#include "runtime/base/limits.hpp"
#include "runtime/base/text.hpp"
#include "runtime/machine/map.hpp"
#include "runtime/media/deflate.hpp"
#include "tools/import/tiled_json.hpp"
#include "tools/import/tiled_object_file.hpp"

namespace mote::tiled {
namespace {

constexpr int largest_cell = 64;

std::string unpack(const std::string& packed, const std::string& compression, size_t size) {
    if (compression.empty()) return packed;
    if (compression != "zlib" && compression != "gzip") {
        refuse(
            fmt::format("its layers are compressed with {}; choose CSV, zlib or gzip in the map's properties",
                        quote(compression)));
    }
    return inflate_bytes(packed, size);
}

std::vector<uint32_t> read_cells(const Json& data, const Json& layer, size_t count) {
    const auto cell_from = [](std::string_view text) {
        return static_cast<uint32_t>(number_from(text, "tile", 0, UINT32_MAX));
    };
    std::vector<uint32_t> cells;
    if (data.is_array()) {
        for (const Json& cell : data) cells.push_back(cell_from(cell.dump()));
        return cells;
    }
    std::string text = data.get<std::string>();
    std::erase_if(text, [](char c) { return c == ' ' || c == '\t' || c == '\n'; });
    if (text_in(layer, "encoding") == "base64") {
        const std::string bytes =
            unpack(from_base64(text).value_or(""), text_in(layer, "compression"), 4 * count);
        cells.resize(bytes.size() / 4);
        for (size_t i = 0; i < 4 * cells.size(); ++i)
            cells[i / 4] |= uint32_t{static_cast<uint8_t>(bytes[i])} << 8 * (i % 4);
        return cells;
    }
    for (size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        end = std::min(text.find(',', start), text.size());
        cells.push_back(cell_from(std::string_view(text).substr(start, end - start)));
    }
    return cells;
}

// The settings that a group hands down to its layers.
struct Inherited {
    double x = 0;
    double y = 0;
    uint32_t tint = no_tint;
    bool is_visible = true;
    bool has_effects = false;

    Inherited with(const Json& layer) const {
        const uint32_t own_tint = colour_in(layer, "tintcolor").value_or(no_tint);
        const double opacity = decimal_in(layer, "opacity", 1) * (own_tint >> 24) / 255;
        const std::string mode = text_in(layer, "mode");
        return {x + decimal_in(layer, "offsetx", 0), y + decimal_in(layer, "offsety", 0),
                tinted(tint, own_tint | 0xff000000),
                is_visible && flag_in(layer, "visible", true) && opacity > 0,
                has_effects || opacity < 1 || (!mode.empty() && mode != "normal") ||
                    decimal_in(layer, "parallaxx", 1) != 1 || decimal_in(layer, "parallaxy", 1) != 1};
    }
};

Layer::Chunk read_chunk(const Json& chunk, const Json& layer, size_t& total_cells) {
    const Point corner{number_in(chunk, "x", -largest_number), number_in(chunk, "y", -largest_number)};
    const Rect area = Rect::sized(corner, number_in(chunk, "width"), number_in(chunk, "height"));
    const uint64_t count = uint64_t(area.width()) * area.height();
    total_cells += std::min<uint64_t>(count, INT32_MAX);
    if (!limit::map_cells.allows(total_cells)) refuse(limit::map_cells.excess(total_cells));
    std::vector<uint32_t> cells = read_cells(chunk.at("data"), layer, count);
    if (cells.size() != count) {
        refuse(fmt::format("the layer {} has {} cells, not {}", quote(text_in(layer, "name")), cells.size(),
                           count));
    }
    return {area, std::move(cells)};
}

// In an infinite map, a layer with no tiles has a width and a height, but no chunks and no data.
bool has_data(const Json& layer) {
    const auto data = layer.find("data");
    if (data == layer.end()) return false;
    return data->is_string() ? text_in(layer, "data").find_first_not_of(" \t\n") != std::string::npos
                             : !data->empty();
}

void read_layers(const Json& parent, const Inherited& from_parent, Map& map, ObjectReader& objects,
                 size_t& total_cells) {
    for (const Json& entry : list_in(parent, "layers")) {
        const std::string name = text_in(entry, "name");
        const Inherited settings = from_parent.with(entry);
        if (text_in(entry, "type") == "objectgroup") {
            ObjectLayer& layer = map.object_layers.emplace_back(ObjectLayer{name, settings.is_visible});
            for (const Json& object : list_in(entry, "objects"))
                layer.objects.push_back(objects.read(object, settings.x, settings.y));
            continue;
        }
        if (text_in(entry, "type") != "tilelayer") {
            if (!entry.contains("layers")) map.other_layers.push_back(name);
            read_layers(entry, settings, map, objects, total_cells);
            continue;
        }
        Layer layer{
            .name = name,
            .offset = {static_cast<int>(std::lround(settings.x)), static_cast<int>(std::lround(settings.y))},
            .tint = settings.tint,
            .is_visible = settings.is_visible,
            .has_effects = settings.has_effects};
        map.is_infinite |= entry.contains("chunks");
        for (const Json& chunk : list_in(entry, "chunks"))
            layer.chunks.push_back(read_chunk(chunk, entry, total_cells));
        if (layer.chunks.empty() && (!map.is_infinite || has_data(entry)))
            layer.chunks.push_back(read_chunk(entry, entry, total_cells));
        std::erase_if(layer.chunks, [](const Layer::Chunk& chunk) { return chunk.cells.empty(); });
        map.layers.push_back(std::move(layer));
        map.check(limit::sections, map.layers.size());
    }
}

Tile read_tile(const Json& entry, const std::string& path) {
    Tile tile{.image = path_in(entry, "image", path),
              .part = Rect::sized({number_in(entry, "x"), number_in(entry, "y")}, number_in(entry, "width"),
                                  number_in(entry, "height"))};
    tile.size = tile.part.empty() ? Point{number_in(entry, "imagewidth"), number_in(entry, "imageheight")}
                                  : Point{tile.part.width(), tile.part.height()};
    tile.class_name = class_in(entry);
    tile.properties = read_properties(entry);
    tile.properties.erase("name");
    for (const char* key : {"type", "class"}) {
        if (!text_in(entry, key).empty()) tile.tags.push_back(text_in(entry, key));
    }
    for (const Json& property : list_in(entry, "properties")) {
        if (text_in(property, "name") == "name") tile.name = text_in(property, "value");
        if (text_in(property, "type") == "bool" && text_in(property, "value") == "true")
            tile.tags.push_back(text_in(property, "name"));
    }
    for (const Json& frame : list_in(entry, "animation"))
        tile.animation.push_back({number_in(frame, "tileid"), number_in(frame, "duration")});
    return tile;
}

// Before version 1.2, Tiled's JSON kept tiles and their properties in objects, with the tile's id as the key.
void read_keyed_tiles(const Json& entry, const std::string& path, Tileset& tileset) {
    const auto each_in = [&](const char* key, auto read) {
        if (!entry.contains(key) || !entry[key].is_object()) return;
        for (const auto& item : entry[key].items())
            read(tileset.tiles[static_cast<int>(number_from(item.key(), "id", 0, largest_number))],
                 item.value());
    };
    each_in("tiles", [&](Tile& tile, const Json& value) { tile = read_tile(value, path); });
    each_in("tileproperties", [](Tile& tile, const Json& properties) {
        tile.name = text_in(properties, "name");
        tile.properties = read_properties({{"properties", properties}});
        tile.properties.erase("name");
        for (const auto& property : properties.items())
            if (property.value() == true) tile.tags.push_back(property.key());
    });
}

Tileset read_tileset(const Json& entry, const std::string& path) {
    Tileset tileset{.name = text_in(entry, "name"),
                    .image = path_in(entry, "image", path),
                    .transparent_colour = colour_in(entry, "transparentcolor"),
                    .tile_size = {number_in(entry, "tilewidth"), number_in(entry, "tileheight")},
                    .margin = number_in(entry, "margin"),
                    .spacing = number_in(entry, "spacing"),
                    .fills_cell = text_in(entry, "tilerendersize") == "grid",
                    .keeps_shape = text_in(entry, "fillmode") == "preserve-aspect-fit",
                    .object_alignment = text_in(entry, "objectalignment")};
    if (const auto offset = entry.find("tileoffset"); offset != entry.end())
        tileset.offset = {number_in(*offset, "x", -largest_number), number_in(*offset, "y", -largest_number)};
    for (const Json& tile : list_in(entry, "tiles"))
        tileset.tiles[number_in(tile, "id")] = read_tile(tile, path);
    read_keyed_tiles(entry, path, tileset);
    return tileset;
}

// `entry` is the tileset, or names its file. `from` is the path of the file that holds `entry`.
Tileset follow_tileset(const Json& entry, const std::string& from, const SourceReader& read) {
    const std::string file = path_in(entry, "source", from);
    const auto from_file = [&] { return read_tileset(parse(decode_text(read(file))), file); };
    Tileset tileset = file.empty() ? read_tileset(entry, from) : reading(file, from_file);
    tileset.first_number = number_in(entry, "firstgid");
    tileset.is_embedded = file.empty();
    return tileset;
}

Map read_grid(const Json& root, const std::string& path) {
    if (const std::string orientation = text_in(root, "orientation"); orientation != "orthogonal") {
        refuse(orientation.empty()
                   ? "this is not a Tiled map"
                   : "only an orthogonal map can be imported, and this is " + quote(orientation));
    }
    const Point size{number_in(root, "tilewidth"), number_in(root, "tileheight")};
    for (const int side : {size.x, size.y}) {
        if (side > 0 && side % tile_side == 0 && side <= largest_cell) continue;
        refuse(fmt::format("its tiles are {}x{}; each side must be 8, or a multiple of 8 up to {}", size.x,
                           size.y, largest_cell));
    }
    const std::string order = text_in(root, "renderorder");
    return {.path = path,
            .cell_size = size,
            .is_infinite = flag_in(root, "infinite", false),
            .drawing_order = {order.starts_with("left") ? -1 : 1, order.ends_with("up") ? -1 : 1}};
}

}  // namespace

uint32_t tinted(uint32_t colour, uint32_t tint) {
    uint32_t result = 0;
    for (const int shift : {24, 16, 8, 0})
        result |= ((colour >> shift & 0xff) * (tint >> shift & 0xff) + 127) / 255 << shift;
    return result;
}

void Map::refuse(const std::string& cause) const {
    throw FileError(path, cause);
}

void Map::check(const Limit& limit, size_t amount) const {
    if (!limit.allows(amount)) refuse(limit.excess(amount));
}

const Tileset& Map::tileset_of(uint32_t number) const {
    const auto next = std::ranges::upper_bound(tilesets, number, {}, &Tileset::first_number);
    if (next == tilesets.begin()) refuse(fmt::format("no tileset has tile {}", number));
    return *(next - 1);
}

const Tile& Tileset::tile(int id) const {
    static const Tile plain;
    const auto found = tiles.find(id);
    return found == tiles.end() ? plain : found->second;
}

bool is_map(std::string_view text) {
    const size_t start = text.find_first_not_of(" \t\n");
    if (start == std::string_view::npos) return false;
    return text[start] == '{' || (text[start] == '<' && text.find("<map") != std::string_view::npos);
}

Map read_map(const std::string& path, std::string_view text, const SourceReader& read) {
    return reading(path, [&] {
        const Json root = parse(text);
        Map map = read_grid(root, path);
        map.read = read;
        for (const Json& entry : list_in(root, "tilesets"))
            map.tilesets.push_back(follow_tileset(entry, path, read));
        std::ranges::stable_sort(map.tilesets, {}, &Tileset::first_number);
        ObjectReader objects(map, [&](const Json& entry, const std::string& from) {
            return follow_tileset(entry, from, read);
        });
        size_t total_cells = 0;
        read_layers(root, {}, map, objects, total_cells);
        // Objects belong to a map, so a file that has nothing else gives an empty one.
        if (map.layers.empty() && !map.object_layers.empty())
            map.layers.push_back({.chunks = {{{0, 0, number_in(root, "width"), number_in(root, "height")}}}});
        return map;
    });
}

}  // namespace mote::tiled
