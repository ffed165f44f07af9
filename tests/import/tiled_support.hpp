#pragma once

#include "runtime/cart/names.hpp"
#include "tests/import/support.hpp"
#include "tools/import/pictures.hpp"

namespace mote {

using Tags = std::vector<std::string>;

// Two tiles of `side` pixels: colour 1 with a 7 in its corner, and colour 2.
struct TiledFolder : ImportFolder {
    explicit TiledFolder(int side = 8) {
        std::vector<std::string> rows(side, std::string(side, '1') + std::string(side, '2'));
        rows[0][0] = '7';
        write("art/tiles.png", encode_png(bitmap_of(rows)));
    }

    // The sprites of a map's cells, row by row.
    std::string cells(const std::string& name) const {
        const Assets all = assets();
        std::string names;
        for (const int cell : find_named(all.maps, name)->cells)
            names += cell < 0 ? ". " : all.sprites[cell].name + " ";
        return names;
    }

    // Imports a map as m.tmx, or under another name.
    std::string import_map(const std::string& text, const std::string& name = "m") const {
        write(name + ".tmx", text);
        return import(name + ".tmx");
    }

    // One row of the map as it is exported, with a hex digit or a dot for each pixel.
    std::string pixel_row(int y) const {
        REQUIRE(mote("export game.cart seen.png --map m").exit == 0);
        const Bitmap picture = read_picture(path("seen.png"));
        std::string row;
        for (const uint8_t pixel : crop(picture, {0, y, picture.width, y + 1}).pixels)
            row += pixel == Bitmap::transparent ? '.' : digit_text(pixel);
        return row;
    }
};

inline std::string tmx(const std::string& layers, const std::string& side = "8") {
    const std::string size = " tilewidth='" + side + "' tileheight='" + side + "'";
    return "<?xml version='1.0'?>\n<map orientation='orthogonal'" + size +
           ">\n<tileset firstgid='1' name='T'" + size + "><image source='art/tiles.png'/></tileset>\n" +
           layers + "</map>";
}

inline std::string layer(const std::string& data) {
    return "<layer name='Ground' width='2' height='2'>" + data + "</layer>";
}

// A layer of 2x2 cells.
inline std::string csv_layer(const std::string& cells, const std::string& attributes = "name='Ground'") {
    return "<layer width='2' height='2' " + attributes + "><data encoding='csv'>" + cells + "</data></layer>";
}

inline std::string in_tileset(const std::string& map, const std::string& elements) {
    return replace_all(map, "</tileset>", elements + "</tileset>");
}

inline std::string named_tile(int id, const std::string& name, const std::string& type = "") {
    return "<tile id='" + std::to_string(id) + "' type='" + type +
           "'><properties><property name='name' value='" + name + "'/></properties></tile>";
}

}  // namespace mote
