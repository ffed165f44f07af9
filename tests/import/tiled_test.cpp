#include <stb_image_write.h>

#include "tests/import/tiled_support.hpp"

using namespace mote;

TEST_CASE("every way that Tiled stores a layer gives the same map") {
    for (const char* data :
         {"<data encoding='csv'>\n1,0,\n2,1\n</data>",
          "<data><tile gid='1'/><tile/><tile gid='2'/><tile gid='1'/></data>",
          "<data encoding='base64'>\n AQAAAAAAAAACAAAAAQAAAA==\n</data>",
          "<data encoding='base64' compression='zlib'>eJxjZIAAJiBmBGIAADQABQ==</data>",
          "<data encoding='base64' compression='gzip'>H4sIAAAAAAACA2NkgAAmIGYEYgDcukq4EAAAAA==</data>",
          ("<data encoding='csv'><chunk x='0' y='0' width='2' height='1'>1,0</chunk>"
           "<chunk x='0' y='1' width='2' height='1'>2,1</chunk></data>")}) {
        CAPTURE(data);
        const TiledFolder here;
        here.write("Level 1.tmx", tmx(layer(data)));
        CHECK(here.import("'Level 1.tmx'") ==
              "wrote 2 sprites for its tiles\nadded map level_1: 2x2 cells\n");
        CHECK(here.cells("level_1") == "t_0 . t_1 t_0 ");
    }
}

TEST_CASE("a JSON map brings names, tags, animation, flips and more layers from a tileset of its own") {
    const TiledFolder here;
    here.write("art/set.tsx",
               R"(<tileset name="set" tilewidth="8" tileheight="8"><image source="tiles.png" trans="fff1e8"/>
        <tile id="0" class="Solid"><properties><property name="name" value="Wall"/></properties></tile>
        <tile id="1"><animation><frame tileid="1" duration="100"/><frame tileid="0" duration="100"/></animation></tile>
        </tileset>)");
    here.write("cave.tmj", R"({"orientation": "orthogonal", "tilewidth": 8, "tileheight": 8,
        "tilesets": [{"firstgid": 5, "source": "art/set.tsx"}],
        "layers": [{"type": "tilelayer", "width": 2, "height": 1, "data": [5, 2147483653]},
                   {"type": "imagelayer", "name": "sky"},
                   {"type": "group", "layers": [{"type": "tilelayer", "name": "Top", "width": 2, "height": 1, "data": [0, 6]}]}]})");
    CHECK(contains(here.import("cave.tmj"), "left out the layer 'sky'"));
    CHECK(here.cells("cave") == "wall wall_h ");
    CHECK(here.cells("cave_top") == ". set_1 ");
    CHECK(here.sprite("wall").tags == std::vector<std::string>{"solid"});
    CHECK(here.sprite("wall_h").frames.at(0).pixels.at(7) == Bitmap::transparent);
    CHECK(here.sprite("wall_h").frames.at(0).pixels.at(0) == 1);
    CHECK(here.sprite("set_1").frames.size() == 2);
    CHECK(here.sprite("set_1").ticks == 6);

    const auto once = here.read("game.cart");
    here.import("cave.tmj");
    CHECK(here.read("game.cart") == once);
}

TEST_CASE("a tag is given once, and names that would run together are refused") {
    const TiledFolder here;
    const auto import_with = [&](const std::string& property) {
        const std::string tile =
            "<tile id='0' class='Solid'><properties><property " + property + "/></properties></tile>";
        here.write("m.tmx", replace_all(tmx(layer("<data encoding='csv'>1,1,1,1</data>")), "</tileset>",
                                        tile + "</tileset>"));
        return here.import("m.tmx");
    };
    CHECK(contains(import_with("name='жар' type='bool' value='true'"), "has no letter from a to z"));
    CHECK(contains(import_with("name='name' value='стена'"), "has no letter from a to z"));
    import_with("name='solid' type='bool' value='true'");
    CHECK(here.sprite("t_0").tags == std::vector<std::string>{"solid"});
}

TEST_CASE("a tile of 16 pixels becomes four cells") {
    const TiledFolder here(16);
    here.write("m.tmx", tmx("<layer width='1' height='1'><data encoding='csv'>1</data></layer>", "16"));
    here.import("m.tmx");
    CHECK(here.cells("m") == "t_0_0 t_0_1 t_0_2 t_0_3 ");
}

TEST_CASE("a map that cannot be imported says why") {
    const TiledFolder here;
    const auto refusal = [&](const std::string& text) {
        here.write("m.tmx", text);
        return here.import("m.tmx");
    };
    CHECK(refusal(tmx(layer("<data encoding='csv'>1,1,1</data>"))) ==
          "m.tmx: the layer 'Ground' has 3 cells, not 4\n");
    CHECK(refusal(tmx(layer("<data encoding='csv'>1,1,1,9</data>"))) ==
          "m.tmx: tile 8 lies outside art/tiles.png\n");
    CHECK(contains(refusal(tmx(layer("<data encoding='base64' compression='zstd'/>"))),
                   "choose CSV, zlib or gzip"));
    CHECK(contains(refusal(tmx("", "12")), "its tiles are 12x12"));
    CHECK(refusal(tmx("<layer>")).starts_with("m.tmx: line 4: "));
    CHECK(contains(refusal("{\"orientation\": \n"), "line 2"));
    CHECK(here.read("game.cart") == ImportFolder::start);
}

TEST_CASE_FIXTURE(TiledFolder, "a layer is moved by its offset and those of its groups") {
    import_map(tmx("<group offsetx='16'>" + csv_layer("1,0,0,0", "offsetx='-8' offsety='8'") + "</group>"));
    CHECK(cells("m") == ". . . . t_0 . . . . ");

    import_map(tmx(csv_layer("1,2,0,0", "offsetx='2.8'")));
    CHECK(pixel_row(0) == "...7111111122222222.....");

    const std::string leftwards = tmx(csv_layer("1,2,0,0", "offsetx='-8'"));
    CHECK(contains(import_map(leftwards), "would move every cell"));
    CHECK(contains(import_map(leftwards, "wide"), "corner is at -1,0 in Tiled"));
    CHECK(cells("wide") == "t_0 t_1 . . . . ");
}

TEST_CASE_FIXTURE(TiledFolder, "a hidden layer is left out, unless the cart has it already") {
    const auto layers = [](const std::string& walls, const std::string& settings) {
        return tmx("<group visible='0'>" + csv_layer("2,2,2,2", "name='sketch'") + "</group>" +
                   csv_layer("1,0,0,0") + csv_layer(walls, "name='walls' " + settings));
    };
    CHECK(contains(import_map(layers("2,0,0,0", "visible='0'")), "the layer 'sketch', which is hidden"));
    CHECK(names_of(assets().maps) == Tags{"m"});
    CHECK(cells("m") == "t_0 . . . ");

    import_map(layers("2,0,0,0", ""));
    import_map(layers("0,2,0,0", "visible='0'"));
    CHECK(cells("m_walls") == ". t_1 . . ");
    CHECK(contains(import_map(tmx(csv_layer("1,0,0,0"))), "kept the map m_walls as it was"));
}

TEST_CASE_FIXTURE(TiledFolder, "a tint colours a layer's tiles, and what a map cannot hold is said") {
    CHECK(contains(import_map(tmx(csv_layer("1,0,0,0", "tintcolor='#ff0000' opacity='0.5'"))), "opacity"));
    CHECK(cells("m") == "t_0_ff0000 . . . ");
    CHECK(pixel_row(0) == "80000000........");
}

TEST_CASE_FIXTURE(TiledFolder, "an empty layer of an infinite map is an empty map") {
    const std::string empty =
        "<layer name='Top' width='30' height='20'><data encoding='csv'>\n</data></layer>";
    const std::string chunk =
        "<data encoding='csv'><chunk x='0' y='0' width='2' height='1'>1,2</chunk></data>";
    import_map(replace_all(tmx(empty + layer(chunk)), "<map", "<map infinite='1'"));
    CHECK(cells("m") == ". . ");
    CHECK(cells("m_ground") == "t_0 t_1 ");
    import_map(replace_all(tmx(empty), "<map", "<map infinite='1'"), "blank");
    CHECK(cells("blank") == ". ");
}

TEST_CASE_FIXTURE(TiledFolder, "a tile may be a part of a picture, of any size") {
    const auto with_part = [](const std::string& part) {
        return in_tileset(tmx(csv_layer("6,0,0,0")),
                          "<tile id='5' " + part + "><image source='art/tiles.png'/></tile>");
    };
    import_map(with_part("x='4' y='0' width='8' height='8'"));
    CHECK(pixel_row(0) == "11112222........");
    import_map(with_part("x='7' y='0' width='2' height='2'"));
    CHECK(pixel_row(5) == "................");
    CHECK(pixel_row(6) == "12..............");
    CHECK(contains(import_map(with_part("x='12' y='0' width='8' height='8'")), "tile 5 lies outside"));
}

TEST_CASE_FIXTURE(TiledFolder, "a tall tile stands on its cell, and covers what is drawn before it") {
    write("tree.png", encode_png(bitmap_of(std::vector<std::string>(16, "..3333.."))));
    const std::string tiles =
        named_tile(1, "coin") + "<tile id='5' type='solid'><image source='tree.png'/></tile>";
    import_map(in_tileset(tmx(csv_layer("2,0,6,6")), tiles));
    CHECK(cells("m") == "coin_and_t_5_0 t_5_0 t_5_1 t_5_1 ");
    CHECK(pixel_row(0) == "22333322..3333..");
    CHECK(sprite("coin_and_t_5_0").tags == Tags{"coin", "solid"});

    import_map(
        replace_all(in_tileset(tmx(csv_layer("2,0,6,6")), tiles), "<map", "<map renderorder='right-up'"));
    CHECK(pixel_row(0) == "22222222..3333..");

    CHECK(
        contains(import_map(in_tileset(tmx(csv_layer("6,0,0,0")), tiles)), "draws past the edge of the map"));
    CHECK(cells("m") == "t_5_1 . . . ");

    // Turned on its side, it reaches to the right.
    import_map(in_tileset(tmx(csv_layer("536870918,0,0,0")), tiles));
    CHECK(pixel_row(1) == "................");
    CHECK(pixel_row(2) == "3333333333333333");
}

TEST_CASE_FIXTURE(TiledFolder, "a tileset's drawing offset and render size are followed") {
    import_map(in_tileset(tmx(csv_layer("1,0,0,0")), "<tileoffset x='2' y='8'/>"));
    CHECK(pixel_row(8) == "..71111111......");
    import_map(replace_all(tmx(csv_layer("1,0,0,0")), "'8' tileheight='8'><image",
                           "'4' tileheight='4' tilerendersize='grid'><image"));
    CHECK(pixel_row(1) == "77111111........");
}

TEST_CASE_FIXTURE(TiledFolder, "two tilesets of one picture each have their own transparent colour") {
    const std::string second =
        "<tileset firstgid='3' name='U' tilewidth='8' tileheight='8'>"
        "<image source='art/tiles.png' trans='fff1e8'/></tileset>";
    // The third cell has the flag that only a hexagonal map uses.
    import_map(tmx(second + csv_layer("1,3,268435457,0")));
    CHECK(cells("m") == "t_0 u_0 t_0 . ");
    CHECK(pixel_row(0) == "71111111.1111111");
}

TEST_CASE_FIXTURE(TiledFolder, "a tileset may be a BMP picture") {
    std::vector<uint8_t> rgb;
    for (int i = 0; i < 64; ++i) rgb.insert(rgb.end(), {255, 0, 77});
    rgb[1] = rgb[2] = 255;
    std::string bmp;
    const auto append = [](void* to, void* data, int size) {
        static_cast<std::string*>(to)->append(static_cast<char*>(data), size);
    };
    stbi_write_bmp_to_func(append, &bmp, 8, 8, 3, rgb.data());
    write("tiles.bmp", bmp);
    const std::string map = replace_all(tmx(csv_layer("1,0,0,0")), "art/tiles.png", "tiles.bmp");
    import_map(map);
    CHECK(pixel_row(0) == "78888888........");
    CHECK(import("tiles.bmp") == "added sprite tiles: 1 frame of 8x8\n");

    write("tiles.bmp", bmp.substr(0, 100));
    CHECK(contains(import_map(map), "tiles.bmp: the picture is damaged"));
}

TEST_CASE_FIXTURE(TiledFolder, "each frame of an animation lasts as long as in Tiled, at the cart's rate") {
    const std::string map = in_tileset(tmx(csv_layer("1,0,0,0")),
                                       "<tile id='0'><animation><frame tileid='0' duration='100'/><frame "
                                       "tileid='1' duration='300'/></animation></tile>");
    import_map(map);
    const Sprite flipbook = sprite("t_0");
    CHECK(flipbook.ticks == 6);
    REQUIRE(flipbook.frames.size() == 4);
    CHECK(flipbook.frames[0].pixels[1] == 1);
    for (const int frame : {1, 2, 3}) CHECK(flipbook.frames[frame].pixels[1] == 2);

    write("game.cart",
          "mote cart 1\n== code ==\nfunction _init() mapreset('m') end function _update() end\n");
    import_map(map);
    CHECK(sprite("t_0").ticks == 3);
}

TEST_CASE_FIXTURE(TiledFolder, "JSON from before Tiled 1.2 keeps its tiles' names and tags") {
    write("m.json", R"({"orientation": "orthogonal", "tilewidth": 8, "tileheight": 8,
        "tilesets": [{"firstgid": 1, "name": "t", "image": "art/tiles.png", "tilewidth": 8, "tileheight": 8,
                      "tiles": {"1": {"type": "wet"}}, "tileproperties": {"1": {"name": "pool", "deep": true}}}],
        "layers": [{"type": "tilelayer", "visible": true, "width": 1, "height": 1, "data": [2]}]})");
    import("m.json");
    CHECK(sprite("pool").tags == Tags{"wet", "deep"});
}
